"""The Celery app: on Redis if there is one, else on a SQLite file of its own."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "feedloop_site.settings")

app = Celery("feedloop")
app.conf.update(
    broker_url=settings.REDIS_URL or f"sqla+sqlite:///{settings.DATA_DIR / 'queue.sqlite3'}",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    beat_schedule={},
)
app.autodiscover_tasks()
