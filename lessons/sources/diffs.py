"""What differs between two revisions, field by field and word by word."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from lessons.sources.models import Revision


class Piece(NamedTuple):
    kept: str = ""
    removed: str = ""
    added: str = ""


class Comparison(NamedTuple):
    old: Revision
    new: Revision
    fields: list[tuple[str, list[Piece]]]


def compare(old: Revision, new: Revision) -> Comparison:
    fields = []
    for name in Revision.CONTENT:
        before, after = (str(revision.content[name] or "") for revision in (old, new))
        if before != after:
            heading = new.entry.headings.get(name) or getattr(Revision, name).field.verbose_name
            fields.append((str(heading), compare_words(before, after)))
    return Comparison(old, new, fields)


def compare_words(before: str, after: str) -> list[Piece]:
    old, new = (re.findall(r"\s?\w+|\s?\S|\s", text) for text in (before, after))
    return [
        Piece(kept="".join(old[i:j])) if verb == "equal" else Piece("", "".join(old[i:j]), "".join(new[k:m]))
        for verb, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes()
    ]
