from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lessons.dashboard.privacy.inventory import IN_THE_BROWSER, STORED
from lessons.rooms.devices import IDLE_LIMIT


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {"stored": STORED, "cookies": IN_THE_BROWSER, "idle_days": IDLE_LIMIT.days}
    return render(request, "dashboard/privacy.html", context)
