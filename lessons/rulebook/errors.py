"""Refusals of the rulebook, as message templates that the web side translates."""


def gettext_noop(message: str) -> str:
    """Mark a text for makemessages without importing Django."""
    return message


class RuleError(ValueError):
    def __init__(self, template: str, **params: object) -> None:
        super().__init__(template % params)
        self.template = template
        self.params = params
