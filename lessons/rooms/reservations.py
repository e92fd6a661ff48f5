"""Places kept for the students on a teacher's list."""

from collections import Counter
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal
from lessons.rooms.class_lists.labels import clean_label
from lessons.rooms.live.notices import notify_teachers
from lessons.rooms.live.presence import PRESENT_FOR
from lessons.rooms.models import Pair, Pairing, Reservation, Room, Seat
from lessons.rooms.pairs import lock_room, next_pair
from lessons.rooms.places import check_space, reserved_seat, save_counts


class ImportPlan(NamedTuple):
    new: list[str]
    already_here: list[str]


def plan_import(*, room: Room, labels: list[str]) -> ImportPlan:
    """Labels are counted, so two students with one name are two, and the same list again adds nobody."""
    known = [*room.seats.values_list("label", flat=True), *room.reservations.values_list("label", flat=True)]
    unmatched = Counter(label.casefold() for label in known)
    plan = ImportPlan([], [])
    for label in filter(None, map(clean_label, labels)):
        unmatched[label.casefold()] -= 1
        (plan.new if unmatched[label.casefold()] < 0 else plan.already_here).append(label)
    if not (plan.new or plan.already_here):
        raise Refusal(_("The list holds no names."), code="empty_list")
    check_space(room, len(plan.new))
    return plan


@transaction.atomic
def import_labels(*, room: Room, labels: list[str]) -> list[Reservation]:
    """Reserve a place for every new label, or for none. Nothing that is in the room changes."""
    room = lock_room(room.pk)
    new = plan_import(room=room, labels=labels).new
    notify_teachers(room.pk, "seats")
    return Reservation.objects.bulk_create(Reservation(room=room, label=label) for label in new)


@transaction.atomic
def cancel_reservation(*, reservation: Reservation) -> None:
    room = lock_room(reservation.room_id)
    reservation.delete()
    notify_teachers(room.pk, "seats")


@transaction.atomic
def seat_reservations(*, room: Room) -> None:
    """Seat everybody on the list before they come, each alone, so that pairs can be made ahead of class."""
    room = lock_room(room.pk)
    seats = [reserved_seat(room, reservation) for reservation in room.reservations.all()]
    pairs = Pair.objects.bulk_create([next_pair(room, awaits_partner=True) for _seat in seats])
    for seat, pair in zip(seats, pairs, strict=True):
        seat.pair, seat.joined_at = pair, None
        # Long enough ago not to count as present.
        seat.seen_at = room.created_at - PRESENT_FOR
    Seat.objects.bulk_create(seats)
    room.reservations.all().delete()
    # Otherwise the next student to arrive would be paired with somebody who is not here.
    if seats and room.pairing == Pairing.ARRIVAL:
        room.pairing = Pairing.TEACHER
        room.save(update_fields=["pairing"])
    save_counts(room)
    notify_teachers(room.pk, "seats")
