"""The feedback loop: show a slate, log the responses, choose the next slate from that log."""

import numpy as np

from simulation.engine.audience import drift, update_truth
from simulation.engine.compiler import compiled
from simulation.engine.knobs import Settings
from simulation.engine.log import note_response, update_all_estimates
from simulation.engine.rules import Rule, do_nothing, narrow
from simulation.engine.state import Audience, Feed, Record, Turn, new_audience, new_feed
from simulation.engine.streams import draw, response_key, start
from simulation.engine.world import World

# The loop is compiled once for each rule, with that rule's functions under these names.
choose = narrow.choose
begin_period = do_nothing


def play(
    world: World, settings: Settings, rule: Rule, knobs: np.ndarray, record: Record
) -> tuple[Feed, Audience]:
    """Run one rule through one world. Fills the record and returns the state at the end."""
    feed, audience = new_feed(world, settings, knobs), new_audience(world, settings)
    compiled(_loop, choose=rule.choose, begin_period=rule.begin_period)(world, audience, feed, record)
    return feed, audience


def _loop(world: World, audience: Audience, feed: Feed, record: Record) -> None:
    settings = feed.settings
    drifts = settings.taste_drift > 0
    update_all_estimates(feed)
    for row in range(settings.periods):
        period = row + 1
        if period == 1 or drifts or (settings.shift and period == settings.shift_period):
            for viewer in range(settings.viewers):
                update_truth(world, audience, feed, viewer, period)
        begin_period(feed)

        for viewer in range(settings.viewers):
            group = world.group[viewer]
            choose(feed, Turn(viewer, group, period))

            state = start(response_key(world.seed, settings.viewers, viewer, period))
            expected = 0.0
            for slot in range(settings.slots):
                item = feed.slate[slot]
                chance = audience.chance[viewer, item] * audience.attention[slot]
                state, u = draw(state)
                interacted = u < chance
                note_response(feed, group, slot, interacted)
                record.impressions[row, group, item] += 1
                record.interactions[row, group, item] += interacted
                expected += chance
                if drifts and interacted:
                    drift(audience, viewer, feed.domain[item], settings.taste_drift)
            record.regret[row, group] += audience.best[viewer] - expected
            record.focus[row] += audience.focus[viewer]
