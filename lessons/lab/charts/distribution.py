"""The distribution of an ensemble's paired differences, with single worlds placed in it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from lessons.lab.charts.figures import (
    DataTable,
    Figure,
    Label,
    Scale,
    at,
    round_ticks,
    rules_of,
    series_class,
)
from lessons.lab.charts.plots import Plot, Shape
from lessons.lab.labels import fixed, percent, rule_label, short, signed
from lessons.lab.route import Dot
from simulation.engine import Result

BEAD_STEP = 9


def draw_distribution(result: Result, dots: Sequence[Dot] = ()) -> list[Figure]:
    if result["kind"] != "ensemble":
        return []
    return [_draw_rule(result, rule, dots) for rule in rules_of(result)[1:]]


def _draw_rule(result: Result, rule: str, dots: Sequence[Dot]) -> Figure:
    baseline, comparison = rules_of(result)[0], result["comparison"][rule]
    edges, counts = comparison["histogram"]["edges"], comparison["histogram"]["counts"]
    heights = round_ticks(0, max(4, max(counts)))
    x, y = Scale(edges[0], edges[-1]), Scale(heights[-1], 0)
    names = {"rule": rule_label(rule), "baseline": rule_label(baseline)}
    ticks = [tick for tick in round_ticks(edges[0], edges[-1], 5) if edges[0] <= tick <= edges[-1]]
    plot = Plot(
        x,
        y,
        _("%(rule)s minus %(baseline)s, per viewer") % names,
        x_ticks=[Label(("+" if tick > 0 else "") + short(tick), x=at(x(tick))) for tick in ticks],
        y_ticks=[Label(short(height), y=at(y(height))) for height in heights],
    )
    bins = list(zip(pairwise(edges), counts, strict=True))
    for (low, high), count in bins:
        css = f"bar {series_class(result, rule if high > 0 else baseline)}"
        plot.shapes.append(Shape(css, f"M{at(x(low))},100V{at(y(count))}H{at(x(high))}V100z"))
    losses = result["worlds_done"] - comparison["wins"] - comparison["ties"]
    wins = _("%(rule)s wins %(share)s")
    lost = wins % {"rule": names["baseline"], "share": percent(losses / result["worlds_done"])}
    won = wins % {"rule": names["rule"], "share": percent(comparison["win_share"])}
    plot.sides = [
        Label(f"← {lost}", css=series_class(result, baseline)),
        Label(f"{won} →", css=series_class(result, rule)),
    ]
    plot.add_marker("", 0)
    _place_dots(plot, edges, dots)

    rows = [[f"{signed(low, 2)} … {signed(high, 2)}", fixed(count)] for (low, high), count in bins]
    rows += [[signed(dot.difference), dot.label] for dot in dots]
    low, high = comparison["win_interval"]
    note = _("Bars count worlds. %(rule)s wins %(share)s of them (95%% confidence: %(low)s to %(high)s).") % {
        **names,
        "share": percent(comparison["win_share"], 1),
        "low": percent(low, 1),
        "high": percent(high, 1),
    }
    title = _("%(rule)s against %(baseline)s, world by world") % names
    return Figure(title, plot, DataTable([_("Difference"), _("Worlds")], rows), note)


def _place_dots(plot: Plot, edges: list[float], dots: Sequence[Dot]) -> None:
    """One world gets a pin with its name. A class's worlds are numbered beads, stacked on their bars."""
    if len(dots) == 1:
        (dot,) = dots
        plot.shapes.append(Shape("pin", f"M{at(plot.x(dot.difference))},100V0"))
        plot.add_point(f"{dot.label}: {signed(dot.difference, 2)}", dot.difference, plot.y.start, "own")
        return
    bins = [bisect_left(edges, dot.difference, lo=1, hi=len(edges) - 1) for dot in dots]
    step = min(BEAD_STEP, 90 / max(Counter(bins).values(), default=1))
    stacked: Counter[int] = Counter()
    for dot, edge in zip(dots, bins, strict=True):
        x, y = plot.x((edges[edge - 1] + edges[edge]) / 2), 95 - step * stacked[edge]
        plot.beads.append((Label(str(dot.number), at(x), at(y)), f"{dot.label}: {signed(dot.difference, 2)}"))
        stacked[edge] += 1
