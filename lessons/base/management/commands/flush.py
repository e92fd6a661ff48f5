from typing import Any

from django.core.management.commands import flush

from lessons.base.triggers import drop_triggers, install_triggers


class Command(flush.Command):
    """Django's flush, which the append-only triggers would otherwise stop halfway."""

    def handle(self, **options: Any) -> None:
        drop_triggers(options["database"])
        try:
            super().handle(**options)
        finally:
            install_triggers(options["database"])
