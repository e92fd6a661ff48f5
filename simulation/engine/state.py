"""Everything that changes while one rule plays one world."""

from typing import NamedTuple

import numpy as np

from simulation.engine.knobs import Settings
from simulation.engine.scenario import GROUPS
from simulation.engine.streams import rule_key, start
from simulation.engine.world import World, item_arrays


class Turn(NamedTuple):
    viewer: int  # From 0.
    group: int
    period: int  # From 1.


class Feed(NamedTuple):
    """What a rule sees. It writes only to `slate`, `scores` and `memory`; helpers keep the rest."""

    settings: Settings
    knobs: np.ndarray  # The rule's own knobs, in the order in which it declares them.
    slate: np.ndarray  # [slot], the items to show in this turn
    domain: np.ndarray  # [item]
    impressions: np.ndarray  # [group, item], starting log included
    interactions: np.ndarray  # [group, item]
    estimate: np.ndarray  # [group, item]
    lifetime: np.ndarray  # [item], impressions since period 1 over all groups
    scores: np.ndarray  # [item], scratch space
    memory: np.ndarray  # [item], integers that start at 0 and last for the run
    dice: np.ndarray  # The state of the rule's own random stream.
    ranking: np.ndarray  # [group, rank]; see slates.take_best
    challenger: np.ndarray  # [group]
    favourites: np.ndarray  # [viewer, slot], the truly best slate: only an oracle may look


class Audience(NamedTuple):
    """The truth, hidden from the rules."""

    taste: np.ndarray  # [viewer, domain]
    base_share: np.ndarray  # [item]
    attention: np.ndarray  # [slot]
    chance: np.ndarray  # [viewer, item]
    best: np.ndarray  # [viewer], the interactions to expect from the truly best slate
    focus: np.ndarray  # [viewer], the strongest domain's share of the viewer's taste


class Record(NamedTuple):
    """What happened. Measures read records of several worlds at once, with the world as a first axis."""

    impressions: np.ndarray  # [period, group, item]
    interactions: np.ndarray  # [period, group, item]
    regret: np.ndarray  # [period, group]
    focus: np.ndarray  # [period], summed over viewers


def new_feed(world: World, settings: Settings, knobs: np.ndarray) -> Feed:
    return Feed(
        settings=settings,
        knobs=knobs,
        slate=np.zeros(settings.slots, np.uint16),
        domain=item_arrays(settings.items).domain,
        impressions=world.impressions.copy(),
        interactions=world.interactions.copy(),
        estimate=np.empty(world.impressions.shape),
        lifetime=np.zeros(settings.items, np.int64),
        scores=np.empty(settings.items),
        memory=np.zeros(settings.items, np.int64),
        dice=np.array([start(rule_key(world.seed))]),
        ranking=np.arange(settings.items, dtype=np.uint16)[None].repeat(len(GROUPS), axis=0),
        challenger=np.empty(len(GROUPS)),
        favourites=np.empty((settings.viewers, settings.slots), np.uint16),
    )


def new_audience(world: World, settings: Settings) -> Audience:
    return Audience(
        taste=world.taste.copy(),
        base_share=item_arrays(settings.items).base_share,
        attention=np.array([(1 - settings.attention_decay) ** slot for slot in range(settings.slots)]),
        chance=np.empty((settings.viewers, settings.items)),
        best=np.empty(settings.viewers),
        focus=np.empty(settings.viewers),
    )


def new_records(worlds: int, settings: Settings) -> Record:
    log = (worlds, settings.periods, len(GROUPS), settings.items)
    return Record(np.zeros(log, np.int32), np.zeros(log, np.int32), np.zeros(log[:3]), np.zeros(log[:2]))
