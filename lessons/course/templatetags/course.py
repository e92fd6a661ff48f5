"""`{% load course %}`: the controls that move a student along the path, and what the pictures draw."""

from collections.abc import Mapping
from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from lessons.base.templatetags.design import icon
from lessons.course.figures import scored
from lessons.course.frames import Frame, Spot, Stop
from lessons.feeds.charts import draw_path_map
from lessons.lab import route
from lessons.rulebook.analysis import map_exposure
from lessons.rulebook.paths import steps_on_map
from lessons.rulebook.phones import Phone

register = template.Library()
register.simple_tag(scored)
register.filter("exposure", map_exposure)
register.simple_tag(route.own_dots)
register.simple_tag(route.place, name="own_place")


def _control(spot: Spot, label: str, attributes: str, *, as_link: bool, disabled: bool) -> SafeString:
    if as_link and not disabled:
        return format_html('<a href="{}" {} data-async>{}</a>', spot.url, attributes, label)
    markup = '<button name="to" value="{}" {}{}>{}</button>'
    return format_html(markup, spot, attributes, " disabled" if disabled else "", label)


@register.simple_tag
def move(frame: Frame, to: Spot, label: str, style: str) -> SafeString:
    """Back or onward. The id stays when a finished task turns the control from quiet to primary."""
    is_back = to is frame.back
    arrow = icon("arrow-left" if is_back else "arrow-right")
    words = format_html("{} {}", *((arrow, label) if is_back else (label, arrow)))
    attributes = format_html('class="button {}" id="{}" data-once', style, "back" if is_back else "onward")
    return _control(to, words, attributes, as_link=frame.only_looks, disabled=frame.is_paused)


@register.simple_tag
def outline_entry(frame: Frame, stop: Stop) -> SafeString:
    return _outline_entry(stop, stop.spot.step == frame.step, frame.only_looks, frame.is_paused)


@cache
def _outline_entry(stop: Stop, is_here: bool, as_link: bool, is_paused: bool) -> SafeString:
    mark = ("check", _("done")) if stop.is_done else None if stop.is_open else ("lock", _("not open"))
    label = format_html("{}", stop.spot.step.title)
    if mark:
        label += format_html('<span class="visually-hidden">, {}</span>{}', mark[1], icon(mark[0]))
    attributes = SafeString('aria-current="step"' if is_here else "")
    return _control(stop.spot, label, attributes, as_link=as_link, disabled=is_paused or not stop.is_open)


@register.simple_tag
def race(phone: Phone, opened: Mapping[str, str]) -> dict[str, object]:
    """Every candidate for the slot that the query string names, with a bar from the middle of its row."""
    rankings = {str(slot): ranking for slot, ranking in enumerate(phone.offer.rankings, 1)}
    slot = opened["slot"] if opened.get("slot") in rankings else "1"
    bars = [
        (line, 50 + round(100 * min(line.score, 0)), round(100 * abs(line.score))) for line in rankings[slot]
    ]
    return {"slot": int(slot), "bars": bars}


@register.inclusion_tag("feeds/path_map.html")
def own_path_map(phone: Phone, label: str) -> dict[str, object]:
    trail = dict.fromkeys(steps_on_map(phone, phone.rule), 1)
    return {"nodes": draw_path_map(phone.rule, trail), "label": label}
