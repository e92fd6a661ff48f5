"""Which cells of a table are students' names."""

import re
from collections.abc import Callable
from itertools import dropwhile
from typing import IO, NamedTuple

from django.utils.translation import gettext as _

from lessons.base.refusals import Refusal
from lessons.rooms.class_lists.headers import find_header, headed_columns, is_heading
from lessons.rooms.class_lists.labels import clean_label
from lessons.rooms.class_lists.tables import Row, Table, mostly, read_file, read_text

_TITLE = re.compile(
    r"[:#]|\b(class|list|period|grade|year|roster|room|course|group|report|export|klasse\w*|classe|liste|lista)\b",
    re.I,
)
_NO_STUDENT = re.compile(
    r"#|```|sep=|(total|count|points possible)\b[\s:\d]*(students?)?$|\d+ (students|pupils|rows)$", re.I
)
_BULLET = re.compile(r"^(\d+[.)]|[-•*]) ")


class ClassList(NamedTuple):
    labels: list[str]
    left_out: list[Row]  # titles, the header and rows without a name, for the preview


def read_class_list(*, text: str = "", file: IO[bytes] | None = None) -> ClassList:
    if file and text.strip():
        raise Refusal(_("Paste a list or choose a file, not both."))
    table = _choose_sheet(read_file(file)) if file else read_text(text)
    if header := find_header(table):
        body = [row for row in table if row.line > header.line]
        columns = headed_columns(header)
        # A lone "Students" above single words is a title: the rest of each name may be in the next column.
        if len(header.filled) == 1 and not _has_whole_names(body, columns[0]):
            columns = _likely_columns(body)
    else:
        body = _without_titles(table)
        columns = _likely_columns(body)
    labels = {row.line: label for row in body if (label := _label(row, columns))}
    if not labels:
        raise Refusal(_("No names were found. Give one student a line."), code="empty_list")
    return ClassList(list(labels.values()), [row for row in table if row.line not in labels])


def _choose_sheet(sheets: dict[str, Table]) -> Table:
    filled = {name: table for name, table in sheets.items() if table}
    lists = {name: table for name, table in filled.items() if find_header(table)} or filled
    if len(lists) > 1:
        message = _("Several sheets could be the list (%s). Copy the names from one, and paste them.")
        raise Refusal(message % ", ".join(lists), code="ambiguous")
    return next(iter(lists.values()), [])


def _is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _could_be_name(cell: str) -> bool:
    return _is_wordy(cell) and not re.search(r"[\d@]|^[A-Za-z]$", _BULLET.sub("", cell))


def _has_whole_names(body: Table, column: int) -> bool:
    return mostly(body, lambda row: " " in row.cell(column))


def _without_titles(table: Table) -> Table:
    """A title shows a sign that most rows lack: a word such as "class", a number, or a single cell."""
    signs: list[Callable[[Row], object]] = [
        lambda row: any(map(_TITLE.search, row.cells)),
        lambda row: not all(map(_could_be_name, filter(_is_wordy, row.cells))),
        lambda row: len(row.filled) == 1,
    ]
    rare = [sign for sign in signs if not mostly(table, sign)]
    return list(dropwhile(lambda row: any(sign(row) for sign in rare), table)) or table


def _likely_columns(body: Table) -> list[int]:
    """Without a header: the one or two columns that hold words, but no numbers or addresses."""
    width = max((len(row.cells) for row in body), default=0)
    columns = {
        column: cells
        for column in range(width)
        if (cells := [row.cell(column) for row in body if row.cell(column)])
    }
    # A column that says the same throughout is the class or the role.
    varied = {
        column: cells for column, cells in columns.items() if len(cells) < 4 or len(set(cells)) > 1
    } or columns
    likely = [column for column, cells in varied.items() if mostly(cells, _could_be_name)]
    # Beside what may be whole names, another column may be a remark as well as a first name.
    if len(likely) > (1 if any(_has_whole_names(body, column) for column in likely) else 2):
        message = _(
            "Several columns could hold the names. Give one student a line, or add a first row "
            "that says “Name”, or “First name” and “Last name”, above the right ones."
        )
        raise Refusal(message, code="ambiguous")
    return likely or [column for column, cells in varied.items() if mostly(cells, _is_wordy)][:1]


def _label(row: Row, columns: list[int]) -> str:
    parts = [part for column in columns if (part := row.cell(column))]
    repeats_header = all(map(is_heading, parts))
    label = _BULLET.sub("", " ".join(parts))
    if repeats_header or _NO_STUDENT.match(row.filled[0]) or not _is_wordy(label):
        return ""
    return clean_label(label)
