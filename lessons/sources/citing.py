"""Entries as other pages name them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.core.cache import caches
from django.utils.translation import get_language

from lessons.sources.loading import change_stamp, in_force
from lessons.sources.shipped import check_slugs


class Citation(NamedTuple):
    slug: str
    kind: str
    label: str
    withdrawn: bool
    path: str


def all_citations() -> dict[str, Citation]:
    """One small query, unless an entry has changed since this process last looked."""
    key = f"citations:{change_stamp()}:{get_language()}"
    return caches["template_fragments"].get_or_set(key, _read_citations, 3600) or {}


def citations(slugs: Iterable[str], known: dict[str, Citation] | None = None) -> list[Citation]:
    known = known or all_citations()
    return [known[slug] for slug in check_slugs(slugs) if slug in known]


def _read_citations() -> dict[str, Citation]:
    found = {}
    for standing in in_force():
        entry, label = standing.entry, standing.shown.text["label"]
        found[entry.slug] = Citation(
            entry.slug, entry.kind, label, standing.withdrawn, entry.get_absolute_url()
        )
    return found
