"""A tap late in a history against an early one, in wall time and with its commit."""

import statistics
from random import Random

from django.db import transaction

from benchmarks.interfaces.school import tap
from benchmarks.interfaces.timings import stopwatch
from lessons.accounts.services import add_teacher
from lessons.rooms.models import Seat
from lessons.rooms.services import create_room
from tests.classes import seat_students

HISTORIES = 5
TAPS = 9


def compare_taps() -> str:
    room, chance = create_room(teacher=add_teacher(name="owner"), name="Taps"), Random(1)

    @transaction.atomic
    def seat_near(action: int) -> Seat:
        seat, _partner = seat_students(room, 2)
        for _ in range(action - TAPS // 2):
            tap(seat, chance)
        return seat

    def time_tap(seat: Seat) -> float:
        with stopwatch() as timing:
            tap(seat, chance)
        return timing.wall

    # In turns, so that both meet the same load on the machine.
    seats = [(seat_near(10), seat_near(2000)) for _ in range(HISTORIES)]
    times = [(time_tap(short), time_tap(long)) for short, long in seats for _ in range(TAPS)]
    early, late = map(statistics.median, zip(*times, strict=True))
    return f"A tap near action 10: {early:.2f} ms; near action 2,000: {late:.2f} ms; {late / early:.2f}×"
