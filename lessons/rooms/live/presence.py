"""Who has a page open: collected in memory, and stored in one write per heartbeat."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, close_old_connections, transaction
from django.utils import timezone

from lessons.rooms.models import Seat

logger = logging.getLogger(__name__)

# A seat whose `seen_at` is older has missed two heartbeats.
PRESENT_FOR = timedelta(seconds=25)

_streaming: Counter[int | None] = Counter()
_polled: set[int | None] = set()


@contextmanager
def streaming(seat_id: int | None) -> Iterator[None]:
    _streaming[seat_id] += 1
    try:
        yield
    finally:
        _streaming[seat_id] -= 1
        if not _streaming[seat_id]:
            del _streaming[seat_id]


def note_poll(seat_id: int | None) -> None:
    _polled.add(seat_id)


def collect_present() -> list[int]:
    present = [seat_id for seat_id in {*_streaming, *_polled} if seat_id]
    _polled.clear()
    return present


def store_present(seat_ids: list[int]) -> None:
    close_old_connections()
    try:
        with transaction.atomic():
            # Waiting for a locked seat could deadlock with a reshuffle; the next heartbeat will get it.
            free = Seat.objects.filter(pk__in=seat_ids).select_for_update(skip_locked=True, no_key=True)
            Seat.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(seen_at=timezone.now())
    except DatabaseError as error:
        logger.warning("Presence was not stored: %s", error)
