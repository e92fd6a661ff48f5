"""What must be done once for each version, before anything serves it."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils.translation import gettext as _

from feedloop_site.supervisor import child_environment
from feedloop_site.workers import DEFAULT_PROCESSES
from lessons.accounts.links import first_admin_path
from simulation import engine


class Stamp:
    """A file that says from which sources a folder was filled, so that a restart can skip the work."""

    def __init__(self, folder: Path, sources: Iterable[Path | str], *versions: str) -> None:
        state = sorted((str(path), (stat := os.stat(path)).st_mtime_ns, stat.st_size) for path in sources)
        self._digest = hashlib.sha256(repr([state, versions]).encode()).hexdigest()
        self._path = folder / "sources.stamp"

    def is_current(self) -> bool:
        return self._path.exists() and self._path.read_text() == self._digest

    def renew(self) -> None:
        self._path.write_text(self._digest)


def prepare_installation() -> None:
    with _compiling_rules():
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
    sources = [storage.path(path) for finder in get_finders() for path, storage in finder.list([])]
    stamp = Stamp(settings.STATIC_ROOT, sources)
    if not stamp.is_current():
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.renew()


@contextmanager
def _compiling_rules() -> Iterator[None]:
    """Fill Numba's cache meanwhile, so that no student waits for it and this process never loads Numba."""
    sources = Path(engine.__file__).parent.rglob("*.py")
    stamp = Stamp(Path(os.environ["NUMBA_CACHE_DIR"]), sources, sys.version, version("numba"))
    if stamp.is_current():
        yield
        return
    print(
        _("Compiling the simulation engine. This takes about 20 seconds, once for each version."), flush=True
    )
    with ExitStack() as stack:
        compilers = []
        # Numba compiles on one core, so each process takes a share of the rules.
        for first in range(DEFAULT_PROCESSES):
            share = list(engine.RULES)[first::DEFAULT_PROCESSES]
            command = [sys.executable, "-c", f"from simulation.engine import warm_up; warm_up({share})"]
            compiler = stack.enter_context(
                subprocess.Popen(command, env=child_environment(), process_group=0)
            )
            stack.callback(compiler.kill)
            compilers.append(compiler)
        yield
        if not any(compiler.wait() for compiler in compilers):
            stamp.renew()
