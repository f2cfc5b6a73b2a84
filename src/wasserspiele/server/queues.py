"""Slow work for pages, kept off the event loop."""

import asyncio
import logging
from asyncio.subprocess import Process
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeVar, cast

from wasserspiele.play.refusals import NotNow, Refused
from wasserspiele.server.worker import Job
from wasserspiele.server.workers import ask, kill, start_worker

T = TypeVar("T")

logger = logging.getLogger(__name__)


class Runner(Protocol):
    async def run(self, function: Callable[..., T], *args: Any) -> T: ...

    async def close(self) -> None: ...


class JobQueue:
    """When `length` jobs run or wait, a further one is refused at once."""

    def __init__(self, runner: Runner, refusal: NotNow, length: int) -> None:
        self.runner = runner
        self._refusal = refusal
        self._room = length

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        if not self._room:
            raise Refused(self._refusal)
        self._room -= 1
        try:
            return await self.runner.run(function, *args)
        finally:
            self._room += 1


class Threads:
    """For short jobs. Threads share the interpreter's lock with the event loop, so a long one would slow every move."""

    def __init__(self, count: int) -> None:
        self._pool = ThreadPoolExecutor(count, "jobs")

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pool, function, *args)

    async def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class SideProcess:
    """For long jobs, one at a time. It starts with the first, and is replaced if one overruns its deadline."""

    def __init__(self, deadline: float, niceness: int) -> None:
        self._niceness = niceness
        self._deadline = deadline
        self._process: Process | None = None
        self._turn = asyncio.Lock()

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        async with self._turn:
            answer = None
            try:
                if self._process is None or self._process.returncode is not None:
                    self._process = await start_worker(self._niceness)
                answer = await ask(self._process, Job(function, args, self._deadline))
            except (OSError, EOFError) as error:
                logger.warning("A job was given up after %s in %r", type(error).__name__, function)
                raise Refused(NotNow.GIVEN_UP) from None
            finally:
                # Its answer could still come, and would be taken for that of the next job.
                if answer is None:
                    await self.close()
        if answer.error:
            raise answer.error
        return cast("T", answer.value)

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            kill(process)
            await process.wait()
