"""A student's page about their own seat: partners, codes, and the way out."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from lessons.base.throttle import client_address
from lessons.rooms.devices import find_seat, seat_in_room
from lessons.rooms.pairing import join_neighbour
from lessons.rooms.sharing import add_guest, stop_sharing


@require_safe
def own_seat(request: HttpRequest) -> HttpResponse:
    seat = find_seat(request)
    if not seat or not seat.room_id:
        return redirect("join")
    partners = [] if seat.removed else list(seat.partners())
    guest = next((partner for partner in partners if partner.host_id == seat.pk), None)
    return render(request, "dashboard/join_seat.html", {"partners": partners, "guest": guest})


@require_POST
def choose_neighbour(request: HttpRequest) -> HttpResponse:
    join_neighbour(seat=seat_in_room(request), code=request.POST.get("code", ""))
    return redirect("seat")


@require_POST
def share_device(request: HttpRequest) -> HttpResponse:
    seat = seat_in_room(request)
    if "stop" in request.POST:
        stop_sharing(seat=seat)
    else:
        add_guest(seat=seat, code=request.POST.get("code", "").strip(), address=client_address(request))
    return redirect("seat")
