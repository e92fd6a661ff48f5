import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.engine import (
    Chunk,
    build_result,
    estimate_seconds,
    merge_tallies,
    plan_chunks,
    run,
    run_chunk,
    worlds_that_fit,
)
from tests.simulation.engine.runs import SMALL, request, simulate

ENSEMBLE = request(**SMALL, worlds=12, policies="narrow,wide,thompson", taste_drift=0.03, attention_decay=0.1)
SWEEP = request(**SMALL, worlds=4, sweep=[{"knob": "slots", "values": [2, 5, 7]}])


def stored(data):
    """As a database gives it back: through JSON, and with its keys in another order."""
    return json.loads(json.dumps(data, sort_keys=True, allow_nan=False))


@pytest.mark.parametrize("asked", [ENSEMBLE, SWEEP], ids=["ensemble", "sweep"])
@settings(max_examples=15)
@given(st.sets(st.integers(1, 11)), st.randoms())
def test_any_cuts_in_any_order_give_the_same_result(asked, cuts, generator):
    tallies = [stored(run_chunk(asked, Chunk(*ends))) for ends in pairwise([0, *sorted(cuts), 12])]
    generator.shuffle(tallies)
    merged = merge_tallies([stored(merge_tallies(tallies[:2])), *tallies[2:]])
    assert json.dumps(build_result(asked, merged)) == json.dumps(run(asked))


def test_a_stored_world_gives_the_same_result():
    asked = request(**SMALL)
    assert build_result(asked, stored(run_chunk(asked, Chunk(0, 1)))) == run(asked)


def test_two_processes_give_the_same_result_and_report_every_world():
    asked, reports = request(worlds=500), []
    assert run(asked, jobs=2, progress=reports.append) == run(asked)
    assert reports == [chunk.stop - chunk.start for chunk in plan_chunks(asked)]
    assert len(reports) > 1


def test_a_partial_result_is_that_of_its_worlds():
    partial = build_result(ENSEMBLE, run_chunk(ENSEMBLE, Chunk(0, 5)))
    assert (partial["worlds_done"], partial["worlds_total"]) == (5, 12)
    assert partial["comparison"] == run(ENSEMBLE.replace(worlds=5))["comparison"]
    assert partial["summary"][0] == "Worlds finished so far: 5 of 12. These figures may still change."


def test_one_finished_world_decides_nothing():
    comparison = build_result(ENSEMBLE, run_chunk(ENSEMBLE, Chunk(3, 4)))["comparison"]["wide"]
    assert (comparison["verdict"], comparison["mean_interval"]) == ("unclear", None)


def test_a_partial_sweep_leaves_its_other_cells_empty():
    cells = build_result(SWEEP, run_chunk(SWEEP, Chunk(5, 9)))["cells"]
    assert [(cell["worlds"], list(cell["comparison"])) for cell in cells] == [
        (0, []),
        (3, ["wide"]),
        (1, ["wide"]),
    ]


def test_a_cell_of_a_sweep_is_the_ensemble_with_those_knobs():
    axes = [{"knob": "reserved_slots", "values": [1, 2]}, {"knob": "shift_factor", "values": [1, 8, 20]}]
    cells = simulate(**SMALL, worlds=6, sweep=axes)["cells"]
    assert [tuple(cell["knobs"].values()) for cell in cells] == [
        (1, 1),
        (1, 8),
        (1, 20),
        (2, 1),
        (2, 8),
        (2, 20),
    ]
    for cell in cells:
        ensemble = simulate(**SMALL, worlds=6, **cell["knobs"])
        assert cell["comparison"]["wide"].items() <= ensemble["comparison"]["wide"].items()


def test_a_world_cannot_be_counted_twice():
    with pytest.raises(ValueError, match="more than one"):
        merge_tallies([run_chunk(ENSEMBLE, Chunk(0, 2)), run_chunk(ENSEMBLE, Chunk(1, 3))])


def test_a_chunk_must_lie_within_its_request():
    with pytest.raises(ValueError, match="12 worlds"):
        run_chunk(ENSEMBLE, Chunk(10, 13))


def test_squares_stay_exact_past_64_bits():
    tallies = [{"worlds": [[world]], "detail": {}, "squares": {"x": [2**62 + 1]}} for world in range(4)]
    assert merge_tallies(tallies)["squares"] == {"x": [2**64 + 4]}


def test_a_tally_is_small():
    asked = request(worlds=10_000)
    assert len(json.dumps(run_chunk(asked, plan_chunks(asked)[0]))) < 50_000


@pytest.mark.parametrize("seconds", [0, 0.01, 1000])
def test_chunks_cover_every_world_once(seconds):
    asked = request(worlds=70, sweep=[{"knob": "viewers", "values": [10, 1000]}])
    assert [world for chunk in plan_chunks(asked, seconds) for world in range(*chunk)] == list(range(140))


def test_tiny_cells_share_a_chunk():
    asked = request(worlds=2, sweep=[{"knob": "viewers", "values": [1, 2, 3, 20_000]}])
    assert plan_chunks(asked, 0.01) == [(0, 6), (6, 7), (7, 8)]


@pytest.mark.parametrize(
    "more",
    [{"worlds": 2}, {"viewers": 720}, {"items": 48}, {"slots": 9}, {"periods": 96}, {"taste_drift": 0.1}],
)
def test_more_work_costs_more(more):
    assert estimate_seconds(request(**more)) > estimate_seconds(request())


def test_the_worlds_that_fit_are_the_most_that_do():
    worlds = worlds_that_fit(SWEEP, 2)
    assert (
        estimate_seconds(SWEEP.replace(worlds=worlds))
        <= 2
        < estimate_seconds(SWEEP.replace(worlds=worlds + 1))
    )
