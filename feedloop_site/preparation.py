"""What must be done once for each version, before anything serves it."""

import hashlib
import os

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils.translation import gettext as _

from lessons.accounts.links import first_admin_path


def prepare_installation() -> None:
    try:
        call_command("migrate", verbosity=0)
    except OperationalError as error:
        raise CommandError(_("The database cannot be opened: %s") % error) from error
    _collect_static_files()


def first_admin_lines(local_url: str) -> list[str]:
    """What to tell the operator while there is no admin."""
    if not (path := first_admin_path()):
        return []
    private_url = settings.PUBLIC_URL if settings.BEHIND_HTTPS else local_url
    return [_("Set up the first account with this one-time link:"), f"  {private_url}{path}"]


def _collect_static_files() -> None:
    """Hashing and compressing would be half of every start, so they wait for a file to change."""
    sources = [storage.path(path) for finder in get_finders() for path, storage in finder.list([])]
    state = sorted((path, (stat := os.stat(path)).st_mtime_ns, stat.st_size) for path in sources)
    stamp = settings.STATIC_ROOT / f".collected-{hashlib.sha256(repr(state).encode()).hexdigest()}"
    if stamp.exists():
        return
    for outdated in settings.STATIC_ROOT.glob(".collected-*"):
        outdated.unlink()
    call_command("collectstatic", interactive=False, verbosity=0)
    stamp.touch()
