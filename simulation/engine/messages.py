"""Texts for users, kept as templates so that whoever shows them can translate them."""

from collections.abc import Callable


def gettext_noop(text: str) -> str:
    """Mark a text for Django's makemessages without importing Django."""
    return text


class Message:
    """A template with `%(name)s` parameters. A parameter may itself be a message."""

    def __init__(self, template: str, **params: object) -> None:
        self.template = template
        self.params = params

    def render(self, translate: Callable[[str], str] = gettext_noop) -> str:
        params = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }
        return translate(self.template) % params

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.render()!r})"
