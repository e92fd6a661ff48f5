"""Every page and endpoint that can be read, the main writes and the commands, small and ten times larger.

python -m benchmarks.interfaces. Small is 30 seats and a history of 200 actions. Requests are CPU time in
this process, slowest first; commands are the wall time of the whole process.
"""

import json
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any
from uuid import uuid4

from benchmarks.dashboard import fill_room, own_database, tap  # sets Django up

# isort: split
from django.db import transaction

from lessons.accounts.services import add_teacher
from lessons.course.path import STEPS
from lessons.feeds.boards import student_board
from lessons.feeds.setups import FREE_PLAY, LOOKS
from lessons.rooms.models import Room, Seat
from tests.servers import Site
from tests.world import LISTED, World

REPEATS = 5
Calls = Iterator[tuple[str, Callable[[], Any]]]


def reads(world: World) -> Calls:
    for route, allowed in LISTED.items():
        role = next((role for role in ("seat", "teacher", "admin") if role in allowed), None)
        if role and world.ask(role, "get", route).status_code == 200:
            yield f"GET {route}", partial(world.ask, role, "get", route)
    student = world.browsers["seat"]
    for step in STEPS.values():
        yield f"GET {step.url}", partial(student.get, str(step.url))
    for look in LOOKS:
        yield f"GET free play, {look}", partial(student.get, f"/lesson/free-play/?look={look}")


def writes(world: World, room: Room) -> Calls:
    names = "\n".join(f"Student {number}" for number in range(room.seats.count() // 2))
    revision = student_board(Seat.objects.get(pk=world.values["seat_id"]), FREE_PLAY).tracks["left"].revision
    reset = {"phone": "left", "type": "reset", "key": str(uuid4()), "revision": revision}
    in_room = "rooms/<room_id>/"
    for role, method, route, body in [
        ("visitor", "post", "join/", {"code": room.code}),
        ("seat", "post", "sessions/<session_id>/actions/", reset),
        ("seat", "put", "lesson/place/", {"step": "gate"}),
        ("seat", "put", "lesson/hand/", {"raised": True}),
        ("seat", "post", "runs/", {"seed": 5, "worlds": 100}),
        ("seat", "post", "runs/estimate/", {"worlds": 1000}),
        ("teacher", "post", "rooms/", {"name": "Another"}),
        ("teacher", "post", "demos/", {}),
        ("teacher", "patch", f"{in_room}pacing/", {"paused": True}),
        ("teacher", "post", f"{in_room}reservations/preview/", {"text": names}),
        ("teacher", "post", f"{in_room}seats/arrangements/", {"arrangement": "shuffle"}),
    ]:
        send = partial(getattr(world.programs[role], method), world.path(f"/api/v1/{route}"), body)
        yield f"{method.upper()} /api/v1/{route}", send


def milliseconds(call: Callable[[], Any]) -> float:
    times = []
    for _ in range(REPEATS):
        with transaction.atomic():
            started = time.process_time()
            response = call()
            times.append(time.process_time() - started)
            transaction.set_rollback(True)
        assert response.status_code < 400, response.content
    return 1000 * statistics.median(times)


@transaction.atomic
def time_requests(scale: int) -> dict[str, float]:
    teacher, chance = add_teacher(name="owner"), Random(scale)
    room, _ = fill_room(teacher, 30 * scale, chance)
    world = World(teacher, add_teacher(name="outsider"), room)
    seat = Seat.objects.get(pk=world.values["seat_id"])
    for _ in range(200 * scale):
        tap(seat, chance)
    times = {name: milliseconds(call) for name, call in (*reads(world), *writes(world, room))}
    transaction.set_rollback(True)
    return times


def time_commands(scale: int) -> dict[str, float]:
    with Site() as site:
        site.add_teacher()
        code = site.api("POST", "rooms/", site.teacher_token, name="Lecture").json()["code"]
        for _ in range(30 * scale):
            site.api("POST", "join/", code=code).raise_for_status()
        site.wait_until_idle()
        moves = [{"phone": "right", "type": "watch", "card": "D"}, {"phone": "right", "type": "undo"}]
        (site.folder / "history.json").write_text(json.dumps({"actions": moves * 500 * scale}))
        commands = {
            "add_teacher": ["add_teacher", "colleague"],
            "replay, 1,000 and 10,000 actions": ["replay", site.folder / "history.json"],
            "simulate, 500 and 5,000 worlds": ["simulate", "--worlds", str(500 * scale), "--jobs", "1"],
            "backup": ["backup", site.folder / "backup.zip"],
        }
        times = {}
        for name, arguments in commands.items():
            started = time.perf_counter()
            site.run(*arguments, check=True)
            times[f"feedloop {name}"] = 1000 * (time.perf_counter() - started)
        return times


def time_tap_at(length: int) -> float:
    """Wall time of a tap, commit included, in a history of about this length."""
    _, (seat,) = fill_room(add_teacher(name=f"at{length}"), 2, Random(1), taps=length)
    chance, times = Random(2), []
    for _ in range(9):
        started = time.perf_counter()
        tap(seat, chance)
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def main() -> None:
    with own_database():
        small, large = time_requests(1), time_requests(10)
        late, early = (statistics.median(time_tap_at(length + n) for n in range(5)) for length in (2000, 4))
    small, large = small | time_commands(1), large | time_commands(10)
    print(f"{'':<72}{'small, ms':>10}{'large, ms':>10}{'ratio':>7}")
    for name in sorted(large, key=large.__getitem__, reverse=True):
        print(f"{name:<72}{small[name]:>10.1f}{large[name]:>10.1f}{large[name] / small[name]:>7.1f}")
    print(f"{'A tap at about action 10 and action 2,000':<72}{early:>10.2f}{late:>10.2f}{late / early:>7.2f}")


if __name__ == "__main__":
    main()
