"""How often an address or a socket may do something."""

import time
from collections.abc import Callable

from wasserspiele.core.errors import Refusal
from wasserspiele.play.refusals import Refused

_FORGET_EVERY_SECONDS = 60
_ROUNDING = 1e-9


class Rate:
    """Each key has an allowance of `limit` uses. It may spend them at once, and they come back evenly over `period`."""

    def __init__(
        self, limit: int, period: float, refusal: Refusal, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._limit = limit
        self._period = period
        self._refusal = refusal
        self._clock = clock
        self._full_at: dict[str, float] = {}
        """When each key will have its whole allowance again."""
        self._forgot_at = clock()

    def spend(self, key: str | None, uses: int = 1) -> None:
        """Count the uses, or raise `Refused` if the key has none left. The key None is exempt.

        One use that is left pays for any number, and the key then waits longer. Otherwise a request that costs more
        than the whole allowance could never be made.
        """
        if key is None:
            return
        now = self._clock()
        if now - self._forgot_at > _FORGET_EVERY_SECONDS:
            self._full_at = {each: full_at for each, full_at in self._full_at.items() if full_at > now}
            self._forgot_at = now
        seconds_per_use = self._period / self._limit
        seconds_owed = max(self._full_at.get(key, now) - now, 0)
        if seconds_owed + seconds_per_use > self._period * (1 + _ROUNDING):
            raise Refused(self._refusal, limit=self._limit)
        self._full_at[key] = now + seconds_owed + uses * seconds_per_use

    def give_back(self, key: str | None) -> None:
        """Undo one use that `spend` has counted."""
        if key is not None and key in self._full_at:
            self._full_at[key] -= self._period / self._limit
