"""What period 3 says about its runs, against the engine."""

from functools import cache

from lessons.lab.route import SHARED
from simulation import engine


@cache
def result(name):
    """The route's run, cut to its first worlds."""
    return engine.run(SHARED[name].replace(worlds=min(SHARED[name].worlds, 300)))


def wide(name):
    return result(name)["comparison"]["wide"]


def test_in_the_first_world_wide_pays_first_and_wins_later():
    assert wide("reference")["before_shift"] < 0 < wide("reference")["difference"]
    assert result("reference")["outcomes"]["narrow"]["locked_out"] > 0


def test_wide_showed_the_shifted_video_before_the_shift_and_never_to_most_viewers():
    settings, outcomes = SHARED["reference"].settings, result("reference")["outcomes"]
    narrow_shows, wide_shows = (outcomes[r]["series"]["shifted_impressions"] for r in ("narrow", "wide"))
    before = settings.shift_period - 2
    assert (narrow_shows[before], wide_shows[before]) == (0, wide_shows[-1])
    assert max(narrow_shows + wide_shows) < settings.viewers / 2


def test_wide_wins_a_good_many_worlds_but_not_most_and_keeps_measuring():
    assert 0.25 < wide("ensemble")["win_share"] < 0.5
    assert wide("ensemble")["deviation"] > abs(wide("ensemble")["mean_difference"])
    assert result("ensemble")["outcomes"]["wide"]["locked_out"] < 0.1


def test_without_the_shift_wide_almost_never_wins():
    assert wide("no-shift")["win_share"] < 0.01


def test_in_a_longer_run_wide_wins_more_often_and_loses_by_more():
    assert wide("longer")["win_share"] > wide("ensemble")["win_share"]
    assert wide("longer")["quantiles"]["5"] < wide("ensemble")["quantiles"]["5"]
