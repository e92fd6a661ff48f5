"""Names and numbers as the lab's pages write them."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from lessons.lab.presets import find_preset
from simulation.engine import KNOBS, RULES, Request, catalogue


def rule_label(name: str) -> str:
    return _(RULES[name].label)


def item_labels(items: int) -> list[str]:
    return [item.label.render(_) for item in catalogue(items)]


def fixed(value: float, places: int = 0) -> str:
    digits = f"{round(value, places) + 0:.{places}f}"
    return number_format(digits, use_l10n=True, force_grouping=True).replace("-", "−")


def short(value: float) -> str:
    """With only the decimals that it needs."""
    return fixed(value, len(f"{value:.9f}".rstrip("0").partition(".")[2]))


def signed(value: float, places: int = 4) -> str:
    return ("+" if round(value, places) > 0 else "") + fixed(value, places)


def percent(share: float, places: int = 0) -> str:
    """Rounding never turns "rarely" into "never", or "nearly always" into "always"."""
    while 0 < share < 1 and round(100 * share, places) in (0, 100):
        places += 1
    return _("%(number)s%%") % {"number": fixed(100 * share, places)}


def describe_run(request: Request) -> str:
    if preset := find_preset(request):
        return str(preset.title)
    if request.sweep:
        return _("A sweep: %s") % " × ".join(_(KNOBS[axis.knob].label) for axis in request.sweep)
    if request.worlds > 1:
        return _("%s worlds") % fixed(request.worlds)
    return _("The world of seed %s") % request.seed


def describe_settings(request: Request) -> list[tuple[str, str]]:
    """The size of the run, and every knob that differs from the reference world."""
    swept = {axis.knob: ", ".join(map(short, axis.values)) for axis in request.sweep}
    return [
        (_(knob.label), swept.get(name) or _describe_value(name, request.knobs[name]))
        for name, knob in KNOBS.items()
        if name in ("seed", "worlds", "viewers", "items", "periods", *swept)
        or request.knobs[name] != knob.default
    ]


def _describe_value(name: str, value: float) -> str:
    if isinstance(value, bool):
        return _("On") if value else _("Off")
    return str(value) if name == "seed" else short(value)


def verdict_label(verdict: str) -> str:
    return {"ahead": _("clearly ahead"), "behind": _("clearly behind"), "unclear": _("no clear difference")}[
        verdict
    ]
