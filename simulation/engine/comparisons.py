"""How a rule did against the first, and how sure one can be. Differences come in as whole interactions."""

import math
from typing import Any

import numpy as np

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.
STUDENT_T = (12.706, 4.303, 3.182, 2.776, 2.571)  # The same for 1 to 5 degrees of freedom.
HISTOGRAM_BINS = 24
QUANTILES = (5, 25, 50, 75, 95)


def judge(low: float, high: float) -> str:
    """The verdict on a difference that is known to lie in this interval."""
    return "ahead" if low > 0 else "behind" if high < 0 else "unclear"


def judge_world(interactions: int, baseline: int, impressions: int, viewers: int) -> dict[str, Any]:
    """Set one world's difference against the gap that luck opens between two runs of coin flips."""
    luck = Z * math.sqrt(sum(count * (1 - count / impressions) for count in (interactions, baseline)))
    difference = interactions - baseline
    return {
        "difference": difference / viewers,
        "luck": luck / viewers,
        "verdict": judge(difference - luck, difference + luck),
    }


def judge_worlds(differences: list[int], viewers: int) -> dict[str, Any]:
    worlds, total = len(differences), sum(differences)
    wins = sum(difference > 0 for difference in differences)
    mean, deviation, interval = total / (worlds * viewers), 0.0, None
    if worlds > 1:
        squares = sum(difference**2 for difference in differences)
        deviation = math.sqrt((worlds * squares - total**2) / (worlds * (worlds - 1))) / viewers
        margin = student_t(worlds - 1) * deviation / math.sqrt(worlds)
        interval = [mean - margin, mean + margin]
    return {
        "win_share": wins / worlds,
        "mean_difference": mean,
        "win_interval": wilson_interval(wins, worlds),
        "mean_interval": interval,
        "wins": wins,
        "ties": differences.count(0),
        "deviation": deviation,
        "verdict": judge(*interval) if interval else "unclear",
    }


def student_t(freedom: int) -> float:
    """The two-sided 95% point; past the table, Fisher's expansion, which is within 0.1%."""
    if freedom <= len(STUDENT_T):
        return STUDENT_T[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def wilson_interval(wins: int, worlds: int) -> list[float]:
    centre = (wins + Z**2 / 2) / (worlds + Z**2)
    margin = Z * math.sqrt(wins * (worlds - wins) / worlds + Z**2 / 4) / (worlds + Z**2)
    return [centre - margin if wins else 0.0, centre + margin if wins < worlds else 1.0]


def find_break_even(running: list[float]) -> dict[str, int | None]:
    """The first period with a lead, and the first after it without one."""
    periods = list(enumerate(running, 1))
    break_even = next((period for period, lead in periods if lead > 0), None)
    later = periods[break_even:] if break_even else []
    return {
        "break_even": break_even,
        "lead_lost": next((period for period, lead in later if lead <= 0), None),
    }


def describe_distribution(differences: list[int], seeds: list[int], viewers: int) -> dict[str, Any]:
    values = np.array(differences) / viewers
    order = np.argsort(values, kind="stable")
    examples = {"worst": order[0], "typical": order[len(order) // 2], "best": order[-1]}
    return {
        "differences": values.tolist(),
        "histogram": _histogram(values),
        "quantiles": dict(zip(map(str, QUANTILES), np.percentile(values, QUANTILES).tolist(), strict=True)),
        "examples": {
            name: {"seed": seeds[world], "difference": values[world].item()}
            for name, world in examples.items()
        },
    }


def _histogram(values: np.ndarray) -> dict[str, list[float]]:
    """Bins of a round width that include their upper edge, so that no bin mixes wins with the rest."""
    rough = (max(values.max(), 0) - min(values.min(), 0) or 1) / HISTOGRAM_BINS
    magnitude = 10.0 ** math.floor(math.log10(rough))
    width = next(step * magnitude for step in (1, 2, 5, 10) if step * magnitude >= rough)
    bins = np.ceil(np.round(values / width, 9)).astype(int)
    lowest, highest = min(bins.min(), 1), max(bins.max(), 0)
    return {
        "edges": [round(edge * width, 12) for edge in range(lowest - 1, highest + 1)],
        "counts": np.bincount(bins - lowest, minlength=highest - lowest + 1).tolist(),
    }


def share_below(result: dict[str, Any], rule: str, difference: float) -> float:
    """The share of an ensemble's worlds in which the rule's difference was lower than this one."""
    differences = result["comparison"][rule]["differences"]
    return sum(other < difference for other in differences) / len(differences)
