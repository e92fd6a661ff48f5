from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from feedloop_site.webserver import WebServer, add_address_options, listen


class Command(BaseCommand):
    help = _("Run one web process, with no migration and no worker.")
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)

    def handle(self, *args: Any, host: str | None, port: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("Separate processes need REDIS_URL. Without Redis, use `feedloop serve`."))
        if not (settings.STATIC_ROOT / "staticfiles.json").exists():
            raise CommandError(_("Run `feedloop prepare` first, with the same FEEDLOOP_DATA_DIR."))
        listener = listen(host or "127.0.0.1", port)
        with suppress(KeyboardInterrupt):
            WebServer().run([listener])
