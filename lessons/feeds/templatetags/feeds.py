"""`{% load feeds %}`: the board, its looks, and the small pieces of a card."""

from fractions import Fraction
from functools import cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from lessons.base.templatetags.design import icon
from lessons.feeds import titles
from lessons.feeds.boards import Board
from lessons.feeds.charts import draw_own_path
from lessons.feeds.looks import LOOK_BY_NAME, Context, compare_rules, receipt_lines
from lessons.feeds.phone_markup import render_phone
from lessons.rulebook.deck import FEATURES, TOPICS, Points, topics_of

register = template.Library()

register.inclusion_tag("feeds/receipt.html", name="receipt")(receipt_lines)
register.inclusion_tag("feeds/other_rule.html", name="other_rule")(compare_rules)
register.simple_tag(draw_own_path, name="own_path_map")


@register.inclusion_tag("feeds/board.html", takes_context=True)
def board(context: template.RequestContext, board: Board) -> Context:
    """The phones, and the look that the page's query string has opened."""
    setup, query = board.setup, context.request.GET
    phones = {side: render_phone(setup, side, board.tracks[side]) for side in setup.controls}
    side = query["phone"] if query.get("phone") in phones else next(iter(phones))
    opened = query["look"] if query.get("look") in board.looks else None
    tabs = {name: LOOK_BY_NAME[name] for name in board.looks}
    return {"board": board, "phones": phones, "side": side, "opened": opened, "tabs": tabs, "query": query}


@register.simple_tag
def look(board: Board, name: str, side: str, query: Any = None) -> SafeString:
    context = LOOK_BY_NAME[name].gather(board, side, query or {})
    return render_to_string(f"feeds/looks/{name}.html", {**context, "board": board, "side": side})


@register.simple_tag
@cache
def card_art(card: str) -> SafeString:
    markup = '<svg class="card-art" viewBox="0 0 120 90" aria-hidden="true"><use href="{}#card-{}"/></svg>'
    return format_html(markup, static("feeds/cards.svg"), card)


@register.simple_tag
def token(topic: str) -> SafeString:
    markup = '<span class="token {}" role="img" aria-label="{}">{}</span>'
    return format_html(markup, topic, titles.TOPIC_TITLES[topic], icon(topic))


@register.simple_tag
@cache
def card_tokens(card: str) -> SafeString:
    tokens = ([token(topic)] for topic, count in by_topic(FEATURES[card]) for _ in range(count))
    return format_html('<span class="tokens">{}</span>', format_html_join("", "{}", tokens))


@register.filter
@cache
def letters(cards: str) -> SafeString:
    """Cards as small lettered chips in their topics' colours."""
    chips = ((" ".join(sorted(topics_of(card))), card) for card in cards)
    return format_html(
        '<span class="letters">{}</span>', format_html_join(" ", '<b class="letter {}">{}</b>', chips)
    )


@register.filter
def by_topic(points: Points) -> list[tuple[str, int]]:
    return list(zip(TOPICS, points, strict=True))


@register.filter
def one_minus(value: Fraction | str) -> Fraction:
    return 1 - Fraction(value)


@register.filter
def negated(value: Fraction | str) -> Fraction:
    return -Fraction(value)


@register.filter
def card_title(card: str) -> object:
    return titles.CARD_TITLES[card]


@register.filter
def topic_title(topic: str) -> object:
    return titles.TOPIC_TITLES[topic]


@register.filter
def side_title(side: str) -> object:
    return titles.SIDE_TITLES[side]


@register.filter
def rule_title(kind: str) -> object:
    return titles.RULE_TITLES[kind]


@register.simple_tag
def exposure_mark(mark: str) -> SafeString:
    return format_html("{} {}", icon(titles.EXPOSURE_ICONS[mark]), titles.EXPOSURE_TITLES[mark])
