"""One world, period by period. The page shows period 1 and carries the others for player.js."""

import json
from typing import Any

from django.utils.translation import gettext as _

from lessons.lab.charts.figures import Scale, at, rules_of, series_class
from lessons.lab.charts.heat import impressions_of
from lessons.lab.charts.measures import measure_label
from lessons.lab.labels import fixed, item_labels, rule_label
from simulation.engine import Numerals, Result


def draw_player(result: Result, numerals: Numerals) -> dict[str, Any]:
    settings = result["request"]
    names, shifted = item_labels(settings["items"]), settings["shift_item"] if settings["shift"] else None
    shelves = [_draw_shelf(result, rule, names, numerals) for rule in rules_of(result)]
    peak = max(max(counts) for shelf in shelves for counts in shelf["impressions"])
    context = {"settings": settings, "shelves": shelves, "peak": peak, "peak_label": fixed(peak)}
    if shifted is not None:
        x = Scale(-0.5, settings["items"] - 0.5)(shifted)
        context |= {"shifted": names[shifted], "shifted_x": at(x)}
    return context


def _draw_shelf(result: Result, rule: str, names: list[str], numerals: Numerals) -> dict[str, Any]:
    series, impressions = result["outcomes"][rule]["series"], impressions_of(result, rule)
    readouts = {
        measure_label("per_viewer", numerals): [numerals.amount(value) for value in series["per_viewer"]],
        _("Videos not shown"): [fixed(value) for value in series["unshown"]],
    }
    if "shifted_impressions" in series:
        readouts[_("Viewers shown ★")] = [fixed(value) for value in series["shifted_impressions"]]
    if comparison := result["comparison"].get(rule):
        readouts[_("Lead so far")] = [numerals.lead(value) for value in comparison["running"]]
    return {
        "label": rule_label(rule),
        "css": series_class(result, rule),
        "impressions": impressions,
        "frames": json.dumps(impressions, separators=(",", ":")),
        "bars": list(zip(names, impressions[0], strict=True)),
        "readouts": [(label, values[0], json.dumps(values)) for label, values in readouts.items()],
    }
