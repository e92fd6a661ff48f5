import time
from dataclasses import dataclass

from django.core.cache import cache
from django.http import HttpRequest


@dataclass(frozen=True)
class Throttle:
    """At most `limit` counted events per key in each window, in this process."""

    name: str
    limit: int
    seconds: int

    def count(self, key: object) -> None:
        slot = self._slot(key)
        cache.add(slot, 0, 2 * self.seconds)
        cache.incr(slot)

    def exceeded(self, key: object) -> bool:
        return cache.get(self._slot(key), 0) >= self.limit

    def _slot(self, key: object) -> str:
        return f"{self.name}:{key}:{int(time.time() // self.seconds)}"


def client_address(request: HttpRequest) -> str:
    return request.META.get("REMOTE_ADDR", "")
