"""A room's students as plain tuples, in one query: the live page reads them every second."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache
from typing import NamedTuple

from django.db.models import F
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan
from django.utils import timezone

from lessons.course.models import Completion
from lessons.course.path import current_step
from lessons.rooms.live.presence import PRESENT_FOR
from lessons.rooms.models import Room, Seat
from lessons.rooms.names import seat_name

# The site's language is fixed for the life of the process.
name_of = lru_cache(maxsize=2048)(seat_name)


class Student(NamedTuple):
    id: int
    name: str
    label: str
    pair_id: int
    pair: int  # its number
    simulated: bool
    removed: bool
    present: bool
    step: str  # with the room's pacing applied
    arrived_at: datetime  # at that step
    hand_raised_at: datetime | None


def read_students(room: Room, *, with_removed: bool = False) -> list[Student]:
    """In the order of their pairs."""
    seats = Seat.objects.all() if with_removed else Seat.objects.seated()
    columns = (
        seats.filter(room=room)
        .order_by("pair__number", "pk")
        .values_list(
            *("pk", "host_id", "name_number", "label", "pair_id", "pair__number", "pair__simulated"),
            *("removed", "hand_raised_at", "place__step"),
            Coalesce("place__arrived_at", "joined_at"),
            GreaterThan(F("seen_at"), timezone.now() - PRESENT_FOR),
        )
    )
    rows = {row[0]: row for row in columns}
    paced = cache(lambda stored: current_step(room, stored).slug)
    students = []
    for pk, host, name_number, label, pair_id, pair, simulated, removed, hand, *_ in rows.values():
        # Two students at one screen have its place and its presence.
        *_, step, arrived_at, seen = rows.get(host) or rows[pk]
        who = (pk, name_of(name_number), label, pair_id, pair, simulated, removed)
        students.append(Student(*who, seen or simulated, paced(step), arrived_at, hand))
    return students


def read_completions(room: Room, steps: Iterable[str]) -> defaultdict[int, set[str]]:
    """Which of these steps each seat has done."""
    done = defaultdict(set)
    for seat_id, step in Completion.objects.filter(seat__room=room, step__in=steps).values_list(
        "seat", "step"
    ):
        done[seat_id].add(step)
    return done
