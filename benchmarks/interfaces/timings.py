"""What is measured, and the table of it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import connection

LEGEND = """Times are in ms, the least of a few tries. A request's CPU time is that of this process,
so PostgreSQL's share shows only in the wall time. Requests are rolled back, so commits are left out.
"First" is the CPU time of the first try, with Django's caches empty. Commands are whole processes, run once.
"""


@dataclass
class Timing:
    cpu: float = 0
    wall: float = 0
    first: float | None = None
    queries: int | None = None


@contextmanager
def stopwatch(cpu_clock: Callable[[], float] = time.process_time) -> Iterator[Timing]:
    timing, cpu, wall = Timing(), cpu_clock(), time.perf_counter()
    yield timing
    timing.cpu, timing.wall = 1000 * (cpu_clock() - cpu), 1000 * (time.perf_counter() - wall)


def best_of(tries: list[Timing]) -> Timing:
    return Timing(min(t.cpu for t in tries), min(t.wall for t in tries), tries[0].cpu, tries[-1].queries)


def print_table(small: dict[str, Timing], large: dict[str, Timing]) -> None:
    print(LEGEND)
    print(f"{'CPU':>8}{'10×':>8}{'ratio':>6}{'first':>8}{'wall':>9}{'10×':>8}{'queries':>9}{'10×':>5}")
    on_sqlite = connection.vendor == "sqlite"
    for name in sorted(large, key=lambda name: -(large[name].cpu if on_sqlite else large[name].wall)):
        one, ten = small[name], large[name]
        first = "" if ten.first is None else f"{ten.first:.1f}"
        queries = "" if ten.queries is None else f"{one.queries:>9}{ten.queries:>5}"
        print(
            f"{one.cpu:8.1f}{ten.cpu:8.1f}{ten.cpu / one.cpu:6.1f}{first:>8}"
            f"{one.wall:9.1f}{ten.wall:8.1f}{queries:>14}  {name}"
        )
    print(f"\n{len(large)} were timed.")
    _print_list("More than ten times the CPU time", [n for n in large if large[n].cpu > 10 * small[n].cpu])
    _print_list("More queries", [n for n in large if (large[n].queries or 0) > (small[n].queries or 0)])


def _print_list(title: str, names: list[str]) -> None:
    print(f"{title} when large:", *(names or ["none"]), sep="\n  ")
