"""Signed lists of channels: the stream checks a signature instead of asking the database."""

import time
from dataclasses import dataclass
from datetime import timedelta

from django.core import signing
from django.http import HttpRequest

from lessons.rooms.live.channels import class_channel, pair_channel, seat_channel, teachers_channel
from lessons.rooms.models import Room, Seat

LIFETIME = timedelta(hours=12)
_SALT = "live ticket"


@dataclass(frozen=True)
class Subscription:
    """The `live` of a template."""

    channels: list[str]
    seat_id: int | None
    since: float

    @property
    def ticket(self) -> str:
        return signing.dumps([self.channels, self.seat_id], salt=_SALT)


def read_ticket(ticket: str, since: float) -> Subscription:
    channels, seat_id = signing.loads(ticket, salt=_SALT, max_age=LIFETIME)
    return Subscription(channels, seat_id, since)


def student_subscription(request: HttpRequest, seat: Seat | None) -> Subscription | None:
    if not seat or not seat.room_id:
        return None
    shared = [] if seat.removed else [pair_channel(seat.pair_id), class_channel(seat.room_id)]
    return Subscription([seat_channel(seat.pk), *shared], seat.pk, _started_at(request))


def teacher_subscription(request: HttpRequest, room: Room) -> Subscription:
    return Subscription([teachers_channel(room.pk)], None, _started_at(request))


def _started_at(request: HttpRequest) -> float:
    return request.META.get("feedloop.started_at") or time.time()
