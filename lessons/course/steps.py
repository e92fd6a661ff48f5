"""What a step is made of."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from django.urls import reverse_lazy

from lessons.course.questions import Question
from lessons.course.texts import Text, Words
from lessons.feeds.setups import Setup
from lessons.rulebook.phones import Phone


class Attempt(NamedTuple):
    """What the student has done so far: the pair's phones, and what the page's query string has opened."""

    left: Phone
    right: Phone
    opened: Mapping[str, Any]


@dataclass(frozen=True)
class Part:
    """One screen. Beside its words stand the step's phones with one of their looks, or else a picture."""

    kind: ClassVar[str]  # its template in course/parts/
    _: KW_ONLY
    look: str = ""
    picture: str = ""  # a template in course/pictures/
    with_phones: bool = False  # the picture joins the phones
    run: str = ""  # the run of the lab's route that the picture draws


@dataclass(frozen=True)
class Ask(Part):
    kind = "ask"
    question: Question


@dataclass(frozen=True)
class Try(Part):
    kind = "try"
    task: Text
    result: Text  # shown once `is_done`
    is_done: Callable[[Attempt], object]


@dataclass(frozen=True)
class Experiment(Part):
    kind = "experiment"
    task: Text
    result: Text  # shown once the run is done
    button: Words


@dataclass(frozen=True)
class Explain(Part):
    kind = "explain"
    headline: Words
    text: Text
    more: Text | None = None  # folded away
    recalls: Question | None = None  # a prediction, whose feedback is shown here


@dataclass(frozen=True)
class Read(Explain):
    """Words that come before anything has been tried."""

    kind = "read"


@dataclass(frozen=True, eq=False)
class Step:
    slug: str
    title: Words
    minutes: int
    idea: Words
    parts: tuple[Part, ...] = ()
    setup: Setup | None = None
    cites: tuple[str, ...] = ()  # sources and model assumptions
    page: Words | None = None  # the address of a step that has a page of its own in place of parts
    ends_itself: bool = False  # its page calls `finish_step`
    is_extra: bool = False  # for those who have time left: not part of its period's minutes

    @cached_property
    def asked_in(self) -> dict[str, int]:
        """The part that asks each question."""
        return {part.question.slug: index for index, part in enumerate(self.parts) if isinstance(part, Ask)}

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(part.question for part in self.parts if isinstance(part, Ask))

    @property
    def last_part(self) -> int:
        return max(len(self.parts) - 1, 0)

    @property
    def url(self) -> Words:
        return reverse_lazy("course:step", args=[self.slug]) if self.page is None else self.page


@dataclass(frozen=True, eq=False)
class Period:
    number: int
    title: Words
    steps: tuple[Step, ...]

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps if not step.is_extra)
