import math
from statistics import NormalDist

import numpy as np

from simulation.engine.compiler import kernel
from simulation.engine.messages import gettext_noop
from simulation.engine.rules.base import Rule
from simulation.engine.slates import roll, take_highest
from simulation.engine.state import Feed, Turn

NORMAL_QUANTILES = np.array([NormalDist().inv_cdf((step + 0.5) / 2048) for step in range(2048)])


@kernel
def choose(feed: Feed, turn: Turn) -> None:
    """Rank by one draw from each item's Beta belief, whose odds are a ratio of two Gamma draws."""
    settings, group = feed.settings, turn.group
    for item in range(settings.items):
        hits = feed.interactions[group, item] + settings.prior_interactions
        misses = feed.impressions[group, item] + settings.prior_impressions - hits
        feed.scores[item] = _gamma(hits, roll(feed)) / _gamma(misses, roll(feed))
    take_highest(feed.slate, feed.scores)


@kernel
def _gamma(shape: float, u: float) -> float:
    """Wilson and Hilferty's approximation: the cube root of a Gamma draw is close to normal."""
    shape = max(shape, 0.5)  # Below that the approximation fails.
    variance = 1 / (9 * shape)
    root = max(1e-3, 1 - variance + math.sqrt(variance) * NORMAL_QUANTILES[int(u * len(NORMAL_QUANTILES))])
    return shape * root * root * root


RULE = Rule(
    "thompson",
    gettext_noop("Thompson sampling"),
    gettext_noop("Guesses each video's chance anew every time, more wildly where it knows less."),
    choose,
    cost=12,
)
