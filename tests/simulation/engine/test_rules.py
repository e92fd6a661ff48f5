from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.engine import RULES, Request, Rule, add_rule, kernel, run
from simulation.engine.rules import thompson
from simulation.engine.state import Turn, new_feed
from simulation.engine.world import build_world
from tests.simulation.engine import plain
from tests.simulation.engine.runs import SMALL, request, simulate

shares = st.sampled_from([0, 0, 0.05, 0.3, 1])


@st.composite
def scenarios(draw):
    items, periods = draw(st.sampled_from([2, 5, 9, 24, 63, 64, 70])), draw(st.integers(1, 6))
    slots = min(items, draw(st.sampled_from([1, 2, 5, 5, 9])))
    return {
        "seed": draw(st.integers(0, 2**32 - 1)),
        "viewers": draw(st.sampled_from([1, 7, 30])),
        "items": items,
        "slots": slots,
        "periods": periods,
        "prior_interactions": draw(st.sampled_from([0, 0.3, 0.5, 1])),
        "prior_impressions": draw(st.sampled_from([1, 2.7, 5])),
        "shift": draw(st.booleans()),
        "shift_item": draw(st.integers(0, items - 1)),
        "shift_period": draw(st.integers(1, periods)),
        "shift_factor": draw(st.sampled_from([0, 0.5, 8])),
        "reserved_slots": draw(st.integers(1, slots)),
    } | {
        name: draw(shares)
        for name in ("attention_decay", "taste_drift", "epsilon", "ucb_weight", "variety", "forgetting")
    }


@pytest.mark.parametrize("rule", plain.RULES)
@settings(max_examples=25)
@given(scenarios())
def test_rule_matches_its_plain_version_with_any_knobs(rule, fields):
    asked = request(**fields, policies=[rule])
    assert run(asked)["policies"][rule]["periods"] == plain.Model(asked, rule).as_periods()


@pytest.mark.parametrize("rule", plain.RULES)
def test_rule_matches_its_plain_version_with_default_knobs(rule):
    asked = request(viewers=60, periods=16, policies=[rule])
    assert run(asked)["policies"][rule]["periods"] == plain.Model(asked, rule).as_periods()


@pytest.mark.parametrize("rule", RULES)
@settings(max_examples=15)
@given(scenarios())
def test_every_slate_holds_different_items(rule, fields):
    for period in simulate(**fields | {"viewers": 1}, policies=[rule])["policies"][rule]["periods"]:
        assert [count for count in period["impressions"] if count] == [1] * fields["slots"]


def test_a_rule_does_not_depend_on_its_company():
    together = simulate(**SMALL, policies=list(RULES))["policies"]
    assert together == {rule: simulate(**SMALL, policies=[rule])["policies"][rule] for rule in RULES}


@pytest.mark.parametrize(
    ("rule", "knob"),
    [("epsilon", "epsilon"), ("ucb", "ucb_weight"), ("mmr", "variety"), ("forgetting", "forgetting")],
)
def test_with_its_knob_at_zero_the_rule_is_narrow(rule, knob):
    policies = simulate(policies=["narrow", rule], **{knob: 0})["policies"]
    assert policies[rule] == policies["narrow"]


def test_only_the_oracle_has_no_regret():
    outcomes = simulate(**SMALL, policies=list(RULES), attention_decay=0.2, taste_drift=0.02)["outcomes"]
    assert set(outcomes.pop("oracle")["series"]["regret"]) == {0}
    assert min(min(outcome["series"]["regret"]) for outcome in outcomes.values()) > 0


def test_thompson_picks_an_item_as_often_as_true_beta_draws_do():
    evidence = [(0, 0), (1, 12), (6, 30), (90, 400)]
    knobs = request(items=4, slots=1, shift=False).settings
    feed = new_feed(build_world(1, knobs), knobs, np.empty(0))
    feed.interactions[0], feed.impressions[0] = zip(*evidence, strict=True)
    picks, true_picks, generator = Counter(), Counter(), Random(1)
    for _ in range(10_000):
        thompson.choose(feed, Turn(viewer=0, group=0, period=1))
        picks[feed.slate[0]] += 1
        true_picks[
            np.argmax([generator.betavariate(hits + 0.5, shown - hits + 4.5) for hits, shown in evidence])
        ] += 1
    assert picks == pytest.approx(true_picks, abs=200)


def test_thompson_learns():
    outcomes = simulate(policies="random,narrow,thompson", worlds=10, shift=False)["outcomes"]
    late = {rule: outcome["series"]["regret"][-1] for rule, outcome in outcomes.items()}
    assert late["thompson"] < late["narrow"] < late["random"]


def test_a_notebook_can_add_a_rule():
    @kernel
    def choose(feed, turn):
        for slot in range(feed.settings.slots):
            feed.slate[slot] = turn.period + slot

    add_rule(Rule("parade", "Parade", "Moves along the catalogue.", choose))
    try:
        result = run(
            Request.from_data({"policies": "parade", "items": 4, "slots": 2, "periods": 2, "shift": False})
        )
    finally:
        del RULES["parade"]
    impressions = [period["impressions"] for period in result["policies"]["parade"]["periods"]]
    assert impressions == [[0, 360, 360, 0], [0, 0, 360, 360]]
