"""Taking a seat, and leaving it."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal
from lessons.base.throttle import Throttle
from lessons.base.tokens import digest
from lessons.rooms.codes import clean_code
from lessons.rooms.live.notices import notify_pair
from lessons.rooms.models import Pair, Room, Seat

TOKEN_PREFIX = "fls_"
MAX_SEATS = 500
CLASS_TIME = timedelta(hours=3)

wrong_codes = Throttle("wrong-codes", limit=30, seconds=60)
solo_starts = Throttle("solo-starts", limit=2000, seconds=3600)


class Seating(NamedTuple):
    seat: Seat
    token: str


def find_room(*, code: str, address: str) -> Room:
    """Counts a wrong code against the address.

    Past the limit, the address finds only rooms whose class is under way: one student's guessing
    shuts out no class in the building, and tells a guesser nothing about any other room.
    """
    throttled = wrong_codes.exceeded(address)
    room = Room.objects.filter(code=clean_code(code)).first()
    if room and (not throttled or room.code_shown_at > timezone.now() - CLASS_TIME):
        return room
    if throttled:
        message = _("That code did not work, and many wrong ones came from here. Check it, or wait a minute.")
        raise Refusal(message, status=429, code="throttled")
    wrong_codes.count(address)
    raise Refusal(_("No room has this code. Check it with your teacher."), status=404, code="unknown_code")


@transaction.atomic
def take_seat(*, room: Room, key: str | None = None) -> Seating:
    """Seat a student with whoever is waiting, and tell both. A repeated key gives the same seat."""
    key = key or secrets.token_urlsafe()
    # The lock keeps two arrivals from both taking the last seat or the same partner.
    room = Room.objects.select_for_update().get(pk=room.pk)
    if seat := room.seats.filter(join_key_digest=digest(key)).first():
        return Seating(seat, _token_for(seat, key))
    if room.locked or room.archived_at:
        raise Refusal(_("This room is closed to new students. Ask your teacher."), status=403, code="locked")
    if room.seats.seated().real().count() >= MAX_SEATS:
        raise Refusal(_("This room is full: it holds %s students.") % MAX_SEATS, status=409, code="full")

    if pair := room.pairs.filter(awaits_partner=True).order_by("number").first():
        pair.awaits_partner = False
        pair.save(update_fields=["awaits_partner"])
    else:
        room.pairs_made += 1
        pair = Pair.objects.create(room=room, number=room.pairs_made, awaits_partner=True)
    seat = Seat(room=room, pair=pair, name_number=room.names_given, join_key_digest=digest(key))
    token = _token_for(seat, key)
    seat.token_digest = digest(token)
    seat.save()
    room.names_given += 1
    room.save(update_fields=["names_given", "pairs_made"])
    notify_pair(pair, "seats")
    return Seating(seat, token)


def _token_for(seat: Seat, key: str) -> str:
    # Derived, so that a retry gets the same token although only its hash is stored.
    material = f"{seat.room_id} {seat.joined_at.isoformat()} {key}"
    return TOKEN_PREFIX + salted_hmac("seat token", material, algorithm="sha256").hexdigest()


@transaction.atomic
def start_alone(*, address: str) -> Seating:
    """A seat and a pair with no room, for a visitor's first answer or tap."""
    if solo_starts.exceeded(address):
        message = _("Too many people started alone from this address. Join a room, or try again in an hour.")
        raise Refusal(message, status=429, code="throttled")
    solo_starts.count(address)
    token = TOKEN_PREFIX + secrets.token_urlsafe(32)
    return Seating(Seat.objects.create(pair=Pair.objects.create(), token_digest=digest(token)), token)


@transaction.atomic
def seat_simulated_pair(*, room: Room) -> list[Seat]:
    """Two seats for a demo, in a pair of their own. They have no token or code, and take nobody's place."""
    room = Room.objects.select_for_update().get(pk=room.pk)
    pair = Pair.objects.create(room=room, number=room.pairs_made + 1, simulated=True)
    seats = [Seat.objects.create(room=room, pair=pair, name_number=room.names_given + n) for n in range(2)]
    Room.objects.filter(pk=room.pk).update(pairs_made=pair.number, names_given=room.names_given + len(seats))
    notify_pair(pair, "seats")
    return seats


def leave_seat(*, seat: Seat) -> None:
    """The work stays with the pair, but neither the token nor the join form opens the seat again."""
    Seat.objects.filter(pk=seat.pk).update(token_digest=None, join_key_digest=None)


def find_seat_by_token(token: str) -> Seat | None:
    return Seat.objects.select_related("pair", "room").filter(token_digest=digest(token)).first()
