"""A sentence of the lesson at both reading depths, with the rulebook's figures filled in."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.utils.functional import Promise
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from lessons.base.templatetags.design import fraction, per_hundred
from lessons.course.figures import Cards, Weight, figures
from lessons.feeds.templatetags.feeds import letters
from lessons.rooms.models import Depth

Words = str | Promise


@dataclass(frozen=True)
class _Filler:
    """Answers the %(name)s placeholders of one sentence."""

    explore: bool
    markup: bool

    def __getitem__(self, name: str) -> str:
        value = figures()[name]
        if isinstance(value, Cards):
            return letters(str(value)) if self.markup else ", ".join(value)
        if isinstance(value, Weight) and self.explore:
            return f"{per_hundred(value)}%"
        if isinstance(value, Fraction):
            return per_hundred(value) if self.explore else fraction(value)
        return str(value)


@dataclass(frozen=True, eq=False)
class Text:
    explore: Words
    in_depth: Words = ""  # the same words, if empty

    def plain(self, depth: str = Depth.EXPLORE) -> str:
        return self._words(depth) % _Filler(explore=depth == Depth.EXPLORE, markup=False)

    @cached_property
    def html(self) -> SafeString:
        """Cached, because the site's language is fixed for the life of the process."""
        explore, in_depth = (
            mark_safe(escape(self._words(depth)) % _Filler(explore=depth == Depth.EXPLORE, markup=True))
            for depth in Depth.values
        )
        if explore == in_depth:
            return explore
        markup = '<span class="explore-only">{}</span><span class="depth-only">{}</span>'
        return format_html(markup, explore, in_depth)

    def __str__(self) -> str:
        return self.html

    def _words(self, depth: str) -> str:
        return str(self.explore if depth == Depth.EXPLORE else self.in_depth or self.explore)


def as_text(words: Words | Text) -> Text:
    return words if isinstance(words, Text) else Text(words)
