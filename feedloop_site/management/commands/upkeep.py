from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _

from feedloop_site.workers import keep_touching, run_schedule


class Command(BaseCommand):
    help = _("Send the scheduled upkeep tasks to the workers. An installation needs one of these.")
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--alive-file", type=Path, help=_("a file to touch whenever a task is sent"))

    def handle(self, *args: Any, alive_file: Path | None, **options: Any) -> None:
        keep_touching(alive_file)
        run_schedule()
