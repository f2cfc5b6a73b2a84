"""Slow work for a page, kept off the threads that tables need."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from wasserspiele.play.refusals import NotNow, Refused

MAX_WAITING = 8


class JobQueue:
    """Does one job at a time, in a thread of its own. When it is full, a further job is refused as `busy`."""

    def __init__(self, busy: NotNow) -> None:
        self._busy = busy
        self._thread = ThreadPoolExecutor(1, "jobs")
        self._waiting = 0

    async def run(self, job: Callable[[], bytes]) -> bytes:
        if self._waiting >= MAX_WAITING:
            raise Refused(self._busy)
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._waiting -= 1
