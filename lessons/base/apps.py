from django.apps import AppConfig
from django.db.models.signals import post_migrate

from lessons.base.triggers import install_triggers


class BaseConfig(AppConfig):
    name = "lessons.base"

    def ready(self) -> None:
        # SQLite drops a table's triggers whenever a migration rebuilds it, so they follow every migrate.
        post_migrate.connect(install_triggers, sender=self)
