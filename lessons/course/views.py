from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lessons.feeds.boards import student_board
from lessons.feeds.setups import FREE_PLAY
from lessons.rooms.devices import current_seat


def free_play(request: HttpRequest) -> HttpResponse:
    seat = current_seat(request)
    partners = seat.pair.seats.seated().exclude(pk=seat.pk) if seat else []
    return render(
        request, "course/free_play.html", {"board": student_board(seat, FREE_PLAY), "partners": partners}
    )
