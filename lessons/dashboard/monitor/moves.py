"""Phones read from their stored text, so that one which has not moved is not decoded again."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from django.db.models import Case, OuterRef, QuerySet, Subquery, TextField, When
from django.db.models.functions import Cast

from lessons.base.prepared import Prepared
from lessons.feeds.models import FeedSession
from lessons.feeds.tracks import Track, track_from_record
from lessons.rooms.models import Pair, Room
from lessons.rulebook.phones import LEFT, RIGHT


class LatestMove(NamedTuple):
    phone: str
    type: str
    card: str | None
    offer: str  # the cards that the move led to
    at: datetime


def stored_text(side: str) -> Cast:
    return Cast(side, TextField())


@lru_cache(maxsize=2048)
def decode_track(text: str) -> Track:
    return track_from_record(orjson.loads(text))


@Prepared
def _moved_phones(room_id: UUID) -> QuerySet[FeedSession, tuple[int, Any, str]]:
    moved = FeedSession.objects.filter(pair=OuterRef("pk"), moved_at__isnull=False).order_by("-moved_at")
    newest = Pair.objects.filter(room=room_id).values_list(Subquery(moved.values("pk")[:1]))
    phone = Case(When(last_side=LEFT, then=stored_text(LEFT)), default=stored_text(RIGHT))
    return FeedSession.objects.filter(pk__in=newest).values_list("pair", "moved_at", phone)


def read_latest_moves(room: Room) -> dict[int, LatestMove]:
    """By pair, whichever step it was made in."""
    moves = {}
    for pair_id, at, text in _moved_phones(room.pk):
        track = decode_track(text)
        if track.last:
            move = track.last.move
            moves[pair_id] = LatestMove(move.side, move.type, move.card, track.phone.offer.cards, at)
    return moves
