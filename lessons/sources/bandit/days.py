"""The first and last day of a log, in UTC, however its timestamps are spelt."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from dateutil import parser
from django.utils.translation import gettext as _

from lessons.sources.bandit.errors import LogError

ORDERS = ("day-first", "month-first")
NUMERIC_DATE = re.compile(r"(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d{2})\b(.*)")
CLOCK_TIME = re.compile(r" \d{1,2}:\d\d(:\d\d([.,]\d+)?)?( ?[AP]M)?$", re.IGNORECASE)
SPREADSHEET_SERIAL = re.compile(r"(\d{5})([.,]\d+)?")
SPREADSHEET_EPOCH = date(1899, 12, 30)


class Days:
    """01/02/2019 has two readings. Both are followed, until a row such as 24/11/2019 rules one out."""

    def __init__(self, order: str | None = None) -> None:
        self.readings: dict[str, set[date]] = {name: set() for name in ([order] if order else ORDERS)}
        self.certain: set[date] = set()
        self.first_doubt: tuple[str, int] = ("", 0)
        self.last_respelt: str | None = None

    def add(self, text: str, line: int) -> None:
        try:
            self.certain.add(_utc_day(datetime.fromisoformat(text)))
        except (ValueError, OverflowError):
            self._add_respelt(text.strip(), line)

    def _add_respelt(self, text: str, line: int) -> None:
        # Without a zone the time cannot move the day, and without the time most rows repeat the one before.
        day_part = CLOCK_TIME.sub("", text)
        if day_part == self.last_respelt:
            return
        self.last_respelt = day_part
        days = {order: day for order in self.readings if (day := _read_day(day_part, order))}
        if not days:
            message = _("timestamp is “%s”, which is no date, or not like those above.")
            raise LogError(message % text[:40], line)
        self.readings = {order: self.readings[order] for order in days}
        for order, day in days.items():
            self.readings[order].add(day)
        if len(set(days.values())) > 1 and not self.first_doubt[1]:
            self.first_doubt = text, line

    def span(self) -> tuple[date, date]:
        readings = [days | self.certain for days in self.readings.values()]
        spans = {(min(days), max(days)) for days in readings}
        if len(spans) > 1:
            message = _("“%s” could have the day or the month first. Add --dates day-first or month-first.")
            raise LogError(message % self.first_doubt[0], self.first_doubt[1])
        return spans.pop()


def _utc_day(moment: datetime) -> date:
    """The dataset's times are in UTC, so a time without a zone is taken to be."""
    return (moment.astimezone(UTC) if moment.tzinfo else moment).date()


@lru_cache(1024)
def _read_day(text: str, order: str) -> date | None:
    if serial := SPREADSHEET_SERIAL.fullmatch(text):
        return SPREADSHEET_EPOCH + timedelta(int(serial[1]))
    if numeric := NUMERIC_DATE.fullmatch(text):
        first, mark, second, year, time = numeric.groups()
        # Nobody writes the month first with dots.
        day, month = (first, second) if order == "day-first" or mark == "." else (second, first)
        text = f"{'20' * (len(year) == 2)}{year}-{month:0>2}-{day:0>2}{time}"
        if int(month) > 12:
            return None
    with suppress(ValueError, OverflowError):
        return _utc_day(datetime.fromisoformat(text))
    with suppress(ValueError, ArithmeticError):
        # The parser fills gaps from its default: a text with no whole date gives two different days.
        one, other = (
            _utc_day(parser.parse(text, default=datetime(year, n, n))) for year, n in [(2000, 1), (2004, 3)]
        )
        return one if one == other else None
    return None
