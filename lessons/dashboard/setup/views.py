from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from lessons.accounts.authentication import teacher_page
from lessons.accounts.models import User
from lessons.course.path import PERIODS, steps_of
from lessons.dashboard.access import render_room, room_page
from lessons.dashboard.setup.forms import NewRoomForm, SetupForm
from lessons.dashboard.setup.services import change_room, open_room
from lessons.rooms.models import Room


@teacher_page
def rooms(request: HttpRequest, teacher: User) -> HttpResponse:
    students = Count("seats", filter=Q(seats__removed=False))
    own = Room.objects.taught_by(teacher).select_related("desk").annotate(students=students)
    own = own.order_by("-created_at")
    form = NewRoomForm(request.POST if request.method == "POST" else None, list(own))
    if form.is_valid():
        return redirect("dashboard:room", open_room(teacher=teacher, **form.wishes).pk)
    context = {
        "form": form,
        "rooms": [room for room in own if not room.archived_at],
        "archived": [room for room in own if room.archived_at],
    }
    return render(request, "dashboard/setup/rooms.html", context)


@room_page
def setup(request: HttpRequest, room: Room) -> HttpResponse:
    initial = {"name": room.name, "depth": room.depth, "steps": [step.slug for step in steps_of(room)]}
    form = SetupForm(request.POST or None, initial=initial)
    if form.is_valid():
        change_room(room=room, **form.cleaned_data)
        messages.success(request, _("The set-up is saved."))
        return redirect("dashboard:setup", room.pk)
    context = {"tab": "setup", "form": form, "periods": PERIODS}
    return render_room(request, room, "dashboard/setup/setup.html", context)
