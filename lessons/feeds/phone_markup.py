"""One phone as HTML: the answer to every tap, and what the partner's screen is sent.

It holds nothing about who is looking. Each part depends on a few values that recur all through a class,
so the parts are rendered once and cached; the site's language is fixed for the life of the process.
"""

from fractions import Fraction
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from lessons.feeds.setups import Setup
from lessons.feeds.tracks import Track
from lessons.rulebook.analysis import Cause, find_causes
from lessons.rulebook.offers import make_offer
from lessons.rulebook.phones import SKIP, WATCH

FRAME = (
    '<div class="phone" id="phone-{slug}-{side}" data-revision="{revision}" '
    'data-watched-slot="{watched_slot}">'
    '<input type="hidden" name="revision" value="{revision}">{top}{counters}'
    '<ol class="offer">{slots}</ol>{means}{rule}{cause}</div>'
)


@lru_cache(maxsize=30_000)
def _part(name: str, /, **values: object) -> SafeString:
    return mark_safe(" ".join(render_to_string(f"feeds/phone/{name}.html", values).split()))


def render_phone(setup: Setup, side: str, track: Track) -> SafeString:
    phone, controls, offer = track.phone, setup.controls[side], track.phone.offer
    place = {"setup": setup, "side": side, "controls": controls}
    slots = [
        _part(
            "slot",
            **place,
            slot=number,
            card=scored.card,
            match=Fraction(scored.total, scored.scale),
            may_watch=controls.may_answer(phone, WATCH, scored.card),
            may_skip=controls.may_answer(phone, SKIP, scored.card),
        )
        for number, scored in enumerate(offer.placed, 1)
    ]
    just_watched = track.last and track.last.move.type == WATCH
    return format_html(
        FRAME,
        slug=setup.slug,
        side=side,
        revision=track.revision,
        watched_slot=phone.answers[-1].slot + 1 if just_watched else "",
        top=_part("top", **place, may_undo=bool(track.undoable)),
        counters=_part("counters", points=phone.points),
        slots=mark_safe("".join(slots)) or _part("empty"),
        means=_part("means", match=offer.mean_match, overlap=offer.mean_overlap),
        rule=_part("rule", **place, rule=phone.rule),
        cause=_cause(setup, side, track),
    )


def _cause(setup: Setup, side: str, track: Track) -> SafeString:
    if not track.last:
        return _part("cause", setup=setup, side=side)
    move, before = track.last
    cards = track.phone.offer.cards
    causes: tuple[Cause, ...] = find_causes(before, track.phone.inputs) if setup.explains else ()
    changed = make_offer(*before).cards != cards
    return _part(
        "cause",
        setup=setup,
        side=side,
        type=move.type,
        card=move.card,
        cards=cards,
        causes=causes,
        only_together=bool(causes) and changed and not any(cause.mattered for cause in causes),
    )
