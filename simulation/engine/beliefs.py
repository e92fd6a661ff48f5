"""What a rule's log believes at the end of one world, set against the truth."""

from typing import Any, NamedTuple

STALE_GAP = 0.1
# A small group misses many an item in any one period, and meets it again in the next.
STALE_SHARE_OF_RUN = 0.25


class Belief(NamedTuple):
    item: int
    estimate: float
    truth: float
    impressions: int
    last_shown: int  # The period, or 0 for never.
    stale: bool  # Far off, and not shown to the group in the last quarter of the run.

    @property
    def underrated_by(self) -> float:
        return self.truth - self.estimate


def read_beliefs(result: dict[str, Any], rule: str, group: str) -> list[Belief]:
    """One for each item."""
    stored = result["outcomes"][rule]["beliefs"][group]
    long_ago = result["request"]["periods"] * (1 - STALE_SHARE_OF_RUN)
    columns = (stored[name] for name in ("estimate", "truth", "impressions", "last_shown"))
    return [
        Belief(item, estimate, truth, shown, last, abs(truth - estimate) >= STALE_GAP and last <= long_ago)
        for item, (estimate, truth, shown, last) in enumerate(zip(*columns, strict=True))
    ]
