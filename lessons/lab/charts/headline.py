"""The few numbers and sentences to read first."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from lessons.lab.charts.figures import DataTable, rules_of, series_class
from lessons.lab.labels import fixed, percent, rule_label, short, signed, verdict_label
from simulation.engine import Result, summarize

OPEN_SENTENCES = 4


class Tile(NamedTuple):
    label: str
    value: str
    remark: str
    css: str = ""


def draw_summary(result: Result) -> dict[str, list[str]]:
    """One world's last sentence warns against concluding from it, so that one is never folded away."""
    sentences = [sentence.render(_) for sentence in summarize(result)]
    warning = [sentences.pop()] if result["kind"] == "world" else []
    cut = OPEN_SENTENCES if len(sentences) > OPEN_SENTENCES + 1 else len(sentences)
    return {"sentences": sentences[:cut] + warning, "folded": sentences[cut:]}


def draw_tiles(result: Result) -> list[Tile]:
    """Only a duel of two rules can be told in three numbers."""
    if result["kind"] == "sweep" or len(rules_of(result)) != 2:
        return []
    baseline, rule = rules_of(result)
    comparison, css = result["comparison"][rule], series_class(result, rule)
    names = {"rule": rule_label(rule), "baseline": rule_label(baseline)}
    locked = [short(round(result["outcomes"][name]["locked_out"], 1)) for name in (baseline, rule)]
    lockout = Tile(_("Videos locked out"), " : ".join(locked), "{baseline} : {rule}".format(**names))
    verdict = verdict_label(comparison["verdict"])
    if result["kind"] == "ensemble":
        low, high = map(percent, comparison["win_interval"])
        interval = _("of worlds; 95%% confidence: %(low)s to %(high)s") % {"low": low, "high": high}
        return [
            Tile(
                _("%(rule)s beats %(baseline)s in") % names, percent(comparison["win_share"]), interval, css
            ),
            Tile(_("Mean lead per viewer"), signed(comparison["mean_difference"], 2), verdict, css),
            lockout,
        ]
    if not comparison["break_even"]:
        break_even = Tile(_("Break-even"), _("never"), _("%(rule)s did not take the lead") % names)
    else:
        lost = comparison["lead_lost"]
        remark = _("the lead was lost in period %s") % lost if lost else _("and the lead was kept")
        break_even = Tile(_("Break-even"), _("period %s") % comparison["break_even"], remark)
    title = _("%(rule)s minus %(baseline)s, per viewer") % names
    return [Tile(title, signed(comparison["difference"]), verdict, css), break_even, lockout]


def tabulate_totals(result: Result) -> DataTable | None:
    if result["kind"] == "sweep":
        return None
    rows = [_describe_rule(result, rule) for rule in rules_of(result)]
    return DataTable(list(rows[-1]), ([row.get(column, "–") for column in rows[-1]] for row in rows))


def _describe_rule(result: Result, rule: str) -> dict[str, str]:
    outcome, comparison = result["outcomes"][rule], result["comparison"].get(rule)
    row = {
        _("Rule"): rule_label(rule),
        _("Interactions per viewer"): fixed(outcome["per_viewer"], 4),
        _("Regret"): fixed(outcome["regret"], 2),
        _("Locked out"): short(round(outcome["locked_out"], 2)),
    }
    if not comparison:
        return row
    if result["request"]["shift"]:
        row[_("Lead before the shift")] = signed(comparison["before_shift"])
        row[_("From the shift on")] = signed(comparison["from_shift"])
    row[_("Lead in all")] = signed(comparison["running"][-1])
    if result["kind"] == "world":
        row[_("Break-even period")] = str(comparison["break_even"] or _("never"))
    else:
        low, high = map(percent, comparison["win_interval"])
        row[_("Wins (95% confidence)")] = f"{percent(comparison['win_share'])} ({low} … {high})"
    return row | {_("Verdict"): verdict_label(comparison["verdict"])}
