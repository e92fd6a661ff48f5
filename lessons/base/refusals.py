from typing import Protocol

from django.utils.translation import gettext


class Refusal(Exception):
    """A service says no. Pages and the API show the message as it is, with this status."""

    def __init__(self, message: str, *, status: int = 400, code: str = "refused") -> None:
        super().__init__(message)
        self.message = message
        self.status = status
        self.code = code


class Translatable(Protocol):
    """A message from code that runs without Django."""

    template: str
    params: dict[str, object]


def translate(message: Translatable) -> str:
    return gettext(message.template) % message.params
