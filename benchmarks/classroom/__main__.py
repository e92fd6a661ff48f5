import argparse
import asyncio
import gc
import resource
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import uvloop

from benchmarks.classroom.on_feedloop import Feedloop, GuidedStudent
from benchmarks.classroom.on_otree import OTree
from benchmarks.classroom.traffic import (
    ROOM_SIZE,
    Student,
    delay_p95,
    match_partners,
    partner_delay_p95,
    taps_per_second,
)
from tests.servers import Postgres, Redis

Peer = Feedloop | OTree


@asynccontextmanager
async def browsers(server: Peer, count: int) -> AsyncIterator[list[Student]]:
    students: list[Student] = [server.student() for _ in range(count)]
    try:
        yield students
    finally:
        await server.close_rooms()
        await asyncio.gather(*(student.leave() for student in students))


@asynccontextmanager
async def classes(server: Peer, count: int) -> AsyncIterator[list[Student]]:
    """Students at their phones, in rooms of thirty."""
    async with browsers(server, count) as students:
        for first in range(0, count, ROOM_SIZE):
            group = students[first : first + ROOM_SIZE]
            room = await server.open_room(len(group))
            await asyncio.gather(*(student.join(room) for student in group))
            match_partners(group)
            await asyncio.gather(*(student.get_ready() for student in group))
        await asyncio.sleep(2)
        yield students


async def throughput(server: Peer) -> dict[str, float]:
    async with classes(server, 30) as students:
        return {"Taps per second, 30 clients": await taps_per_second(students, 15)}


async def delay(server: Peer) -> dict[str, float]:
    async with classes(server, 1000) as students:
        figures = {
            "Tap to partner, p95 ms, 1,000 students, 20 s": 1000 * await partner_delay_p95(students, 20)
        }
        if isinstance(server, Feedloop):
            figures["  the same for 60 s"] = 1000 * await partner_delay_p95(students, 60)
            for start in (0, 20, 40):
                part = delay_p95(students, start, start + 20)
                figures[f"    seconds {start} to {start + 20} of those"] = 1000 * part
        return figures


async def joining(server: Peer) -> dict[str, float]:
    async with browsers(server, 300) as students:
        room = await server.open_room(len(students))
        start = time.perf_counter()
        await asyncio.gather(*(student.join(room) for student in students))
        seconds = time.perf_counter() - start
        match_partners(students)
        return {"300 students joining at once, ms": 1000 * seconds}


async def beside_a_job(server: Peer) -> dict[str, float]:
    assert isinstance(server, Feedloop)
    async with classes(server, 300) as students:
        await partner_delay_p95(students, 4)
        alone = await partner_delay_p95(students, 10)
        # One job could end before the measurement does, so the workers get three.
        runs = [server.start_run(worlds=10_000, seed=seed) for seed in (1, 2, 3)]
        beside = await partner_delay_p95(students, 10)
        if not any(map(server.is_running, runs)):
            raise RuntimeError("the job ended before the measurement did")
        return {
            "Tap to partner, p95 ms, 300 students": 1000 * alone,
            "  beside 10,000-world jobs": 1000 * beside,
        }


async def guided(server: Peer) -> dict[str, float]:
    assert isinstance(server, Feedloop)
    server.student = GuidedStudent
    return await _delay_and_cost(server, 150, "A guided step")


async def on_postgresql(server: Peer) -> dict[str, float]:
    """One web process, with PostgreSQL and Redis on the same cores."""
    assert isinstance(server, Feedloop)
    figures = {f"PostgreSQL: {label}": value for label, value in (await throughput(server)).items()}
    return figures | await _delay_and_cost(server, 300, "PostgreSQL")


async def _delay_and_cost(server: Feedloop, count: int, title: str) -> dict[str, float]:
    async with classes(server, count) as students:
        await partner_delay_p95(students, 4)
        before = server.web_cpu_seconds()
        p95 = await partner_delay_p95(students, 20)
        cost = (server.web_cpu_seconds() - before) / sum(len(student.delays) for student in students)
    return {
        f"{title}: p95 ms, {count} students": 1000 * p95,
        "  CPU ms a tap, with all that it sets off": 1000 * cost,
    }


MEASURES: dict[str, Callable[[Peer], Awaitable[dict[str, float]]]] = {
    measure.__name__: measure for measure in (throughput, delay, joining, beside_a_job, guided, on_postgresql)
}


def measure_on(server: Peer, name: str) -> dict[str, float]:
    # A full collection stops this process for 0.1 s, which would be counted as the server's delay.
    gc.collect()
    gc.disable()
    with server:
        return uvloop.run(MEASURES[name](server))


def main() -> None:
    parser = argparse.ArgumentParser(description="Classroom traffic on Feedloop and on oTree.")
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)} (default: all)")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))

    print(f"{'':<48}{'Feedloop':>10}{'oTree':>10}{'Feedloop / oTree':>18}")
    for name in arguments.measures or MEASURES:
        if MEASURES[name] is on_postgresql:
            with Postgres() as database, Redis() as broker:
                ours = measure_on(Feedloop(DATABASE_URL=database.url, REDIS_URL=broker.url), name)
        else:
            ours = measure_on(Feedloop(), name)
        theirs = measure_on(OTree(), name) if MEASURES[name] in (throughput, delay, joining) else {}
        for label, value in ours.items():
            against = f"{theirs[label]:>10.1f}{value / theirs[label]:>18.4f}" if label in theirs else ""
            print(f"{label:<48}{value:>10.1f}{against}", flush=True)


if __name__ == "__main__":
    main()
