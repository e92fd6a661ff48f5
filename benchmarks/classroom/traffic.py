"""The same classroom traffic for either server. Every loop is bounded in time."""

import asyncio
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import quantiles

import aiohttp

ROOM_SIZE = 30
SECONDS_BETWEEN_TAPS = 2
PATIENCE_SECONDS = 240


def new_browser() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        timeout=aiohttp.ClientTimeout(sock_read=PATIENCE_SECONDS),
        connector=aiohttp.TCPConnector(keepalive_timeout=60),
        raise_for_status=True,
    )


@dataclass(eq=False)
class Student:
    """One browser. Each partner taps one phone, so that no tap is refused as stale."""

    browser: aiohttp.ClientSession = field(default_factory=new_browser)
    side: str = "left"
    pair: object = None
    partner: "Student | None" = None
    # When each of the partner's taps that this screen does not show yet was due, oldest first.
    awaited: list[float] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    listeners: list[asyncio.Task[None]] = field(default_factory=list)

    async def join(self, room: str) -> None:
        """From the first request until the page has its live connection."""
        raise NotImplementedError

    async def get_ready(self) -> None:
        """Open the phones, if joining does not lead there."""

    async def tap(self, dice: random.Random) -> None:
        """Returns once the server has acknowledged the tap."""
        raise NotImplementedError

    def see_partners_tap(self) -> None:
        if self.awaited:
            self.delays.append(time.perf_counter() - self.awaited.pop(0))

    async def leave(self) -> None:
        for listener in self.listeners:
            listener.cancel()
        await self.browser.close()


def match_partners(students: Sequence[Student]) -> None:
    waiting: dict[object, Student] = {}
    for student in students:
        if first := waiting.pop(student.pair, None):
            student.side, student.partner, first.partner = "right", first, student
        else:
            waiting[student.pair] = student
    if waiting:
        raise RuntimeError(f"{len(waiting)} students have no partner")


async def taps_per_second(students: Sequence[Student], seconds: float) -> float:
    """Everybody taps again as soon as the last tap is acknowledged."""
    start = time.perf_counter()

    async def keep_tapping(student: Student, dice: random.Random) -> int:
        count = 0
        while time.perf_counter() < start + seconds:
            await student.tap(dice)
            count += 1
        return count

    counts = await asyncio.gather(*(keep_tapping(s, random.Random(n)) for n, s in enumerate(students)))
    return sum(counts) / (time.perf_counter() - start)


async def partner_delay_p95(students: Sequence[Student], seconds: float) -> float:
    """Everybody taps every two seconds. A delay counts from when the tap was due, so a backlog shows.

    A refused tap, or one that never reaches the partner, ends the benchmark with an error.
    """
    start = time.perf_counter()

    async def tap_on_schedule(student: Student, dice: random.Random) -> None:
        assert student.partner
        due = start + dice.uniform(0, SECONDS_BETWEEN_TAPS)
        while due < start + seconds:
            await asyncio.sleep(due - time.perf_counter())
            student.partner.awaited.append(due)
            await student.tap(dice)
            due += SECONDS_BETWEEN_TAPS

    for student in students:
        student.delays.clear()
    async with asyncio.timeout(seconds + PATIENCE_SECONDS):
        await asyncio.gather(*(tap_on_schedule(s, random.Random(n)) for n, s in enumerate(students)))
        while any(student.awaited for student in students):
            await asyncio.sleep(0.1)
    return delay_p95(students)


def delay_p95(students: Sequence[Student], start: int = 0, end: int = 3600) -> float:
    """Of the last run's taps that were due between these seconds."""
    taps = slice(start // SECONDS_BETWEEN_TAPS, end // SECONDS_BETWEEN_TAPS)
    return quantiles([delay for student in students for delay in student.delays[taps]], n=20)[-1]
