"""What teachers do to a room."""

from django.db import transaction
from django.utils import timezone

from lessons.accounts.models import User
from lessons.rooms.models import Room


@transaction.atomic
def create_room(*, teacher: User, name: str) -> Room:
    room = Room.objects.create(name=name)
    room.teachers.add(teacher)
    return room


def note_code_shown(*, room: Room) -> None:
    """A room whose code is on show stays joinable from an address that guessed too often."""
    Room.objects.filter(pk=room.pk).update(code_shown_at=timezone.now())
