"""`{% load room_frame %}`: what the tabs and the projector share."""

from datetime import timedelta
from functools import lru_cache
from uuid import UUID

from django import template
from django.urls import reverse
from django.utils import timezone

from lessons.dashboard.models import desk_of
from lessons.dashboard.projector.services import CLASS_SLIDES
from lessons.rooms.models import Room

register = template.Library()

NOTE_CODE_EVERY = timedelta(minutes=30)
LINKED = (
    *("room", "questions", "sentences", "seats", "setup", "afterwards"),
    *("pace", "pause", "projector", "slide", "code_shown", "demo_round", "archive"),
)


@register.simple_tag
@lru_cache(maxsize=1024)
def room_links(room_id: UUID) -> dict[str, str]:
    """Cached, because reversing a dozen routes would be a tenth of a live page's time."""
    return {name: reverse(f"dashboard:{name}", args=[room_id]) for name in LINKED}


@register.inclusion_tag("dashboard/errands.html", takes_context=True)
def errands(context: template.Context, room: Room) -> dict[str, object]:
    """Forms that an open page sends by itself, so that fetching it again never writes."""
    under_way = not room.archived_at
    return {
        "links": room_links(room.pk),
        "plays_demo": under_way and desk_of(room).is_demo and not room.paused,
        "notes_code": under_way and room.code_shown_at < timezone.now() - NOTE_CODE_EVERY,
        "csrf_token": context["csrf_token"],
    }


@register.inclusion_tag("dashboard/slide_switch.html", takes_context=True)
def slide_switch(context: template.Context, room: Room) -> dict[str, object]:
    shown = desk_of(room).slide
    return {
        "links": room_links(room.pk),
        "room": room,
        "slides": CLASS_SLIDES,
        "shown": shown,
        "csrf_token": context["csrf_token"],
    }
