"""A run's progress and charts, for any page that includes lab/assets.html."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from lessons.lab.charts.markup import render_chart
from lessons.lab.route import Dot
from simulation.models import ACTIVE, Run, Status

register = template.Library()


@register.inclusion_tag("lab/progress.html")
def run_progress(run: Run | None, status: Status | None = None) -> dict[str, Any]:
    """`status` is for a requester who sees another than the run's own."""
    status = status or (run.current_status if run else None)
    return {"run": run, "status": status, "active": status in ACTIVE}


@register.simple_tag
def run_chart(run: Run | None, name: str) -> SafeString:
    return render_chart(run, name)


@register.simple_tag
def run_distribution(run: Run | None, dots: Iterable[Dot] | None = None) -> SafeString:
    return render_chart(run, "distribution", tuple(dots or ()))


@register.simple_tag
def run_player(run: Run | None) -> SafeString:
    """The player with the running difference, which it uncovers as it plays."""
    return format_html(
        '<div class="player-stage">{}{}</div>', *(render_chart(run, name) for name in ("player", "running"))
    )
