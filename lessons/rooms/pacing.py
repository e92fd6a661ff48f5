"""Whether a student may work right now. Every service that stores a student's work asks here first."""

from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal
from lessons.rooms.models import Seat

LOCKED = 423


def check_seated(seat: Seat) -> None:
    if seat.removed:
        message = _("Your teacher has taken you out of this room, and can let you back in.")
        raise Refusal(message, status=403, code="removed")


def check_may_work(seat: Seat, step: str | None = None) -> None:
    check_seated(seat)
    if not (room := seat.room):
        return
    if room.archived_at:
        raise Refusal(
            _("This class has ended. You can still look at your work."), status=LOCKED, code="archived"
        )
    if room.paused:
        raise Refusal(_("Your teacher has paused the class."), status=LOCKED, code="paused")
    if step and not room.has_open(step):
        raise Refusal(
            _("Your teacher has not opened this step right now."), status=LOCKED, code="step_closed"
        )


def may_work(seat: Seat, step: str | None = None) -> bool:
    try:
        check_may_work(seat, step)
    except Refusal:
        return False
    return True
