"""The shipped count of the pinned file, and how another count differs from it."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

from django.utils.translation import gettext as _

from lessons.sources.bandit import pinned
from lessons.sources.bandit.counting import Count
from lessons.sources.bandit.errors import LogError

AGGREGATE_FILE = Path(__file__).with_name("aggregate.json")


class Aggregate(TypedDict):
    provenance: dict[str, Any]
    count: Count


class Difference(TypedDict):
    figure: str
    found: object
    shipped: object


@cache
def shipped_aggregate() -> Aggregate:
    return json.loads(AGGREGATE_FILE.read_bytes())


def write_aggregate(count: Count) -> str:
    """The text of aggregate.json."""
    if count["sha256"] != pinned.SHA256:
        raise LogError(
            _("This is not the pinned file, so the aggregate's provenance would not be true of it.")
        )
    return json.dumps({"provenance": pinned.PROVENANCE, "count": count}, indent=1) + "\n"


def find_differences(count: Count, shipped: Count) -> list[Difference]:
    """Figure by figure. The bytes do not count: a copy that was saved again holds the same log."""
    found, expected = dict(_figures(count)), dict(_figures(shipped))
    return [
        {"figure": figure, "found": found.get(figure, 0), "shipped": expected.get(figure, 0)}
        for figure in expected | found
        if found.get(figure, 0) != expected.get(figure, 0)
    ]


def _figures(count: Count) -> Iterator[tuple[str, object]]:
    for name, value in count.items():
        if isinstance(value, dict):
            for key, share in value.items():
                yield from ((f"{name}.{key}.{part}", number) for part, number in share.items())
        elif name not in ("sha256", "bytes"):
            yield name, value
