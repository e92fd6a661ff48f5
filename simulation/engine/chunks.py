"""Chunks: the shares of a request that workers run, and what they cost."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from simulation.engine.batches import count_batch, count_interactions, play_batches
from simulation.engine.request import Request
from simulation.engine.rules import RULES
from simulation.engine.streams import world_seeds
from simulation.engine.tallies import Tally, merge_tallies

# Nanoseconds on one core, fitted to the "cost" table of benchmarks/engine.py.
COST_PER_RULE = 50_000
COST_PER_SLOT = 5
COST_PER_CHANCE = 6
COST_PER_RECORD_CELL = 40


class Chunk(NamedTuple):
    """A range of a request's worlds. In a sweep they are numbered through, cell after cell."""

    start: int
    stop: int


def estimate_seconds(request: Request) -> float:
    """Roughly the processor time that the request takes on one ordinary core."""
    return request.worlds * sum(_seconds_per_world(cell) for cell in request.cells)


def worlds_that_fit(request: Request, seconds: float) -> int:
    """The most worlds that this request could ask for within that estimated time."""
    return int(seconds / sum(_seconds_per_world(cell) for cell in request.cells))


def _seconds_per_world(cell: Request) -> float:
    settings = cell.settings
    truth_updates = settings.periods if settings.taste_drift else 2
    shared = (
        COST_PER_RULE
        + COST_PER_CHANCE * settings.viewers * settings.items * (1 + truth_updates)
        + COST_PER_RECORD_CELL * settings.periods * settings.items
    )
    turns = settings.viewers * settings.periods
    per_turn = sum(
        COST_PER_SLOT * settings.slots + RULES[name].cost * settings.items for name in cell.policies
    )
    return (shared * len(cell.policies) + turns * per_turn) / 1e9


def plan_chunks(request: Request, seconds: float = 0.25) -> list[Chunk]:
    """Cut a request into chunks of about that estimated time, and of at least one world."""
    chunks = []
    for number, cell in enumerate(request.cells):
        size = max(1, worlds_that_fit(cell, seconds))
        first, stop = number * request.worlds, (number + 1) * request.worlds
        chunks += [Chunk(start, min(start + size, stop)) for start in range(first, stop, size)]
    return chunks


def run_chunk(request: Request, chunk: Chunk) -> Tally:
    if not 0 <= chunk.start < chunk.stop <= request.total_worlds:
        raise ValueError(f"{chunk} is not within the request's {request.total_worlds} worlds.")
    return merge_tallies(_tally_batches(request, chunk))


def _tally_batches(request: Request, chunk: Chunk) -> Iterator[Tally]:
    number = chunk.start
    while number < chunk.stop:
        cell_number, first = divmod(number, request.worlds)
        seeds = world_seeds(request.seed, min(request.worlds, first + chunk.stop - number))[first:]
        cell = request.cells[cell_number]
        for batch in play_batches(cell, seeds, with_detail=request.kind == "world"):
            rows = [[world, *row] for world, row in enumerate(count_interactions(batch).tolist(), number)]
            counts = {} if request.sweep else count_batch(batch, cell.settings)
            yield {"worlds": rows, "detail": batch.detail, **counts}
            number += len(rows)


def warm_up(policies: Iterable[str] | None = None) -> None:
    """Compile these rules (by default all, narrow and wide first), or load them from Numba's cache."""
    for name in list(RULES) if policies is None else policies:
        run_chunk(Request.from_data({"policies": [name], "viewers": 1}), Chunk(0, 1))
