"""The `feedloop` command: Django's manage.py under another name."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "feedloop_site.settings")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("feedloop"))
    else:
        execute_from_command_line(sys.argv)
