import json
from pathlib import Path

import numpy as np
import pytest

from benchmarks.baseline import loop as baseline
from simulation.engine import catalogue, world_seeds
from simulation.engine.knobs import MAX_PERIODS, MAX_VIEWERS
from simulation.engine.streams import WORD, response_key, rule_key, viewer_key
from tests.simulation.engine.plain import Model
from tests.simulation.engine.runs import SMALL, request, simulate

GOLDEN = Path(__file__).parents[2] / "golden"


@pytest.mark.parametrize("seed", [20260218, 7, 2147483647])
def test_golden_worlds_are_exact(seed):
    golden = json.loads((GOLDEN / f"world-{seed}.json").read_text())
    result = simulate(seed=seed)
    assert {field: result[field] for field in golden} == golden


def test_golden_ensemble_is_exact():
    golden = json.loads((GOLDEN / "ensemble.json").read_text())
    comparison = simulate(seed=golden["seed"], worlds=200)["comparison"]["wide"]
    assert world_seeds(golden["seed"], 200) == golden["seeds"]
    assert comparison["differences"] == [count / 360 for count in golden["wide_minus_narrow_interactions"]]
    assert comparison.items() >= golden["comparison"]["wide"].items()


@pytest.mark.parametrize("seed", [0, 2**32 - 1])
def test_the_extreme_seeds_agree_with_the_frozen_baseline(seed):
    assert simulate(seed=seed).items() >= baseline.world(seed).items()


def test_the_catalogue_is_the_reference_scenario_and_then_its_sequels():
    items = [(str(item.label), item.domain, item.base_share) for item in catalogue(25)]
    assert items[:24] == [tuple(item.values()) for item in baseline.SCENARIO["items"]]
    assert items[24] == ("Five-minute pancakes, part 2", "cooking", 0.45)


def test_a_longer_run_begins_like_the_shorter_one():
    assert (
        simulate(periods=96)["policies"]["wide"]["periods"][:48] == simulate()["policies"]["wide"]["periods"]
    )


@pytest.mark.parametrize("viewers", [1301, 1302])
def test_both_kinds_of_keys_match_the_plain_model(viewers):
    fields = {"viewers": viewers, "periods": 2, "items": 6, "shift": False, "policies": ["wide"]}
    assert simulate(**fields)["policies"]["wide"]["periods"] == Model(request(**fields), "wide").as_periods()


@pytest.mark.parametrize("viewers", [1301, 1302])
def test_no_two_turns_share_a_key(viewers):
    keys = response_key(7, viewers, np.arange(viewers), np.arange(1, MAX_PERIODS + 1)[:, None]) % WORD
    assert np.diff(np.sort(keys, axis=None)).min() > 0


def test_the_biggest_scenario_keeps_its_kinds_of_keys_apart():
    last = MAX_VIEWERS - 1
    assert viewer_key(0, last) < response_key(0, MAX_VIEWERS, 0, 1)
    assert response_key(0, MAX_VIEWERS, last, 1) < response_key(0, MAX_VIEWERS, 0, 2)
    assert response_key(0, MAX_VIEWERS, last, MAX_PERIODS) < rule_key(0) < WORD


def test_without_attention_after_the_first_slot_only_that_slot_counts():
    one_slot = simulate(**SMALL, policies="oracle", slots=1)["outcomes"]["oracle"]
    blind = simulate(**SMALL, policies="oracle", attention_decay=1)["outcomes"]["oracle"]
    assert blind["series"]["per_viewer"] == one_slot["series"]["per_viewer"]


def test_only_drift_narrows_the_viewer():
    fixed, drifting = (
        simulate(**SMALL, taste_drift=drift)["outcomes"]["narrow"]["series"]["taste_focus"]
        for drift in (0, 0.1)
    )
    assert set(fixed) == {drifting[0]}
    assert drifting[-1] > drifting[0] + 0.1
