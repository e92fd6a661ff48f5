"""The Seats tab's card for each pair. The tab is refetched as students come, and few cards change."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from lessons.dashboard.seats.plan import SeatingPlan
from lessons.rooms.models import Pair, Seat


class _Line(NamedTuple):
    id: int
    name: str
    label: str  # a placeholder, such as {0}, or nothing
    has_left: bool
    is_guest: bool
    has_device: bool


def draw_cards(plan: SeatingPlan) -> SafeString:
    return SafeString("".join(_card(pair, seats) for pair, seats in plan.pairs if seats))


def _card(pair: Pair, seats: list[Seat]) -> SafeString:
    lines = tuple(
        _Line(s.pk, s.name, s.label and f"{{{n}}}", bool(s.left_at), bool(s.host_id), bool(s.token_digest))
        for n, s in enumerate(seats)
    )
    # Labels are filled in afterwards, so that no cache holds one once its room is deleted.
    blank = _card_without_labels(pair.number, pair.awaits_partner, pair.kept_solo, lines)
    return format_html(blank, *(seat.label for seat in seats))


@lru_cache(maxsize=2048)
def _card_without_labels(number: int, waiting: bool, solo: bool, lines: tuple[_Line, ...]) -> str:
    context = {"number": number, "waiting": waiting, "solo": solo, "students": lines}
    return render_to_string("dashboard/seats/card.html", context)
