"""`{% load course %}`: the controls that move a student along the path."""

from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from lessons.base.templatetags.design import icon
from lessons.course.frames import Frame, Spot, Stop

register = template.Library()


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
def outline_entries(frame: Frame, stops: list[Stop]) -> SafeString:
    here, as_link, is_paused = frame.step, frame.only_looks, frame.is_paused
    return SafeString("".join(_outline_entry(stop, stop.step is here, as_link, is_paused) for stop in stops))


@cache
def _outline_entry(stop: Stop, is_here: bool, as_link: bool, is_paused: bool) -> SafeString:
    mark = ("check", _("done")) if stop.is_done else None if stop.is_open else ("lock", _("not open"))
    label = format_html("{}", stop.step.title)
    if stop.step.is_extra:
        label += format_html(' <small class="extra">{}</small>', _("extra"))
    if mark:
        label += format_html('<span class="visually-hidden">, {}</span>{}', mark[1], icon(mark[0]))
    attributes = SafeString('aria-current="step"' if is_here else "")
    disabled = is_paused or not stop.is_open
    return format_html(
        "<li>{}</li>", _control(Spot(stop.step), label, attributes, as_link=as_link, disabled=disabled)
    )
