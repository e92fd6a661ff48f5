"""The recommender's log, and the estimates that follow from it."""

import math

from simulation.engine.compiler import kernel
from simulation.engine.state import Feed


@kernel
def note_response(feed: Feed, group: int, slot: int, interacted: bool) -> None:
    item = feed.slate[slot]
    feed.lifetime[item] += 1
    feed.impressions[group, item] += 1
    feed.interactions[group, item] += interacted
    estimate = _update_estimate(feed, group, item)
    if item != feed.ranking[group, slot]:
        feed.challenger[group] = max(feed.challenger[group], estimate)


@kernel
def update_all_estimates(feed: Feed) -> None:
    """To be called after any change to the log other than a response."""
    for group in range(len(feed.challenger)):
        feed.challenger[group] = math.inf
        for item in range(feed.settings.items):
            _update_estimate(feed, group, item)


@kernel
def _update_estimate(feed: Feed, group: int, item: int) -> float:
    interactions = feed.interactions[group, item] + feed.settings.prior_interactions
    impressions = feed.impressions[group, item] + feed.settings.prior_impressions
    estimate = feed.estimate[group, item] = interactions / impressions
    return estimate
