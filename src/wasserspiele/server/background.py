"""Work that no request waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from wasserspiele.play.refusals import Refused

logger = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(_quietly(job))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: job.close())  # It never began if the task was cancelled at once.

    def repeat(self, job: Callable[[], Awaitable[None]], pause_seconds: float) -> None:
        async def again_and_again() -> None:
            while True:
                await _quietly(job())
                await asyncio.sleep(pause_seconds)

        self.start(again_and_again())

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def _quietly(job: Awaitable[None]) -> None:
    """Work that is refused is either no longer wanted, or is found again by a later sweep."""
    try:
        await job
    except Refused:
        pass
    except Exception:
        logger.exception("Background work failed")
