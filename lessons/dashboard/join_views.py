from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from lessons.base.refusals import Refusal
from lessons.base.throttle import client_address
from lessons.dashboard.joining import join_room
from lessons.rooms.devices import find_seat, hold_seat
from lessons.rooms.seating import find_room
from lessons.rulebook.deck import CARDS


class JoinForm(forms.Form):
    code = forms.CharField(
        label=_("Room code"),
        max_length=40,
        widget=forms.TextInput(
            {"class": "code", "autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    key = forms.CharField(max_length=200, required=False)


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "dashboard/home.html", {"form": JoinForm(), "cards": CARDS})


def join(request: HttpRequest) -> HttpResponse:
    form, status = JoinForm(request.POST or None, initial={"code": request.GET.get("code", "")}), 200
    if form.is_valid():
        try:
            room = find_room(code=form.cleaned_data["code"], address=client_address(request))
            seat = find_seat(request)
            if not seat or seat.room_id != room.pk:
                hold_seat(request, join_room(room=room, key=form.cleaned_data["key"]).seating)
            return redirect("course:lesson")
        except Refusal as refusal:
            form.add_error("code", refusal.message)
            status = refusal.status
    return render(request, "dashboard/join.html", {"form": form}, status=status)
