"""What a request will cost, known before it runs."""

from simulation.engine.request import Request
from simulation.engine.rules import RULES


def estimate_seconds(request: Request) -> float:
    """Roughly the processor time that the request takes on one ordinary core."""
    return request.worlds * sum(_seconds_per_world(cell) for cell in request.cells)


def worlds_that_fit(request: Request, seconds: float) -> int:
    """The most worlds that this request could ask for within that estimated time."""
    return int(seconds / sum(_seconds_per_world(cell) for cell in request.cells))


def _seconds_per_world(cell: Request) -> float:
    """The factors are nanoseconds. `python -m benchmarks.engine cost` sets them against measurements."""
    settings = cell.settings
    chances = settings.viewers * settings.items
    building = 30_000 + 3 * chances
    truth = (settings.periods if settings.taste_drift else 2) * chances * (2 + 0.3 * settings.slots)
    recording = 40_000 + 60 * settings.periods * settings.items
    turn = 4 * settings.slots + 0.02 * settings.slots * settings.items
    turns = settings.viewers * settings.periods
    rules = sum(truth + recording + turns * (turn + RULES[name].cost(cell.knobs)) for name in cell.policies)
    return (building + rules) / 1e9
