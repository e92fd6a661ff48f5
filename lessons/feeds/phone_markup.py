"""One phone as HTML: the answer to every tap, and what the partner's screen is sent.

Rendering a template takes longer than all the rest of a tap. So each part is rendered once for each of its
few layouts, with `{blanks}` where its figures go, and a tap only fills those in. Nothing here depends on who
is looking, and the site's language is fixed for the life of the process.
"""

from fractions import Fraction
from functools import cache, lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from lessons.base.templatetags.design import number
from lessons.feeds.setups import Setup
from lessons.feeds.tracks import Track
from lessons.rulebook.analysis import find_causes
from lessons.rulebook.offers import make_offer
from lessons.rulebook.phones import SKIP, WATCH


@cache
def _part(name: str, /, **layout: object) -> str:
    return " ".join(render_to_string(f"feeds/phone/{name}.html", layout).split())


@lru_cache(maxsize=8192)
def _ratio(numerator: int, denominator: int) -> str:
    return number(Fraction(numerator, denominator))


def _mean(value: Fraction | None) -> str:
    return number(None) if value is None else _ratio(value.numerator, value.denominator)


def render_phone(setup: Setup, side: str, track: Track) -> SafeString:
    """Every blank is filled with a number, card letters or another part: never with a user's text."""
    phone, controls, offer = track.phone, setup.controls[side], track.phone.offer
    slots = (
        _part(
            "slot",
            setup=setup,
            card=scored.card,
            may_watch=controls.may_answer(phone, WATCH, scored.card),
            may_skip=controls.may_answer(phone, SKIP, scored.card),
        ).format(side=side, slot=slot, match=_ratio(scored.total, scored.scale))
        for slot, scored in enumerate(offer.placed, 1)
    )
    just_watched = track.last and track.last.move.type == WATCH
    frame = _part("frame", setup=setup, side=side, controls=controls, may_undo=bool(track.undoable))
    return mark_safe(
        frame.format(
            *phone.points,
            revision=track.revision,
            watched_slot=phone.answers[-1].slot + 1 if just_watched else "",
            slots="".join(slots) or _part("empty"),
            mean_match=_mean(offer.mean_match),
            mean_overlap=_mean(offer.mean_overlap),
            rule=_part("rule", controls=controls, rule=phone.rule).format(side=side),
            last_move=_last_move(side, track),
        )
    )


def _last_move(side: str, track: Track) -> str:
    if not track.last:
        return ""
    move, before = track.last
    cards = track.phone.offer.cards
    causes = find_causes(before, track.phone.inputs)
    lines = (
        _part("cause", factor=factor, mattered=mattered, answered=bool(move.card)).format(
            card=move.card, without=" ".join(without) or "–"
        )
        for factor, without, mattered in causes
    )
    unexplained = bool(causes) and not any(cause.mattered for cause in causes)
    layout = _part(
        "last_move",
        side=side,
        type=move.type,
        has_offer=bool(cards),
        only_together=unexplained and make_offer(*before).cards != cards,
    )
    return layout.format(card=move.card, cards=", ".join(cards), causes="".join(lines))
