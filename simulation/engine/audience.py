"""What viewers really want, and how the shift and their own choices change it."""

from simulation.engine.compiler import kernel
from simulation.engine.scenario import CEILING
from simulation.engine.slates import take_highest
from simulation.engine.state import Audience, Feed
from simulation.engine.world import World, response_chance


@kernel
def update_truth(world: World, audience: Audience, feed: Feed, viewer: int, period: int) -> None:
    """Work out a viewer's chances from their taste, and from those the best slate there is for them."""
    settings, taste, chance = feed.settings, audience.taste[viewer], audience.chance[viewer]
    activity = world.activity[viewer]
    for item in range(settings.items):
        chance[item] = response_chance(taste[feed.domain[item]], audience.base_share[item], activity)
    if settings.shift and period >= settings.shift_period:
        chance[settings.shift_item] = min(CEILING, chance[settings.shift_item] * settings.shift_factor)

    take_highest(feed.favourites[viewer], chance)
    best = 0.0
    for slot in range(settings.slots):
        best += chance[feed.favourites[viewer, slot]] * audience.attention[slot]
    audience.best[viewer] = best

    strongest, total = 0.0, 0.0
    for domain in range(len(taste)):
        strongest = max(strongest, taste[domain])
        total += taste[domain]
    audience.focus[viewer] = strongest / total


@kernel
def drift(audience: Audience, viewer: int, chosen_domain: int, share: float) -> None:
    """Move a share of the viewer's taste for every domain to the chosen one. The total stays the same."""
    taste, moved = audience.taste[viewer], 0.0
    for domain in range(len(taste)):
        part = taste[domain] * share
        taste[domain] -= part
        moved += part
    taste[chosen_domain] += moved
