"""Numbers as people type them."""

import re
import unicodedata
from fractions import Fraction

# No exponents: Fraction("1e999999999") would compute for minutes.
_NUMBER = re.compile(r"(?:(\d{1,9}) (?=\d+/))?(\d{1,9}/\d{1,9}|\d{1,9}\.?\d{0,20}|\.\d{1,20})", re.ASCII)
_SIGNS = str.maketrans({",": ".", "−": "-", "–": "-", "⁄": "/", "÷": "/"})
_GLUED_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")


def read_number(typed: str) -> Fraction | None:
    """Read 3/4, 0.75, 0,75, ¾, 2 1/2 or −1/5 exactly; None if it is no number."""
    text = unicodedata.normalize("NFKC", _GLUED_FRACTION.sub(" ", typed[:100])).translate(_SIGNS)
    text = re.sub(" ?/ ?", "/", " ".join(text.split()))
    sign = -1 if text.startswith("-") else 1
    found = _NUMBER.fullmatch(re.sub("^[+-] ?", "", text))
    if not found:
        return None
    try:
        return sign * (int(found[1] or 0) + Fraction(found[2]))
    except ZeroDivisionError:
        return None
