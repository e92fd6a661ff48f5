"""The cells of pasted text, a CSV file or an xlsx workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable
from itertools import islice
from typing import IO, NamedTuple, TypeVar

import charset_normalizer
import openpyxl
from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal
from lessons.rooms.class_lists.labels import tidy

MAX_BYTES = 1_000_000
MAX_UNPACKED_BYTES = 10_000_000
MAX_ROWS = 2000
MAX_COLUMNS = 100
# In order of preference: a comma may be part of a name.
SEPARATORS = "\t;|,"


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


Table = list[Row]
T = TypeVar("T")


def mostly(items: list[T], test: Callable[[T], object]) -> bool:
    return 2 * sum(bool(test(item)) for item in items) > len(items)


def read_file(file: IO[bytes]) -> dict[str, Table]:
    """The tables by sheet name, without their empty rows."""
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise _too_large()
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content)
    # Left to choose among all code pages, the detector takes a few Western names for Baltic ones.
    text = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10
    ).best()
    if text is None or re.search(r"^%PDF|[\x00-\x08]", str(text)):
        raise _unreadable()
    return {"": read_text(str(text))}


def read_text(text: str) -> Table:
    if len(text) > MAX_BYTES:
        raise _too_large()
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None)
    reader = csv.reader(lines, delimiter=_separator(text), skipinitialspace=True)
    try:
        return _table(reader)
    except csv.Error as error:
        raise _unreadable() from error


def _separator(text: str) -> str:
    lines = re.sub(r'"[^"]*"', "", text).splitlines()[:MAX_ROWS]
    lines_with = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    # "Lee, Sam" is one name, unless a header such as "Last name, First name" says otherwise.
    like_names = sum(line.count(",") == line.count(", ") == 1 for line in lines)
    if 2 * like_names > lines_with[","] and "name, " not in text.lower():
        lines_with[","] = 0
    return next(mark for mark in SEPARATORS if 2 * lines_with[mark] >= max(lines_with.values()))


def _read_workbook(content: bytes) -> dict[str, Table]:
    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > MAX_UNPACKED_BYTES
        ):
            raise _too_large()
        # Its warnings quote cells, and would put them in the log.
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return {
                sheet.title: _table(sheet.iter_rows(1, MAX_ROWS + 1, 1, MAX_COLUMNS, values_only=True))
                for sheet in workbook.worksheets
                if sheet.sheet_state == "visible"
            }
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise _unreadable() from error


def _table(rows: Iterable[Iterable[object]]) -> Table:
    table = []
    for line, values in enumerate(rows, 1):
        cells = ["" if value is None else tidy(str(value)) for value in islice(values, MAX_COLUMNS)]
        if any(cells):
            if line > MAX_ROWS:
                raise _too_large()
            table.append(Row(line, cells))
    return table


def _too_large() -> Refusal:
    message = _("This is too large for a class list: the limit is 1 MB and %s rows.") % MAX_ROWS
    return Refusal(message, status=413, code="too_large")


def _unreadable() -> Refusal:
    message = _(
        "This is not a CSV or xlsx file that can be read. Save it as one of those, or paste the names."
    )
    return Refusal(message, code="unreadable")
