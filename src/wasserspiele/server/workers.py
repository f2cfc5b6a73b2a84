"""The processes in which bots and the coach think. One that overruns its deadline is killed and replaced."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from wasserspiele.play.refusals import NotNow, Refused
from wasserspiele.server.worker import HEADER, frame

T = TypeVar("T")

logger = logging.getLogger(__name__)

_WARMING_SECONDS = 1800
_WAITING_PER_WORKER = 4
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


class Workers:
    def __init__(self, count: int, warm: Callable[[], None]) -> None:
        self.count = count
        self._warm = warm
        self._idle: list[Process] = []
        self._ready = 0
        self._waiting = 0
        self._coaching = 0
        self._freed = asyncio.Event()
        # One compiles, and the others then find its work in the cache.
        self._warming = asyncio.Lock()
        self._keepers = [asyncio.create_task(self._keep_one()) for _ in range(count)]

    async def run(self, function: Callable[..., T], *args: Any, deadline: float, patience: float, coach: bool) -> T:
        """Wait up to `patience` seconds for a worker, then up to `deadline` for its answer. Raises `Refused`."""
        process = await self._take(patience, coach)
        self._coaching += coach
        # A caller that goes away must not cost a warm worker, so the job runs on without it.
        job = asyncio.create_task(self._work(process, function, args, deadline, coach))
        done, outcome = await asyncio.shield(job)
        if not done:
            raise outcome
        return cast("T", outcome)

    async def close(self) -> None:
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    async def _take(self, patience: float, coach: bool) -> Process:
        if not self._ready:
            raise Refused(NotNow.WARMING_UP if self.count else NotNow.NO_WORKERS)
        if self._waiting >= _WAITING_PER_WORKER * self.count:
            raise Refused(NotNow.BUSY)
        self._waiting += 1
        try:
            async with asyncio.timeout(patience):
                # The coach's jobs are long, so they leave a worker to the bots.
                while not self._idle or (coach and self._coaching >= max(self.count - 1, 1)):
                    self._freed.clear()
                    await self._freed.wait()
        except TimeoutError:
            raise Refused(NotNow.BUSY) from None
        finally:
            self._waiting -= 1
        return self._idle.pop()

    async def _work(
        self, process: Process, function: Callable[..., Any], args: tuple[Any, ...], deadline: float, coach: bool
    ) -> tuple[bool, Any]:
        try:
            answer = await _ask(process, function, args, deadline)
        except Exception as error:
            logger.warning("A worker was replaced after %s in %r", type(error).__name__, function)
            _kill(process)
            return False, Refused(NotNow.TOO_SLOW)
        finally:
            self._coaching -= coach
            self._freed.set()
        self._idle.append(process)
        return answer

    async def _keep_one(self) -> None:
        pause = 0.1
        while True:
            try:
                await self._live()
                pause = 0.1
            except (OSError, EOFError) as error:
                logger.error("A worker did not start, so bots play easy for now: %s", error)
                pause = min(pause * 4, 300)
            await asyncio.sleep(pause)

    async def _live(self) -> None:
        process = None
        try:
            async with self._warming:
                command = (sys.executable, "-P", "-m", "wasserspiele.server.worker")
                process = await asyncio.create_subprocess_exec(
                    *command, stdin=PIPE, stdout=PIPE, env=os.environ | _ONE_THREAD
                )
                done, outcome = await _ask(process, self._warm, (), _WARMING_SECONDS)
            if not done:
                raise OSError(outcome)
            self._ready += 1
            self._idle.append(process)
            self._freed.set()
            await process.wait()
            self._ready -= 1
        finally:
            if process:
                with suppress(ValueError):
                    self._idle.remove(process)
                _kill(process)
                await process.wait()


async def _ask(
    process: Process, function: Callable[..., Any], args: tuple[Any, ...], seconds: float
) -> tuple[bool, Any]:
    assert process.stdin and process.stdout
    async with asyncio.timeout(seconds):
        process.stdin.write(frame((function, args, seconds)))
        (size,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
        return cast("tuple[bool, Any]", pickle.loads(await process.stdout.readexactly(size)))


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
