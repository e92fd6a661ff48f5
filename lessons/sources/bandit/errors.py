from django.utils.translation import gettext as _


class LogError(Exception):
    """The log cannot be counted. The message says why and, if there is one, on which line."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(_("Line %(line)s: %(cause)s") % {"line": line, "cause": cause} if line else cause)
