from simulation.engine.compiler import kernel
from simulation.engine.knobs import Knob
from simulation.engine.messages import gettext_noop
from simulation.engine.rules.base import Rule
from simulation.engine.slates import is_placed, random_item, roll, take_best
from simulation.engine.state import Feed, Turn


@kernel
def choose(feed: Feed, turn: Turn) -> None:
    take_best(feed, turn.group)
    ranking, rank = feed.ranking[turn.group], 0
    for slot in range(feed.settings.slots):
        if roll(feed) < feed.knobs[0]:
            feed.slate[slot] = random_item(feed, slot)
        else:
            while is_placed(feed, ranking[rank], slot):
                rank += 1
            feed.slate[slot] = ranking[rank]
            rank += 1


RULE = Rule(
    "epsilon",
    gettext_noop("ε-greedy"),
    gettext_noop("Like narrow, but every slot has a small chance of getting a random video."),
    choose,
    knobs=(
        Knob(
            "epsilon",
            gettext_noop("Chance of a random video (ε)"),
            gettext_noop("How often ε-greedy gives a slot to a random video."),
            default=0.1,
            rule="epsilon",
        ),
    ),
    cost=lambda knobs: 0.5 * knobs["slots"] ** 2 + knobs["items"],
)
