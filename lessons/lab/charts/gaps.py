"""Figures in which each row is a gap between two numbers: belief and truth, guess and outcome, two rules."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from django.utils.translation import gettext as _

from lessons.lab.charts.figures import DataTable, Figure, Scale, at, rules_of, series_class
from lessons.lab.charts.periods import write_measure
from lessons.lab.labels import fixed, item_labels, percent, rule_label, short, signed
from simulation.engine import GROUPS, MEASURES, Result
from simulation.engine.summary import STALE_GAP

MAX_BELIEF_ROWS = 24


class Gap(NamedTuple):
    label: str
    start: float
    end: float
    text: str
    css: str
    remark: str = ""


@dataclass
class Gaps:
    """A ring at each row's start and a dot at its end; or, with no names for those, a bar from zero."""

    template: ClassVar = "lab/charts/gaps.html"

    gaps: list[Gap]
    scale: Scale
    start_name: str = ""
    end_name: str = ""

    @property
    def rows(self) -> list[tuple[Gap, str, str]]:
        return [(gap, at(self.scale(gap.start)), at(self.scale(gap.end))) for gap in self.gaps]


class Tab(NamedTuple):
    label: str
    figures: list[Figure]
    chosen: bool


def _groups_of(result: Result) -> list[str]:
    return [group for group in GROUPS if group in result["outcomes"][rules_of(result)[0]]["groups"]]


def draw_beliefs(result: Result) -> list[Tab]:
    """One tab a group. The one in which the baseline most underrates a video is open."""
    if result["kind"] != "world":
        return []
    beliefs, groups = result["outcomes"][rules_of(result)[0]]["beliefs"], _groups_of(result)
    stalest = max(groups, key=lambda group: max(_errors(beliefs[group])))
    return [
        Tab(
            _(GROUPS[group]),
            [_draw_belief(result, rule, group) for rule in rules_of(result)],
            group == stalest,
        )
        for group in groups
    ]


def _errors(belief: Result) -> list[float]:
    return [truth - estimate for truth, estimate in zip(belief["truth"], belief["estimate"], strict=True)]


def _draw_belief(result: Result, rule: str, group: str) -> Figure:
    settings, belief = result["request"], result["outcomes"][rule]["beliefs"][group]
    names, errors = item_labels(settings["items"]), _errors(belief)
    items = sorted(sorted(range(len(names)), key=lambda item: -abs(errors[item]))[:MAX_BELIEF_ROWS])

    def gap(item: int) -> Gap:
        estimate, truth, last = (belief[name][item] for name in ("estimate", "truth", "last_shown"))
        stale = abs(errors[item]) >= STALE_GAP and last < settings["periods"]
        remark = _("stale: last shown in period %s") % last if last else _("stale: never shown")
        css = "stale" if stale else series_class(result, rule)
        text = f"{percent(estimate)} → {percent(truth)}"
        return Gap(names[item], estimate, truth, text, css, remark if stale else "")

    table = DataTable(
        [_("Video"), _("Believed"), _("True"), _("Impressions"), _("Last shown in period")],
        (
            [name, percent(estimate, 1), percent(truth, 1), fixed(impressions), last or "–"]
            for name, estimate, truth, impressions, last in zip(
                names,
                *(belief[key] for key in ("estimate", "truth", "impressions", "last_shown")),
                strict=True,
            )
        ),
    )
    title = _("%(rule)s, for the group “%(group)s”") % {"rule": rule_label(rule), "group": _(GROUPS[group])}
    note = _("The %s videos with the widest gaps.") % len(items) if len(items) < len(names) else ""
    return Figure(
        title, Gaps([gap(item) for item in items], Scale(0, 1), _("believed"), _("true")), table, note
    )


def draw_groups(result: Result) -> list[Figure]:
    baseline, *rivals = rules_of(result)
    groups, outcomes = _groups_of(result), result["outcomes"]
    values = {rule: result["comparison"][rule]["groups"] for rule in rivals} or {
        baseline: {group: outcomes[baseline]["groups"][group]["per_viewer"] for group in groups}
    }
    extent = [0, *(value for by_group in values.values() for value in by_group.values())]

    def draw(rule: str) -> Figure:
        gaps = [
            Gap(
                _(GROUPS[group]),
                0,
                value := values[rule][group],
                signed(value, 2) if rivals else fixed(value, 2),
                series_class(result, baseline if value < 0 else rule),
                _("viewers: %s") % fixed(outcomes[rule]["groups"][group]["viewers"]),
            )
            for group in groups
        ]
        names = {"rule": rule_label(rule), "baseline": rule_label(baseline)}
        return Figure(
            _("%(rule)s minus %(baseline)s") % names if rivals else names["rule"],
            Gaps(gaps, Scale(min(extent), max(extent))),
            _tabulate_groups(result, list(dict.fromkeys([baseline, rule]))),
            note=_("Interactions per viewer over the whole run."),
        )

    return [draw(rule) for rule in values]


def _tabulate_groups(result: Result, rules: list[str]) -> DataTable:
    outcomes, groups = result["outcomes"], _groups_of(result)
    measures = [
        measure for name, measure in MEASURES.items() if name in outcomes[rules[0]]["groups"][groups[0]]
    ]

    def row(group: str, rule: str) -> list[str]:
        values = outcomes[rule]["groups"][group]
        cells = [write_measure(measure, values[measure.name]) for measure in measures]
        return [f"{_(GROUPS[group])}, {rule_label(rule)}", *cells, short(round(values["locked_out"], 2))]

    columns = [_("Group and rule"), *(_(measure.label) for measure in measures), _("Locked out")]
    return DataTable(columns, (row(group, rule) for group in groups for rule in rules))


def draw_offline(result: Result) -> list[Figure]:
    """One figure for each rule's log."""
    entries = result["offline"]
    highest = max((max(entry["guessed"], entry["actual"]) for entry in entries), default=0)

    def draw(log: str) -> Figure:
        own = [entry for entry in entries if entry["log"] == log]
        gaps = [
            Gap(
                rule_label(entry["rule"]),
                entry["guessed"],
                entry["actual"],
                f"{fixed(entry['guessed'], 2)} → {fixed(entry['actual'], 2)}",
                series_class(result, entry["rule"]),
                _("%s of its slate is not in the log") % percent(entry["unseen_share"]),
            )
            for entry in own
        ]
        table = DataTable(
            [_("Rule"), _("Guessed"), _("Really run"), _("Slate that the log never showed")],
            (
                [gap.label, fixed(gap.start, 4), fixed(gap.end, 4), percent(entry["unseen_share"], 1)]
                for gap, entry in zip(gaps, own, strict=True)
            ),
        )
        drawing = Gaps(gaps, Scale(0, highest), _("guessed"), _("really run"))
        title = _("Guessed from the log of %s") % rule_label(log)
        return Figure(title, drawing, table, note=_("Interactions per viewer and period."))

    return [draw(log) for log in rules_of(result) if entries]
