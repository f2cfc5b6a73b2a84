"""Slow work for pages, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from wasserspiele.play.refusals import NotNow, Refused

T = TypeVar("T")


class JobQueue:
    """Runs jobs in threads of its own. When `length` of them run or wait, a further one is refused."""

    def __init__(self, refusal: NotNow, threads: int, length: int) -> None:
        self._refusal = refusal
        self._threads = ThreadPoolExecutor(threads, "jobs")
        self._room = length

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        if not self._room:
            raise Refused(self._refusal)
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, function, *args)
        finally:
            self._room += 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
