from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from lessons.base.views import redirect_back
from lessons.dashboard.access import room_page
from lessons.dashboard.pacing.services import ONE_STEP, pace_class, pause_class
from lessons.rooms.models import Room


@room_page
@require_POST
def pace(request: HttpRequest, room: Room) -> HttpResponse:
    form = request.POST
    pace_class(room=room, mode=form.get("mode", ONE_STEP), first=form.get("first"), last=form.get("last"))
    return redirect_back(request)


@room_page
@require_POST
def pause(request: HttpRequest, room: Room) -> HttpResponse:
    pause_class(room=room, paused=request.POST.get("paused") == "1")
    return redirect_back(request)
