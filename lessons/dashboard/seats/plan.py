"""Who sits where, read in three queries whatever the size of the class."""

from dataclasses import dataclass

from lessons.rooms.models import Pair, Reservation, Room, Seat
from lessons.rooms.pairs import by_pair


@dataclass(frozen=True)
class SeatingPlan:
    pairs: list[tuple[Pair, list[Seat]]]  # with those that everybody has moved out of
    removed: list[Seat]
    reservations: list[Reservation]

    @property
    def students(self) -> list[Seat]:
        return [seat for _pair, seats in self.pairs for seat in seats]

    @property
    def waiting(self) -> int:
        return sum(pair.awaits_partner for pair, _seats in self.pairs)


def read_plan(room: Room) -> SeatingPlan:
    # Dates are slow to read.
    seats = list(room.seats.real().defer("joined_at", "seen_at").order_by("pk"))
    members = by_pair(seat for seat in seats if not seat.removed)
    pairs = [(pair, members[pair.pk]) for pair in room.pairs.filter(simulated=False).order_by("number")]
    return SeatingPlan(pairs, [seat for seat in seats if seat.removed], list(room.reservations.all()))
