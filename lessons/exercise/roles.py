"""Who works a task out, and who checks it."""

from dataclasses import dataclass

from lessons.exercise.models import Exercise
from lessons.rooms.models import Seat


@dataclass(frozen=True)
class Roles:
    """The roles in one task, as one device sees them."""

    here: list[Seat]  # the students at this device
    turns: list[Seat]  # the students who take part: the worker, the checker, and any third
    members: list[Seat]

    @property
    def worker(self) -> Seat:
        return self.turns[0]

    @property
    def checker(self) -> Seat:
        """Somebody who is alone checks their own work."""
        return self.turns[1 % len(self.turns)]

    @property
    def works(self) -> bool:
        return self.worker in self.here

    @property
    def checks(self) -> bool:
        return self.checker in self.here

    @property
    def others(self) -> list[Seat]:
        return [member for member in self.members if member not in self.here]

    @property
    def sits_out(self) -> bool:
        return not any(seat in self.turns for seat in self.here)


def find_roles(exercise: Exercise, seat: Seat) -> Roles:
    members = list(Seat.objects.seated().filter(pair=seat.pair_id).order_by("pk")) or [seat]
    here = [member for member in members if seat.pk in (member.pk, member.host_id)]
    active = [member for member in members if member.pk not in exercise.sitting_out] or members
    first = exercise.position % len(active)
    return Roles(here, active[first:] + active[:first], members)
