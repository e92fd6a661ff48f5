"""A sweep's win shares: a line over one knob, or a map over two."""

from bisect import bisect
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import ClassVar, NamedTuple

from django.utils.translation import gettext as _

from lessons.lab.charts.figures import DataTable, Figure, rules_of, series_class
from lessons.lab.charts.plots import Series, plot_lines
from lessons.lab.labels import fixed, percent, rule_label, short, signed, verdict_label
from simulation.engine import KNOBS, Result

MAX_AXIS_LABELS = 8
# The edges between the map's colours, from "nearly always loses" to "nearly always wins".
WIN_SHADES = (0.1, 0.25, 0.45, 0.55, 0.75, 0.9)


class Square(NamedTuple):
    share: str
    lead: str
    css: str


@dataclass
class WinMap:
    template: ClassVar = "lab/charts/map.html"

    row_title: str
    column_title: str
    columns: list[str]
    rows: list[tuple[str, list[Square]]]


def draw_sweep(result: Result) -> list[Figure]:
    baseline, *rivals = rules_of(result)
    if len(result["axes"]) == 1:
        return [_draw_line(result, rivals)]
    title = _("Share of worlds in which %(rule)s beats %(baseline)s")
    return [
        Figure(
            title % {"rule": rule_label(rule), "baseline": rule_label(baseline)},
            _draw_map(result, rule),
            _tabulate(result, [rule]),
            note=_(
                "Orange: it wins in most worlds. Purple: it loses in most. The small number is its mean lead."
            ),
        )
        for rule in rivals
    ]


def _draw_line(result: Result, rivals: list[str]) -> Figure:
    (axis,) = result["axes"]
    cells = list(takewhile(lambda cell: cell["worlds"], result["cells"]))
    series = [
        Series(
            rule_label(rule),
            series_class(result, rule),
            [cell["comparison"][rule]["win_share"] for cell in cells],
            *([cell["comparison"][rule]["win_interval"][side] for cell in cells] for side in (0, 1)),
        )
        for rule in rivals
    ]
    labelled = list(enumerate(axis["values"]))[:: -(-len(axis["values"]) // MAX_AXIS_LABELS)]
    plot = plot_lines(
        series,
        range(len(axis["values"])),
        x_title=_(KNOBS[axis["knob"]].label),
        x_ticks={place: short(value) for place, value in labelled},
        write=percent,
        include=[0, 1],
    )
    plot.add_level(0.5)
    for line in series:
        for place, share in enumerate(line.values):
            named = len(series) == 1 and place in dict(labelled)
            plot.add_point(percent(share) if named else "", place, share, line.css)
    title = _("Share of worlds won against %s") % rule_label(rules_of(result)[0])
    note = _("Above the black line a rule wins more often than not. The band is the 95% confidence interval.")
    return Figure(title, plot, _tabulate(result, rivals), note)


def _draw_map(result: Result, rule: str) -> WinMap:
    down, across = result["axes"]

    def square(cell: Result) -> Square:
        if not (comparison := cell["comparison"].get(rule)):
            return Square("…", "", "")
        share = comparison["win_share"]
        return Square(
            percent(share), signed(comparison["mean_difference"], 1), f"win-{bisect(WIN_SHADES, share)}"
        )

    squares = map(square, result["cells"])
    return WinMap(
        _(KNOBS[down["knob"]].label),
        _(KNOBS[across["knob"]].label),
        [short(value) for value in across["values"]],
        [(short(value), list(islice(squares, len(across["values"])))) for value in down["values"]],
    )


def _tabulate(result: Result, rules: list[str]) -> DataTable:
    knobs = [axis["knob"] for axis in result["axes"]]
    columns = [_("Rule"), _("Worlds"), _("Wins"), _("95% confidence"), _("Mean lead"), _("On average")]
    rows = (
        [
            *(short(cell["knobs"][knob]) for knob in knobs),
            rule_label(rule),
            fixed(cell["worlds"]),
            percent(comparison["win_share"], 1),
            " … ".join(percent(share, 1) for share in comparison["win_interval"]),
            signed(comparison["mean_difference"]),
            verdict_label(comparison["verdict"]),
        ]
        for cell in result["cells"]
        for rule in rules
        if (comparison := cell["comparison"].get(rule))
    )
    return DataTable([*(_(KNOBS[knob].label) for knob in knobs), *columns], rows)
