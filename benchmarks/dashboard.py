"""CPU time and queries of the teacher's pages at 30 and at 300 seats: python -m benchmarks.dashboard

Every pair has worked through the core, and taps once more between two fetches of a live page.
"""

import os
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext, setup_databases, teardown_databases

from lessons.accounts.models import User
from lessons.accounts.services import add_teacher
from lessons.course.path import PERIODS
from lessons.dashboard.afterwards.exports import EXPORTS
from lessons.dashboard.models import Slide, set_desk
from lessons.dashboard.purging import delete_room
from lessons.feeds.boards import student_board
from lessons.feeds.setups import FREE_PLAY
from lessons.rooms.models import Room, Seat
from lessons.rooms.services import create_room
from lessons.rulebook.moves import Move
from tests.classes import add_busy_pair, answer
from tests.clients import play, teacher_api, teacher_browser

SIZES = (30, 300)
REPEATS = 7


def tap(seat: Seat, chance: Random) -> None:
    side = chance.choice(["left", "right"])
    cards = student_board(seat, FREE_PLAY).phones[side].offer.cards
    play(seat, Move(side, "watch", chance.choice(cards)) if cards else Move(side, "reset"))


@transaction.atomic
def fill_room(teacher: User, seats: int, chance: Random, taps: int = 20) -> tuple[Room, list[Seat]]:
    room = create_room(teacher=teacher, name=f"{seats} seats")
    pairs = [add_busy_pair(room) for _ in range(seats // 2)]
    for pair in pairs:
        for question in (question for step in PERIODS[0].steps for question in step.questions):
            for seat in pair:
                answer(seat, question.slug, chance.choice(question.options).key)
        for _ in range(taps):
            tap(pair[0], chance)
    return room, [first for first, _second in pairs]


def measure_room(teacher: User, seats: int) -> dict[str, tuple[float, int]]:
    chance = Random(seats)
    room, tappers = fill_room(teacher, seats, chance)

    def measure(client: Client, url: str, *, after_taps: bool = False) -> tuple[float, int]:
        times = []
        for _ in range(REPEATS):
            with transaction.atomic():
                for seat in tappers if after_taps else []:
                    tap(seat, chance)
            started = time.process_time()
            assert client.get(url, headers={"Accept-Encoding": "gzip"}).getvalue()
            times.append(time.process_time() - started)
        connection.queries_log.clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return statistics.median(times) * 1000, len(queries)

    browser, api = teacher_browser(teacher), teacher_api(teacher)
    pages, endpoints = f"/teach/rooms/{room.pk}/", f"/api/v1/rooms/{room.pk}/"
    results = {f"export {table}": measure(browser, f"{pages}exports/{table}.csv") for table in EXPORTS}
    results |= {
        f"page {tab}": measure(browser, f"{pages}{tab}/") for tab in ("questions", "sentences", "report")
    }
    results |= {f"API {path}": measure(api, f"{endpoints}{path}/") for path in ("progress", "report")}
    results["dashboard"] = measure(browser, pages, after_taps=True)
    for slide in (Slide.CODE, Slide.ANSWERS, Slide.PATHS, Slide.EXPOSURE):
        set_desk(room, slide=slide)
        results[f"projector {slide}"] = measure(
            browser, f"{pages}projector/", after_taps=slide == Slide.PATHS
        )
    started = time.process_time()
    with CaptureQueriesContext(connection) as queries:
        delete_room(room=room, confirmation=room.name)
    return results | {"delete": ((time.process_time() - started) * 1000, len(queries))}


@contextmanager
def own_database() -> Iterator[None]:
    settings.ALLOWED_HOSTS = ["testserver"]
    databases = setup_databases(verbosity=0, interactive=False)
    try:
        yield
    finally:
        teardown_databases(databases, verbosity=0)


def main() -> None:
    with own_database():
        teacher = add_teacher(name="teacher")
        small, large = (measure_room(teacher, seats) for seats in SIZES)
    print(f"{'':<20} {'30 seats':>10} {'300 seats':>10} {'ratio':>6}  queries")
    for name, (short, few) in small.items():
        long, many = large[name]
        print(f"{name:<20} {short:7.1f} ms {long:7.1f} ms {long / short:5.1f}x  {few} and {many}")


if __name__ == "__main__":
    main()
