"""Measures: their wording, and their counts for a batch of worlds.

Everything that is added up over worlds is an integer, so a sum does not depend on the order of its terms. The
few real numbers are rounded to thousandths first.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from simulation.engine.knobs import Settings
from simulation.engine.messages import gettext_noop
from simulation.engine.state import Record

THOUSANDTHS = 1000
TOP = 5


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    description: str
    better: str | None  # "higher", "lower", or None where it depends on who is asked
    unit: str  # "number" or "share"
    divisor: Callable[[Settings], int]  # Turns the measure's count into its value.


MEASURES = {
    measure.name: measure
    for measure in (
        Measure(
            "per_viewer",
            gettext_noop("Interactions per viewer"),
            gettext_noop("How many of the offered videos a viewer chose. More is better for the platform."),
            "higher",
            "number",
            lambda settings: settings.viewers,
        ),
        Measure(
            "unshown",
            gettext_noop("Unshown items"),
            gettext_noop("Videos that nobody was shown, so that nothing was learned about them."),
            "lower",
            "number",
            lambda settings: 1,
        ),
        Measure(
            "top_share",
            gettext_noop("Top-five share"),
            gettext_noop(
                "The five most shown videos' share of all impressions, also called popularity bias."
            ),
            "lower",
            "share",
            lambda settings: settings.viewers * settings.slots,
        ),
        Measure(
            "shifted_impressions",
            gettext_noop("Shifted item's impressions"),
            gettext_noop("How many viewers were shown the video whose appeal changes."),
            None,
            "number",
            lambda settings: 1,
        ),
        Measure(
            "regret",
            gettext_noop("Regret per viewer"),
            gettext_noop("How many more interactions the oracle's slate could expect than the one shown."),
            "lower",
            "number",
            lambda settings: settings.viewers * THOUSANDTHS,
        ),
        Measure(
            "taste_focus",
            gettext_noop("Taste focus"),
            gettext_noop("The favourite topic's share of a viewer's taste. It moves only when tastes drift."),
            None,
            "share",
            lambda settings: settings.viewers * THOUSANDTHS,
        ),
    )
}


def count_periods(record: Record, settings: Settings) -> dict[str, np.ndarray]:
    """Each measure's count as [world, period]."""
    impressions = record.impressions.sum(axis=2)
    counts = {
        "per_viewer": record.interactions.sum(axis=(2, 3)),
        "unshown": (impressions == 0).sum(axis=-1),
        "top_share": _top(impressions),
        "regret": _thousandths(record.regret).sum(axis=-1),
        "taste_focus": _thousandths(record.focus),
    }
    if settings.shift:
        counts["shifted_impressions"] = impressions[..., settings.shift_item]
    return counts


def count_groups(record: Record, settings: Settings) -> dict[str, np.ndarray]:
    """The whole run's counts as [world, group]; zero for a group with no viewers."""
    impressions = record.impressions.sum(axis=1)
    viewers = impressions.sum(axis=-1) // (settings.periods * settings.slots)
    present = viewers > 0
    counts = {
        "present": present,
        "viewers": viewers,
        "per_viewer": record.interactions.sum(axis=(1, 3)),
        "unshown": (record.impressions == 0).sum(axis=(1, 3)) * present,
        "top_share": _top(impressions),
        "regret": _thousandths(record.regret).sum(axis=1),
        "locked_out": find_locked_out(record.impressions).sum(axis=-1) * present,
    }
    if settings.shift:
        counts["shifted_impressions"] = impressions[..., settings.shift_item]
    return counts


def find_locked_out(impressions: np.ndarray) -> np.ndarray:
    """Where [world, period, ...] has no impression in the second half of the run."""
    return ~impressions[:, impressions.shape[1] // 2 :].any(axis=1)


def count_offline(record: Record, log: Record, fallback: np.ndarray) -> dict[str, np.ndarray]:
    """Guess a rule's interactions from another rule's log, as [world].

    Each impression is valued at the rate that the log saw for that item in that group, or at `fallback`
    (what was believed before period 1) where the log never showed it.
    """
    impressions, logged = record.impressions.sum(axis=1), log.impressions.sum(axis=1)
    rate = np.divide(log.interactions.sum(axis=1), logged, out=fallback.copy(), where=logged > 0)
    return {
        "guessed": _thousandths(impressions * rate).sum(axis=(1, 2)),
        "unseen": (impressions * (logged == 0)).sum(axis=(1, 2)),
    }


def _top(impressions: np.ndarray) -> np.ndarray:
    return np.sort(impressions, axis=-1)[..., -TOP:].sum(axis=-1)


def _thousandths(values: np.ndarray) -> np.ndarray:
    return np.rint(values * THOUSANDTHS).astype(np.int64)
