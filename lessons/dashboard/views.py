from uuid import UUID

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from lessons.accounts.authentication import teacher_page
from lessons.accounts.models import User
from lessons.feeds.models import FeedSession
from lessons.feeds.setups import FREE_PLAY
from lessons.rooms.live.tickets import teacher_subscription
from lessons.rooms.models import Room
from lessons.rooms.services import create_room


class RoomForm(forms.ModelForm):
    class Meta:
        model = Room
        fields = ["name"]


@teacher_page
def rooms(request: HttpRequest, teacher: User) -> HttpResponse:
    form = RoomForm(request.POST or None)
    if form.is_valid():
        return redirect("dashboard:room", create_room(teacher=teacher, name=form.cleaned_data["name"]).pk)
    return render(request, "dashboard/rooms.html", {"form": form, "rooms": Room.objects.taught_by(teacher)})


@teacher_page
def room(request: HttpRequest, teacher: User, room_id: UUID) -> HttpResponse:
    room = get_object_or_404(Room.objects.taught_by(teacher), pk=room_id)
    sessions = FeedSession.objects.filter(pair__room=room, purpose=FREE_PLAY.slug).order_by("pair__number")
    context = {
        "room": room,
        "sessions": sessions.select_related("pair").prefetch_related("pair__seats"),
        "join_url": (settings.PUBLIC_URL or request.build_absolute_uri("/")[:-1]) + reverse("join"),
        "live": teacher_subscription(request, room),
    }
    return render(request, "dashboard/room.html", context)
