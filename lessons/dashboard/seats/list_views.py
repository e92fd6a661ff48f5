"""A class list: its preview, its import, and the slips that go out to the students."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from lessons.base.refusals import Refusal
from lessons.dashboard.access import render_room, room_page
from lessons.dashboard.seats.plan import read_plan
from lessons.dashboard.seats.requests import ClassListSerializer, LabelsSerializer, read_form
from lessons.rooms import reservations
from lessons.rooms.addresses import join_url, public_url, qr_code
from lessons.rooms.class_lists.names import read_class_list
from lessons.rooms.models import Reservation, Room, Seat


@room_page
def class_list(request: HttpRequest, room: Room) -> HttpResponse:
    """Previews a list, or imports the one that was previewed. A refusal keeps what was typed."""
    context: dict[str, object] = {"tab": "seats", "names": request.POST.get("names")}
    status = 200
    try:
        if "names" in request.POST:
            return _import(request, room)
        if request.method == "POST":
            found = read_class_list(**read_form(request, ClassListSerializer, file=request.FILES.get("file")))
            plan = reservations.plan_import(room=room, labels=found.labels)
            context |= {"names": "\n".join(found.labels), "left_out": found.left_out, "plan": plan}
    except Refusal as refusal:
        context["problem"], status = refusal.message, refusal.status
    return render_room(request, room, "dashboard/seats/class_list.html", context, status=status)


def _import(request: HttpRequest, room: Room) -> HttpResponse:
    form = read_form(request, LabelsSerializer, labels=request.POST["names"].splitlines())
    added = len(reservations.import_labels(room=room, **form))
    messages.success(request, ngettext("%s name was added.", "%s names were added.", added) % added)
    return redirect("dashboard:seats", room.pk)


@room_page
@require_POST
def seat_reservations(request: HttpRequest, room: Room) -> HttpResponse:
    reservations.seat_reservations(room=room)
    return redirect("dashboard:seats", room.pk)


@room_page
@require_POST
def cancel_reservation(request: HttpRequest, room: Room, reservation_id: int) -> HttpResponse:
    reservations.cancel_reservation(reservation=get_object_or_404(room.reservations, pk=reservation_id))
    return redirect("dashboard:seats", room.pk)


@room_page
@require_safe
def slips(request: HttpRequest, room: Room) -> HttpResponse:
    """One for everybody; `?only=reserved` for those who have not come yet, or `?only=ID` for one seat."""
    plan, only = read_plan(room), request.GET.get("only")
    places: list[Seat | Reservation] = [seat for seat in plan.students if only in (None, str(seat.pk))]
    if only in (None, "reserved"):
        places += plan.reservations
    description = _("QR code that opens this seat")
    codes = [
        qr_code(public_url(request, reverse("join_by_slip", args=[p.link])), description) for p in places
    ]
    context = {"tab": "seats", "slips": list(zip(places, codes, strict=True)), "join_url": join_url(request)}
    return render_room(request, room, "dashboard/seats/slips.html", context)
