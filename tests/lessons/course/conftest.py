import pytest

from lessons.rooms.models import Seat


@pytest.fixture
def seats(partners):
    """Two partners on two devices, who share one Room object."""
    first, second = (Seat.objects.get(pk=arrival.seating.seat.pk) for arrival in partners)
    second.room = first.room
    return first, second


@pytest.fixture
def sharing(seats):
    """The same partners at the first one's device."""
    host, guest = seats
    guest.host = host
    guest.save()
    return host, guest


@pytest.fixture
def pace(seats):
    def change(**settings):
        vars(seats[0].room).update(settings)
        seats[0].room.save()

    return change
