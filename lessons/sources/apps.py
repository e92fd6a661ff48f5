from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SourcesConfig(AppConfig):
    name = "lessons.sources"

    def ready(self) -> None:
        # The module needs the models, which are not loaded when this one is.
        post_migrate.connect(import_module("lessons.sources.upgrades").after_migrate, sender=self)
