import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from simulation.engine.comparisons import (
    describe_distribution,
    find_break_even,
    judge_world,
    judge_worlds,
    student_t,
    wilson_interval,
)


@pytest.mark.parametrize(
    ("freedom", "point"), [(1, 12.706), (6, 2.447), (10, 2.228), (30, 2.042), (1000, 1.962)]
)
def test_student_t_agrees_with_the_tables(freedom, point):
    assert student_t(freedom) == approx(point, rel=0.001)


@pytest.mark.parametrize(
    ("wins", "worlds", "interval"), [(81, 263, [0.2553, 0.3662]), (0, 20, [0, 0.1611]), (20, 20, [0.8389, 1])]
)
def test_wilson_intervals(wins, worlds, interval):
    assert [round(end, 4) for end in wilson_interval(wins, worlds)] == interval


@pytest.mark.parametrize(
    ("differences", "verdict"),
    [([9, 10, 11], "ahead"), ([-9, -10, -11], "behind"), ([1, 5, 9], "unclear"), ([0, 0], "unclear")],
)
def test_a_verdict_needs_the_whole_interval_on_one_side(differences, verdict):
    assert judge_worlds(differences, viewers=2)["verdict"] == verdict


def test_a_tie_is_no_win():
    judgement = judge_worlds([4, 0, 0, -2], viewers=2)
    assert [judgement[name] for name in ("wins", "ties", "win_share", "mean_difference")] == [
        1,
        2,
        0.25,
        0.25,
    ]


@pytest.mark.parametrize(("interactions", "verdict"), [(560, "ahead"), (540, "unclear"), (440, "behind")])
def test_one_world_must_beat_luck(interactions, verdict):
    assert judge_world(interactions, baseline=500, impressions=1000, viewers=10)["verdict"] == verdict


@pytest.mark.parametrize(
    ("running", "periods"), [([-1, 0, 0], (None, None)), ([0, 1, 2], (2, None)), ([-1, 1, 0, 3], (2, 3))]
)
def test_break_even_and_its_loss(running, periods):
    assert tuple(find_break_even(running).values()) == periods


@given(
    st.lists(st.integers(-30, 30) | st.integers(-(10**7), 10**7), min_size=1),
    st.sampled_from([1, 10, 20_000]),
)
def test_the_histogram_holds_every_world_and_parts_wins_from_the_rest(differences, viewers):
    histogram = describe_distribution(differences, differences, viewers)["histogram"]
    edges, counts = histogram["edges"], histogram["counts"]
    assert len(edges) == len(counts) + 1 <= 28
    assert sum(counts) == len(differences)
    assert sum(counts[edges.index(0) :]) == sum(difference > 0 for difference in differences)
