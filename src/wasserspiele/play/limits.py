"""The limits of a server, all well above real use."""

import time
from dataclasses import dataclass

from wasserspiele.core.errors import Refusal
from wasserspiele.play.refusals import Refused


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 1_000_000
    message_bytes: int = 4096
    json_depth: int = 32
    name_length: int = 40
    actions_per_table: int = 50_000
    sockets: int = 10_000
    sockets_per_table: int = 100
    sockets_per_address: int = 200
    messages_per_minute: int = 300
    requests_per_minute: int = 3000
    tables_per_hour: int = 120
    silence_seconds: int = 15
    """A socket is pinged after this long, and dropped if it then fails to answer or to read for as long again."""


class Rate:
    """At most `limit` uses per key at once, and as many again in each `period` of seconds."""

    def __init__(self, limit: int, period: float, refusal: Refusal) -> None:
        self._limit = limit
        self._period = period
        self._refusal = refusal
        self._rested: dict[str, float] = {}
        """When each key will have its whole allowance again."""
        self._tidied = time.monotonic()

    def spend(self, key: str | None, uses: int = 1) -> None:
        """Count the uses if at least one is left, or raise `Refused`. The key None is exempt."""
        if key is None:
            return
        now = time.monotonic()
        if now - self._tidied > 60:
            self._rested = {each: rested for each, rested in self._rested.items() if rested > now}
            self._tidied = now
        debt, each_use = max(self._rested.get(key, now) - now, 0), self._period / self._limit
        if debt + each_use > self._period * (1 + 1e-9):
            raise Refused(self._refusal, limit=self._limit)
        self._rested[key] = now + debt + uses * each_use
