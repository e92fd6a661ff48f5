from collections.abc import Callable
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
    # For cost estimates: the time that `choose` takes, in nanoseconds per item of the catalogue.
    cost: float = 5
