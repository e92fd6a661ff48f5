from simulation.engine.compiler import kernel
from simulation.engine.knobs import MAX_SLOTS, Knob
from simulation.engine.messages import gettext_noop
from simulation.engine.rules.base import Rule
from simulation.engine.scenario import FIRST_VIEWER_ID
from simulation.engine.slates import is_placed, take_best
from simulation.engine.state import Feed, Turn


@kernel
def choose(feed: Feed, turn: Turn) -> None:
    take_best(feed, turn.group)
    items, slots = feed.settings.items, feed.settings.slots
    first = (items - (FIRST_VIEWER_ID + turn.viewer + turn.period) % items) % items
    for slot in range(slots - int(feed.knobs[0]), slots):
        fewest = 2**62
        for step in range(items):
            item = first + step - items * (first + step >= items)
            if feed.lifetime[item] < fewest and not is_placed(feed, item, slot):
                feed.slate[slot], fewest = item, feed.lifetime[item]


RULE = Rule(
    "wide",
    gettext_noop("Wide"),
    gettext_noop("Like narrow, but keeps the last slot for the video that has been shown least."),
    choose,
    knobs=(
        Knob(
            "reserved_slots",
            gettext_noop("Reserved slots"),
            gettext_noop("How many slots wide keeps for the least shown videos."),
            default=1,
            minimum=1,
            maximum=MAX_SLOTS,
            rule="wide",
        ),
    ),
    cost=1,
)
