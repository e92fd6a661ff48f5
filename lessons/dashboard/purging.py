"""The one path by which work is deleted. Everything hangs on a room or a pair, and goes with it."""

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.base.models import permit_purge
from lessons.base.refusals import Refusal
from lessons.feeds.models import FeedSession
from lessons.rooms.devices import IDLE_LIMIT
from lessons.rooms.live.notices import notify_class
from lessons.rooms.models import Pair, Room

# Small, because on SQLite every tap waits while a batch is deleted.
PAIRS_PER_BATCH = 100


def delete_room(*, room: Room, confirmation: str) -> None:
    """For good. The confirmation is the room's name, in any letter case."""
    if confirmation.casefold().split() != room.name.casefold().split():
        message = _("Nothing was deleted. To delete this room, confirm with its name: %s") % room.name
        raise Refusal(message, code="unconfirmed")
    _purge(Room.objects.filter(pk=room.pk))
    notify_class(room.pk)


def drop_idle_solo_work() -> None:
    cutoff = timezone.now() - IDLE_LIMIT
    idle = Pair.objects.filter(room=None, created_at__lt=cutoff).exclude(seats__seen_at__gte=cutoff)
    while batch := list(idle.values_list("pk", flat=True)[:PAIRS_PER_BATCH]):
        _purge(idle.filter(pk__in=batch))


def drop_ownerless_rooms() -> None:
    """Once its last teacher's account is deleted, nobody could ever delete a room or its labels."""
    cutoff = timezone.now() - IDLE_LIMIT
    idle = Room.objects.filter(teachers=None, code_shown_at__lt=cutoff).exclude(seats__seen_at__gte=cutoff)
    for room_id in idle.values_list("pk", flat=True):
        _purge(Room.objects.filter(pk=room_id))


def _purge(owners: QuerySet[Room] | QuerySet[Pair]) -> None:
    with permit_purge():
        # Locked from the top down, so that no join, answer or tap adds a row behind the deletion's back.
        pairs = Pair.objects.filter(room__in=owners) if owners.model is Room else owners
        for rows in (owners, pairs, FeedSession.objects.filter(pair__in=pairs)):
            list(rows.select_for_update().values_list("pk"))
        owners.delete()
        if connection.vendor == "sqlite":
            transaction.on_commit(_empty_write_ahead_log, robust=True)


def _empty_write_ahead_log() -> None:
    # `secure_delete` wipes the rows in the database file, but the log still holds their old pages.
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        # Taps wait while this waits for readers, so it gives up on a long one, such as a backup.
        cursor.execute("PRAGMA busy_timeout = 1000")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {patience}")
