"""Codes that a child can copy from a projector."""

import unicodedata

from django.utils.crypto import get_random_string

# No two look alike (no 0/O/D/Q, 1/I/L, 2/Z, 5/S, 6/G, 8/B, U/V), and without vowels they spell nothing.
ALPHABET = "CFHJKMNPRTWXY3479"
CODE_LENGTH = 8


def new_code() -> str:
    return get_random_string(CODE_LENGTH, ALPHABET)


def clean_code(typed: str) -> str:
    """A code as stored, from one typed in any letter case, with spaces or dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def spaced(code: str) -> str:
    middle = len(code) // 2
    return f"{code[:middle]} {code[middle:]}"
