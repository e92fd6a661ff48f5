from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from lessons.dashboard.purging import drop_idle_solo_work, drop_ownerless_rooms


@shared_task
def purge_expired() -> None:
    """Drop idle solo work, idle rooms that have no teacher, and the sign-in sessions that have run out."""
    drop_idle_solo_work()
    drop_ownerless_rooms()
    SessionStore.clear_expired()
