"""What a question is made of."""

from dataclasses import dataclass

from lessons.course.texts import Text, Words, as_text


@dataclass(frozen=True)
class Option:
    key: str  # it is stored, and the browser sees it: it must not hint at the answer
    text: Text
    feedback: Text
    misconception: Words | None  # for teachers; None for the right answer

    @property
    def is_right(self) -> bool:
        return self.misconception is None


@dataclass(frozen=True)
class Question:
    slug: str
    prompt: Text
    options: tuple[Option, ...]
    # A prediction is not marked on the spot: its feedback waits for the part that recalls it.
    is_prediction: bool = False

    @property
    def right(self) -> Option:
        return next(option for option in self.options if option.is_right)

    def option(self, key: str) -> Option:
        return {option.key: option for option in self.options}[key]


def right(key: str, text: Words | Text, feedback: Words | Text) -> Option:
    return Option(key, as_text(text), as_text(feedback), None)


def wrong(key: str, text: Words | Text, feedback: Words | Text, misconception: Words) -> Option:
    return Option(key, as_text(text), as_text(feedback), misconception)


def check(slug: str, prompt: Words | Text, *options: Option) -> Question:
    return Question(slug, as_text(prompt), options)


def prediction(slug: str, prompt: Words | Text, *options: Option) -> Question:
    return Question(slug, as_text(prompt), options, is_prediction=True)
