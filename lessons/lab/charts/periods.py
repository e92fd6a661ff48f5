"""Figures over time: the measures, and the running difference."""

from collections.abc import Callable, Sequence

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
from lessons.lab.charts.plots import Plot, Series, Shape, plot_lines
from lessons.lab.labels import fixed, percent, rule_label, short, signed
from simulation.engine import MEASURES, Measure, Result

# More bands than this would hide each other.
MAX_BANDS = 3


def period_ticks(periods: int) -> list[int]:
    inner = (int(tick) for tick in round_ticks(0, periods) if 0.12 * periods < tick < 0.88 * periods)
    return sorted({1, periods, *inner} - {0})


def _plot_periods(
    result: Result, series: list[Series], write: Callable[[float], str], include: Sequence[float]
) -> Plot:
    settings = result["request"]
    plot = plot_lines(
        series if len(series) <= MAX_BANDS else [line._replace(low=(), high=()) for line in series],
        range(1, settings["periods"] + 1),
        x_title=_("Period"),
        x_ticks={period: str(period) for period in period_ticks(settings["periods"])},
        write=write,
        include=include,
    )
    if settings["shift"]:
        plot.add_marker(_("the shift"), settings["shift_period"])
    return plot


def _tabulate(series: list[Series], write: Callable[[float], str]) -> DataTable:
    def cell(line: Series, index: int) -> str:
        text = write(line.values[index])
        return f"{text} ({write(line.low[index])} … {write(line.high[index])})" if line.low else text

    rows = ([index + 1, *(cell(line, index) for line in series)] for index in range(len(series[0].values)))
    return DataTable([_("Period"), *(line.label for line in series)], rows)


def write_measure(measure: Measure, value: float) -> str:
    if measure.unit == "share":
        return percent(value, 2)
    return (
        fixed(value)
        if measure.name in ("unshown", "shifted_impressions") and value % 1 == 0
        else fixed(value, 4)
    )


def draw_measures(result: Result) -> list[Figure]:
    names = [name for name in MEASURES if name != "taste_focus" or result["request"]["taste_drift"]]
    return [figure for name in names for figure in draw_measure(result, name)]


def draw_measure(result: Result, name: str) -> list[Figure]:
    measure, outcomes = MEASURES[name], result["outcomes"]
    series = [
        Series(
            rule_label(rule),
            series_class(result, rule),
            outcomes[rule]["series"][name],
            **outcomes[rule].get("bands", {}).get(name, {}),
        )
        for rule in rules_of(result)
        if name in outcomes[rule]["series"]
    ]
    if not series:
        return []
    write = percent if measure.unit == "share" else short
    directions = {"higher": _("↑ higher is better"), "lower": _("↓ lower is better")}
    return [
        Figure(
            _(measure.label),
            _plot_periods(result, series, write, include=() if name == "per_viewer" else [0]),
            _tabulate(series, lambda value: write_measure(measure, value)),
            note=_(measure.description),
            badge=directions.get(measure.better or "", _("↕ neither is better")),
        )
    ]


def draw_running(result: Result) -> list[Figure]:
    baseline, *rivals = rules_of(result)
    if not rivals:
        return []
    comparison = result["comparison"]
    series = [
        Series(
            rule_label(rule),
            series_class(result, rule),
            comparison[rule]["running"],
            **comparison[rule].get("running_band", {}),
        )
        for rule in rivals
    ]
    plot = _plot_periods(result, series, lambda value: ("+" if value > 0 else "") + short(value), include=[0])
    plot.add_level(0)
    names = {"rule": rule_label(rivals[0]), "baseline": rule_label(baseline)}
    if len(rivals) == 1:
        title = _("%(rule)s's lead over %(baseline)s so far") % names
        _annotate_lead(plot, series[0], comparison[rivals[0]]["break_even"])
    else:
        title = _("Each rule's lead over %(baseline)s so far") % names
    note = _("Interactions per viewer, added up. Below the black line, %(baseline)s is ahead.") % names
    return [Figure(title, plot, _tabulate(series, signed), note)]


def _annotate_lead(plot: Plot, line: Series, break_even: int | None) -> None:
    periods = range(1, len(line.values) + 1)
    if not line.low:
        ground = plot.trace([periods[-1], 1], [0, 0])
        plot.shapes.insert(0, Shape(f"band {line.css}", f"M{plot.trace(periods, line.values)} {ground}Z"))
    plot.end_labels = [plot.end_labels[0]._replace(text=signed(line.values[-1], 2 if line.low else 4))]
    if break_even:
        # A rising line leaves room above it on the left, and below it on the right.
        place = "ends" if plot.x(break_even) > 50 else "starts below"
        plot.add_point(
            _("break-even: %s") % break_even, break_even, line.values[break_even - 1], line.css, place
        )


def period_axis(periods: int) -> list[Label]:
    """For drawings in which a period is a column, not a point."""
    x = Scale(0.5, periods + 0.5)
    return [Label(str(period), x=at(x(period))) for period in period_ticks(periods)]
