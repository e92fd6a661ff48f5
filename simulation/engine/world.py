"""A world: the viewers of one seed, and the log that the recommender starts with."""

from functools import cache
from typing import NamedTuple

import numpy as np

from simulation.engine.compiler import compiled, kernel
from simulation.engine.knobs import Settings
from simulation.engine.scenario import AFFINITIES, CEILING, DOMAINS, GROUPS, catalogue
from simulation.engine.streams import advance, draw, start, viewer_key

NO_GROUP = list(GROUPS).index("none")
SEGMENT_TASTES = np.array(AFFINITIES)


class Items(NamedTuple):
    domain: np.ndarray
    base_share: np.ndarray
    exposure: np.ndarray  # The chance of being shown to a viewer in the starting log.


class World(NamedTuple):
    seed: int
    taste: np.ndarray  # [viewer, domain]
    activity: np.ndarray  # [viewer]
    group: np.ndarray  # [viewer]
    impressions: np.ndarray  # [group, item], the starting log
    interactions: np.ndarray  # [group, item]
    ratings: np.ndarray  # One number.


@cache
def item_arrays(items: int) -> Items:
    videos = catalogue(items)
    return Items(
        domain=np.array([list(DOMAINS).index(video.domain) for video in videos], np.uint16),
        base_share=np.array([video.base_share for video in videos]),
        exposure=np.array([min(CEILING, video.base_share**0.55 * 0.72) for video in videos]),
    )


def build_world(seed: int, settings: Settings) -> World:
    log = (len(GROUPS), settings.items)
    world = World(
        seed=seed,
        taste=np.empty((settings.viewers, len(DOMAINS))),
        activity=np.empty(settings.viewers),
        group=np.empty(settings.viewers, np.uint16),
        impressions=np.zeros(log),
        interactions=np.zeros(log),
        ratings=np.zeros(1, np.int64),
    )
    shown, chosen = np.empty((2, settings.items), np.bool_)
    compiled(_populate)(world, item_arrays(settings.items), shown, chosen, np.empty(len(DOMAINS), np.int64))
    return world


@kernel
def response_chance(affinity: float, base_share: float, activity: float) -> float:
    return min(CEILING, affinity * base_share * activity * 0.55)


def _populate(
    world: World, items: Items, shown: np.ndarray, chosen: np.ndarray, per_domain: np.ndarray
) -> None:
    for viewer in range(len(world.group)):
        state, u = draw(start(viewer_key(world.seed, viewer)))
        for domain in range(len(per_domain)):
            world.taste[viewer, domain] = SEGMENT_TASTES[int(len(SEGMENT_TASTES) * u), domain]
            per_domain[domain] = 0
        state, u = draw(state)
        activity = world.activity[viewer] = 0.35 + 1.15 * u**1.6

        for item in range(len(shown)):
            domain = items.domain[item]
            chance = response_chance(world.taste[viewer, domain], items.base_share[item], activity)
            state, shown[item], chosen[item], rated = _first_encounter(state, items.exposure[item], chance)
            per_domain[domain] += chosen[item]
            world.ratings[0] += rated

        group = world.group[viewer] = _most_chosen(per_domain)
        for item in range(len(shown)):
            world.impressions[group, item] += shown[item]
            world.interactions[group, item] += chosen[item]


@kernel
def _first_encounter(state: int, exposure: float, chance: float) -> tuple[int, bool, bool, bool]:
    """Whether an item was shown, chosen and rated before the loop began, after the stream's new state."""
    state, for_showing = draw(state)
    after_choosing, for_choosing = draw(state)
    state, for_rating = draw(advance(after_choosing))  # The skipped draw is a time stamp.
    shown = for_showing < exposure
    chosen = shown & (for_choosing < chance)
    rated = chosen & (for_rating < 0.32)
    if shown & (not chosen):
        state = after_choosing
    if rated:
        state = advance(state)  # The stars, which never affect the loop.
    return state, shown, chosen, rated


@kernel
def _most_chosen(per_domain: np.ndarray) -> int:
    group, most = NO_GROUP, 0
    for domain in range(len(per_domain)):
        if per_domain[domain] > most:
            group, most = domain, per_domain[domain]
    return group
