from django.utils.translation import gettext

from lessons.rulebook.errors import RuleError


class Refusal(Exception):
    """A service says no. Pages and the API show the message as it is, with this status."""

    def __init__(self, message: str, *, status: int = 400, code: str = "refused") -> None:
        super().__init__(message)
        self.message = message
        self.status = status
        self.code = code


def translate(error: RuleError) -> str:
    return gettext(error.template) % error.params
