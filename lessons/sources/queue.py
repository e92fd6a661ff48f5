"""The reviewers' list of entries."""

from dataclasses import dataclass

from lessons.sources.loading import load_standings
from lessons.sources.standing import Reason, Standing


@dataclass(frozen=True)
class Queue:
    everything: list[Standing]

    @property
    def waiting(self) -> list[Standing]:
        """The most urgent first."""
        waiting = [standing for standing in self.everything if standing.reasons]
        return sorted(waiting, key=lambda standing: list(Reason).index(standing.reasons[0]))

    @property
    def by_reason(self) -> dict[Reason, list[Standing]]:
        waiting = self.waiting
        groups = {
            reason: [standing for standing in waiting if reason in standing.reasons] for reason in Reason
        }
        return {reason: group for reason, group in groups.items() if group}

    def select(self, show: str, search: str) -> list[Standing]:
        """`show` is "all" or a reason. A search looks through everything unless a reason narrows it."""
        if show in Reason.values:
            chosen = self.by_reason.get(Reason(show), [])
        else:
            chosen = self.everything if show == "all" or search else self.waiting
        return [standing for standing in chosen if search.casefold() in _searched_text(standing)]

    def next_after(self, slug: str) -> Standing | None:
        waiting = self.waiting
        slugs = [standing.entry.slug for standing in waiting]
        place = slugs.index(slug) if slug in slugs else -1
        return next(iter(waiting[place + 1 :] + waiting[: max(place, 0)]), None)


def read_queue() -> Queue:
    return Queue(load_standings())


def _searched_text(standing: Standing) -> str:
    return " ".join(
        [standing.entry.slug, *(str(part or "") for part in standing.current.content.values())]
    ).casefold()
