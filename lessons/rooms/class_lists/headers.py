"""The row that says which columns hold the names."""

import re
import unicodedata

from lessons.rooms.class_lists.tables import Row, Table, mostly

# Headings in lower case, without accents, spaces or punctuation. Earlier ones win.
FIRST = [
    "firstname",
    "firstnames",
    "givenname",
    "givennames",
    "forename",
    "first",
    "vorname",
    "rufname",
    "prenom",
    "voornaam",
]
LAST = [
    "lastname",
    "surname",
    "familyname",
    "last",
    "nachname",
    "familienname",
    "nomdefamille",
    "apellidos",
    "apellido",
    "cognome",
    "sobrenome",
    "achternaam",
]
WHOLE = [
    "fullname",
    "studentname",
    "name",
    "names",
    "displayname",
    "student",
    "students",
    "pupil",
    "pupils",
    "learner",
    "participant",
    "label",
    "schuler",
    "schulerin",
    "nom",
    "eleve",
    "nombre",
    "nombrecompleto",
    "alumno",
    "nome",
    "naam",
]
# These are also surnames and roles, so beside other cells one of them alone does not make a header.
ALSO_NAMES = {"first", "last", "student"}
HEADER_WITHIN = 20

_QUALIFIER = re.compile(r"^(students?|pupils?|legal|preferred)(?=.*name)")


def _heading(cell: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub(r"\(.*?\)", "", cell[:100])).casefold()
    return _QUALIFIER.sub("", "".join(filter(str.isalnum, letters)))


def headed_columns(row: Row) -> list[int]:
    """The columns that this row heads with a word for a name, in the order of a label."""
    headings = [_heading(cell) for cell in row.cells]
    first, last, whole = (
        [headings.index(word) for word in words if word in headings][:1] for words in (FIRST, LAST, WHOLE)
    )
    # Beside one part of a name, a plain "Name" is the other part; "Full name" is not.
    if whole and not (first and last) and headings[whole[0]] in ("fullname", "student"):
        return whole
    return (first + (last or whole)) if first else whole + last


def find_header(table: Table) -> Row | None:
    def is_header(row: Row) -> bool:
        columns = headed_columns(row)
        if len(columns) == 1 and _heading(word := row.cell(columns[0])) in ALSO_NAMES and len(row.filled) > 1:
            is_role = mostly([other.cell(columns[0]) for other in table[:HEADER_WITHIN]], word.__eq__)
            widest_above = max((len(above.filled) for above in table if above.line < row.line), default=0)
            return not is_role and widest_above < len(row.filled)
        return bool(columns)

    headers = filter(is_header, table[:HEADER_WITHIN])
    return max(headers, key=lambda row: (len(headed_columns(row)), len(row.filled)), default=None)


def is_heading(cell: str) -> bool:
    return _heading(cell) in FIRST + LAST + WHOLE
