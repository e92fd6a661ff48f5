"""The fixed cast of every world: domains, viewer segments and the catalogue of fictional videos.

The numbers come from a published lesson, "Diversity and the Echo Chamber"; the labels are ours.
"""

from typing import NamedTuple

from simulation.engine.messages import Message, gettext_noop

FIRST_VIEWER_ID = 20001
CEILING = 0.95  # No chance is ever higher.

# Alphabetical, because a tie between a viewer's domains goes to the first.
DOMAINS = {
    "animals": gettext_noop("Animals"),
    "cooking": gettext_noop("Cooking"),
    "music": gettext_noop("Music"),
    "science": gettext_noop("Science"),
    "sport": gettext_noop("Sport"),
}
GROUPS = DOMAINS | {"none": gettext_noop("No history")}

# One row per segment, one column per domain.
AFFINITIES = (
    (1.5, 0.5, 1.7, 0.6, 0.6),  # listener
    (1.1, 1.9, 0.5, 0.6, 0.3),  # home cook
    (0.7, 0.7, 0.9, 1.6, 1.9),  # doer
    (1.3, 0.8, 0.7, 1.8, 0.7),  # explorer
)

VIDEOS = (
    (gettext_noop("Five-minute pancakes"), "cooking", 0.9),
    (gettext_noop("Puppies meet snow"), "animals", 0.85),
    (gettext_noop("A day with otters"), "animals", 0.78),
    (gettext_noop("Noodles from scratch"), "cooking", 0.62),
    (gettext_noop("Learn one drum beat"), "music", 0.55),
    (gettext_noop("Why cats knead"), "animals", 0.5),
    (gettext_noop("The tallest sandwich"), "cooking", 0.44),
    (gettext_noop("Volcano in a cup"), "science", 0.4),
    (gettext_noop("A choir in a stairwell"), "music", 0.36),
    (gettext_noop("Octopus opens a jar"), "animals", 0.32),
    (gettext_noop("Bread with no oven"), "cooking", 0.28),
    (gettext_noop("How rainbows form"), "science", 0.25),
    (gettext_noop("Carrot flute solo"), "music", 0.22),
    (gettext_noop("First skateboard trick"), "sport", 0.19),
    (gettext_noop("Beatbox basics"), "music", 0.16),
    (gettext_noop("Magnets in slow motion"), "science", 0.14),
    (gettext_noop("Table tennis rally"), "sport", 0.12),
    (gettext_noop("Growing salt crystals"), "science", 0.1),
    (gettext_noop("Inside a piano"), "music", 0.09),
    (gettext_noop("Measuring a shadow"), "science", 0.08),
    (gettext_noop("Climbing for beginners"), "sport", 0.07),
    (gettext_noop("Pickles, step by step"), "cooking", 0.06),
    (gettext_noop("The snail's long night"), "animals", 0.05),
    (gettext_noop("Curling explained"), "sport", 0.04),
)


class Item(NamedTuple):
    label: Message
    domain: str
    base_share: float


def catalogue(items: int) -> list[Item]:
    """The first `items` videos. Past the reference list come sequels: part n has 1/n of the base share."""
    return [_item(number) for number in range(items)]


def _item(number: int) -> Item:
    title, domain, base_share = VIDEOS[number % len(VIDEOS)]
    part = number // len(VIDEOS) + 1
    sequel = Message(gettext_noop("%(title)s, part %(part)s"), title=Message(title), part=part)
    return Item(Message(title) if part == 1 else sequel, domain, base_share / part)
