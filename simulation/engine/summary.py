"""A result in plain sentences. Each is chosen and filled in from the run's own numbers."""

import math
from collections.abc import Iterator
from typing import Any

from simulation.engine.messages import Message, gettext_noop
from simulation.engine.rules import KNOBS, RULES
from simulation.engine.scenario import GROUPS, catalogue

Result = dict[str, Any]

STALE_GAP = 0.1  # An estimate this far below the truth is worth a sentence.

WORLD_VERDICTS = {
    "ahead": gettext_noop(
        "In this world %(rule)s finished ahead of %(baseline)s by %(size)s interactions per viewer."
    ),
    "behind": gettext_noop(
        "In this world %(rule)s finished behind %(baseline)s by %(size)s interactions per viewer."
    ),
    "unclear": gettext_noop(
        "In this world there is no clear difference between %(rule)s and %(baseline)s: "
        "luck alone could give a gap of %(size)s interactions per viewer."
    ),
}
ENSEMBLE_VERDICTS = {
    "ahead": gettext_noop(
        "On average %(rule)s finished ahead of %(baseline)s by %(size)s interactions per viewer."
    ),
    "behind": gettext_noop(
        "On average %(rule)s finished behind %(baseline)s by %(size)s interactions per viewer."
    ),
    "unclear": gettext_noop(
        "On average there is no clear difference between %(rule)s and %(baseline)s: "
        "with this many worlds, luck alone could give a gap of %(size)s interactions per viewer."
    ),
}


def summarize(result: Result) -> list[Message]:
    """The sentences, most important first."""
    summarizers = {"world": _summarize_world, "ensemble": _summarize_ensemble, "sweep": _summarize_sweep}
    sentences = list(summarizers[result["kind"]](result))
    if result["worlds_done"] < result["worlds_total"]:
        template = gettext_noop(
            "Worlds finished so far: %(done)s of %(total)s. These figures may still change."
        )
        sentences.insert(
            0, Message(template, done=f"{result['worlds_done']:,}", total=f"{result['worlds_total']:,}")
        )
    return sentences


def _summarize_world(result: Result) -> Iterator[Message]:
    for rule, names in _pairs(result):
        comparison = result["comparison"][rule]
        yield Message(WORLD_VERDICTS[comparison["verdict"]], size=_size(comparison["difference"]), **names)
        yield _tell_break_even(comparison, names)
    yield from _tell_outcomes(result)
    for rule in result["request"]["policies"]:
        yield from _tell_stalest_belief(result, rule)
    yield Message(gettext_noop("One world is an anecdote. Run many worlds before you draw a conclusion."))


def _summarize_ensemble(result: Result) -> Iterator[Message]:
    for rule, names in _pairs(result):
        comparison = result["comparison"][rule]
        low, high = comparison["win_interval"]
        yield Message(
            gettext_noop(
                "%(rule)s beat %(baseline)s in %(wins)s of %(worlds)s worlds, or %(share)s "
                "(the true share is probably between %(low)s and %(high)s)."
            ),
            wins=f"{comparison['wins']:,}",
            worlds=f"{result['worlds_done']:,}",
            share=_percent(comparison["win_share"]),
            low=_percent(low),
            high=_percent(high),
            **names,
        )
        yield Message(
            ENSEMBLE_VERDICTS[comparison["verdict"]], size=_size(comparison["mean_difference"]), **names
        )
    yield from _tell_outcomes(result)


def _summarize_sweep(result: Result) -> Iterator[Message]:
    cells = [cell for cell in result["cells"] if cell["worlds"]]
    for rule, names in _pairs(result):
        verdicts = [cell["comparison"][rule]["verdict"] for cell in cells]
        if set(verdicts) == {"unclear"}:
            template = gettext_noop(
                "There is no clear difference between %(rule)s and %(baseline)s at any setting."
            )
            yield Message(template, **names)
            continue
        yield Message(
            gettext_noop(
                "%(rule)s was on average ahead of %(baseline)s at %(ahead)s of the %(settings)s settings "
                "and behind at %(behind)s, with no clear difference at %(unclear)s."
            ),
            settings=len(cells),
            **{verdict: verdicts.count(verdict) for verdict in ENSEMBLE_VERDICTS},
            **names,
        )
        shares = [cell["comparison"][rule]["win_share"] for cell in cells]
        if min(shares) < max(shares):
            yield Message(
                gettext_noop(
                    "%(rule)s won most often with %(best)s (%(most)s of worlds) "
                    "and least often with %(worst)s (%(least)s)."
                ),
                best=_name_cell(result, cells[shares.index(max(shares))]),
                most=_percent(max(shares)),
                worst=_name_cell(result, cells[shares.index(min(shares))]),
                least=_percent(min(shares)),
                **names,
            )


def _tell_break_even(comparison: Result, names: dict[str, Message]) -> Message:
    if comparison["break_even"] is None:
        template = gettext_noop("%(rule)s was never in the lead.")
    elif comparison["lead_lost"] is None:
        template = gettext_noop("%(rule)s broke even in period %(gained)s and kept the lead.")
    elif comparison["difference"] > 0:
        template = gettext_noop(
            "%(rule)s broke even in period %(gained)s, lost the lead in period %(lost)s and later won it "
            "back."
        )
    else:
        template = gettext_noop(
            "%(rule)s broke even in period %(gained)s, but lost the lead again in period %(lost)s."
        )
    return Message(template, gained=comparison["break_even"], lost=comparison["lead_lost"], **names)


def _tell_outcomes(result: Result) -> Iterator[Message]:
    request = result["request"]
    if result["kind"] == "world":
        template = gettext_noop(
            "%(rule)s locked out %(locked)s of %(items)s videos: that many were not shown in the second half."
        )
    else:
        template = gettext_noop("On average %(rule)s locked out %(locked)s of %(items)s videos.")
    for rule in request["policies"]:
        outcome = result["outcomes"][rule]
        yield Message(
            template, rule=_name(rule), locked=f"{round(outcome['locked_out'], 2):g}", items=request["items"]
        )
        if request["taste_drift"]:
            focus = outcome["series"]["taste_focus"]
            yield Message(
                gettext_noop(
                    "Under %(rule)s the favourite topic went from %(first)s to %(last)s of a viewer's taste."
                ),
                rule=_name(rule),
                first=_percent(focus[0]),
                last=_percent(focus[-1]),
            )


def _tell_stalest_belief(result: Result, rule: str) -> Iterator[Message]:
    """The most underrated item among those that a group was not shown in the last period."""
    request, beliefs = result["request"], result["outcomes"][rule]["beliefs"]
    gaps = [
        (truth - belief["estimate"][item], group, item)
        for group, belief in beliefs.items()
        for item, truth in enumerate(belief["truth"])
        if belief["last_shown"][item] < request["periods"]
    ]
    if gaps and max(gaps)[0] >= STALE_GAP:
        _, group, item = max(gaps)
        yield Message(
            gettext_noop(
                "The log of %(rule)s gives “%(item)s” a chance of %(estimate)s in the group “%(group)s”. "
                "The true "
                "chance is %(truth)s, but that group is not being shown it, so the log does not find out."
            ),
            rule=_name(rule),
            item=catalogue(request["items"])[item].label,
            group=Message(GROUPS[group]),
            estimate=_percent(beliefs[group]["estimate"][item]),
            truth=_percent(beliefs[group]["truth"][item]),
        )


def _pairs(result: Result) -> list[tuple[str, dict[str, Message]]]:
    baseline, *others = result["request"]["policies"]
    return [(rule, {"rule": _name(rule), "baseline": _name(baseline)}) for rule in others]


def _name(rule: str) -> Message:
    return Message(RULES[rule].label)


def _name_cell(result: Result, cell: Result) -> Message:
    first, *second = (
        Message(
            gettext_noop("%(knob)s at %(value)s"),
            knob=Message(KNOBS[name].label),
            value=f"{cell['knobs'][name]:g}",
        )
        for name in (axis["knob"] for axis in result["axes"])
    )
    return (
        Message(gettext_noop("%(first)s and %(second)s"), first=first, second=second[0]) if second else first
    )


def _size(difference: float) -> str:
    return f"{round(abs(difference), 3):g}"


def _percent(share: float) -> str:
    """Whole percents, except where that would turn "rarely" into "never" or "nearly always" into "always"."""
    distance = min(share, 1 - share)
    places = max(0, -math.floor(math.log10(distance * 100))) if distance else 0
    return f"{share:.{min(places, 3)}%}"
