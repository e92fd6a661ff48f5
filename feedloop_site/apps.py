import logging
from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "feedloop_site"

    def ready(self) -> None:
        # Tasks are queued through the Celery app that was made last.
        import_module("feedloop_site.celery").app.set_default()
        logging.getLogger("django.request").addFilter(import_module("feedloop_site.logs").redact_request)
