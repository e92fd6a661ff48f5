from collections.abc import Callable, Mapping
from dataclasses import dataclass

from simulation.engine.compiler import kernel
from simulation.engine.knobs import Knob
from simulation.engine.state import Feed, Turn


@kernel
def do_nothing(feed: Feed) -> None:
    pass


@dataclass(frozen=True)
class Rule:
    """A way to choose slates. Both functions are kernels; `choose` puts a different item in every slot."""

    name: str
    label: str
    description: str
    choose: Callable[[Feed, Turn], None]
    begin_period: Callable[[Feed], None] = do_nothing
    knobs: tuple[Knob, ...] = ()
    # Roughly the nanoseconds that `choose` takes beyond narrow's, given a request's knobs. Quotas rest on it.
    cost: Callable[[Mapping[str, float]], float] = lambda knobs: 3 * knobs["items"] + 4 * knobs["slots"]
