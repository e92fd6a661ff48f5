"""Joining a room: a seat, a partner, and the pair's free-play session."""

from typing import NamedTuple

from django.db import transaction

from lessons.feeds.models import FeedSession
from lessons.feeds.services import open_session
from lessons.feeds.setups import FREE_PLAY
from lessons.rooms.models import Room
from lessons.rooms.seating import Seating, take_seat


class Arrival(NamedTuple):
    seating: Seating
    session: FeedSession


@transaction.atomic
def join_room(*, room: Room, key: str | None = None) -> Arrival:
    seating = take_seat(room=room, key=key)
    return Arrival(seating, open_session(pair=seating.seat.pair, setup=FREE_PLAY))
