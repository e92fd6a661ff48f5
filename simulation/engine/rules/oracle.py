from simulation.engine.compiler import kernel
from simulation.engine.messages import gettext_noop
from simulation.engine.rules.base import Rule
from simulation.engine.state import Feed, Turn


@kernel
def choose(feed: Feed, turn: Turn) -> None:
    for slot in range(feed.settings.slots):
        feed.slate[slot] = feed.favourites[turn.viewer, slot]


RULE = Rule(
    "oracle",
    gettext_noop("Oracle"),
    gettext_noop("Knows every viewer's true chances, as no real system can, and shows the best slate."),
    choose,
    cost=0,
)
