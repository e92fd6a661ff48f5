"""The figures that the lesson quotes, worked out from the shipped aggregate."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from lessons.sources.bandit.aggregate import shipped_aggregate
from lessons.sources.bandit.counting import Count
from simulation.engine.comparisons import wilson_interval


@dataclass(frozen=True)
class Figures:
    rows: int
    clicks: int
    items: int
    click_fraction: Fraction
    propensity: Fraction
    interval: tuple[float, float]  # Wilson, 95%
    rows_per_item: int
    unclicked_items: int
    unclicked_by_luck: int  # expected, if every item had the overall click fraction
    unclicked_ceiling: float  # the top of the interval for no click in `rows_per_item` rows


def work_out(count: Count) -> Figures:
    rows, clicks, shares = count["rows"], count["clicks"], count["by_item"].values()
    low, high = wilson_interval(clicks, rows)
    rows_per_item = round(rows / count["items"])
    return Figures(
        rows=rows,
        clicks=clicks,
        items=count["items"],
        click_fraction=Fraction(clicks, rows),
        propensity=Fraction(str(count["highest_propensity"])),
        interval=(low, high),
        rows_per_item=rows_per_item,
        unclicked_items=sum(not share["clicks"] for share in shares),
        unclicked_by_luck=round(sum((1 - clicks / rows) ** share["rows"] for share in shares)),
        unclicked_ceiling=wilson_interval(0, rows_per_item)[1],
    )


@cache
def shipped_figures() -> Figures:
    return work_out(shipped_aggregate()["count"])
