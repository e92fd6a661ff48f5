from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from lessons.dashboard.purging import drop_idle_solo_work


@shared_task
def purge_expired() -> None:
    """Drop idle solo work and the sign-in sessions that have run out."""
    drop_idle_solo_work()
    SessionStore.clear_expired()
