"""Keeps what people sent out of the log of failed requests."""

import logging
import traceback

from feedloop_site.outages import find_outage
from lessons.base.throttle import Throttle

repeated_lines = Throttle("repeated-log-lines", limit=1, seconds=60)


def redact_request(record: logging.LogRecord) -> bool:
    """Name the route instead of the address, and an error's class and place without its message.

    Addresses hold seat links and one-time links, and a message may quote any text of the request.
    """
    request = getattr(record, "request", None)
    route = getattr(getattr(request, "resolver_match", None), "route", "?")
    error = record.exc_info[1] if record.exc_info else None
    outage = find_outage(error)
    if outage or not error:
        # Pages and health checks retry, so an outage would fill the log, perhaps on a full disk.
        kind = outage.code if outage else route
        if repeated_lines.exceeded(kind):
            return False
        repeated_lines.count(kind)
    cause = f": {outage.message}" if outage else _describe(error)
    record.msg = f"{getattr(record, 'status_code', '')} /{route}{cause}"
    record.args, record.exc_info = (), None
    return True


def _describe(error: BaseException | None) -> str:
    if error is None:
        return ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    name = f"{type(error).__module__}.{type(error).__qualname__}"
    return f"{_describe(error.__cause__)}\nTraceback (most recent call last):\n{frames}{name}"
