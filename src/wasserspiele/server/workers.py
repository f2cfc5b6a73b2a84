"""The processes in which bots and the coach think. One that overruns its deadline is killed and replaced."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from wasserspiele.core.extras import MissingLibrary
from wasserspiele.play.refusals import NotNow, Refused
from wasserspiele.server.worker import HEADER, Answer, Job, frame

T = TypeVar("T")

logger = logging.getLogger(__name__)

_WARMING_SECONDS = 1800
BOT_NICENESS = 5
_WAITING_PER_WORKER = 4
_SHORTEST_RESTART_SECONDS = 0.1
_LONGEST_RESTART_SECONDS = 300
_HOPEFUL_STARTS = 3
"""After so many failed starts in a row, people are no longer told that the coach is warming up."""
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS", "RAYON_NUM_THREADS"), "1")


@dataclass
class _Queue:
    """The jobs of the bots, or those of the coach."""

    most_running: int
    running: int = 0
    waiting: dict[asyncio.Future[asyncio.Task[Answer]], Job] = field(default_factory=dict)
    """Oldest first. When a job starts, its future gets the task that runs it."""


class Workers:
    def __init__(self, count: int, warm: Callable[[], None]) -> None:
        """Start `count` processes. Each runs `warm`, which compiles the kernels, before it takes a job."""
        self.count = count
        self._warm = warm
        self._warmed = 0
        self._failed_starts = 0
        self._missing: MissingLibrary | None = None
        self._idle: list[Process] = []
        self._bots = _Queue(most_running=count)
        # The coach's jobs are long, so they leave a worker to the bots.
        self.for_coach = max(count - 1, 1)
        self._coach = _Queue(most_running=self.for_coach)
        # One worker compiles, and the others then find its work in the cache.
        self._warming = asyncio.Lock()
        self._supervisors = [asyncio.create_task(self._supervise()) for _ in range(count)]

    async def run(self, function: Callable[..., T], *args: Any, deadline: float, patience: float, coach: bool) -> T:
        """Wait up to `patience` seconds for a worker, then up to `deadline` for its answer. Raises `Refused`."""
        queue = self._coach if coach else self._bots
        if self._missing:
            raise self._missing.with_traceback(None)
        if not self._warmed and self._failed_starts >= _HOPEFUL_STARTS:
            raise Refused(NotNow.CANNOT_START)
        if not self._warmed:
            raise Refused(NotNow.WARMING_UP if self.count else NotNow.NO_WORKERS)
        if len(queue.waiting) >= _WAITING_PER_WORKER * self.count:
            raise Refused(NotNow.BUSY)
        started = asyncio.get_running_loop().create_future()
        queue.waiting[started] = Job(function, args, deadline)
        self._start_jobs()
        try:
            await asyncio.wait([started], timeout=patience)
        finally:
            queue.waiting.pop(started, None)
        if not started.done():
            raise Refused(NotNow.BUSY)
        # A caller that goes away must not cost a warm worker, so the job runs on without it.
        answer = await asyncio.shield(started.result())
        if answer.error:
            raise answer.error
        return cast("T", answer.value)

    async def close(self) -> None:
        for supervisor in self._supervisors:
            supervisor.cancel()
        await asyncio.gather(*self._supervisors, return_exceptions=True)

    def _start_jobs(self) -> None:
        """Give the idle workers to the jobs that wait, the bots' first. A hint goes before a longer review."""
        for queue in (self._bots, self._coach):
            while self._idle and queue.waiting and queue.running < queue.most_running:
                started = min(queue.waiting, key=lambda each: queue.waiting[each].deadline)
                job = queue.waiting.pop(started)
                queue.running += 1
                started.set_result(asyncio.create_task(self._work(self._idle.pop(), job, queue)))

    async def _work(self, process: Process, job: Job, queue: _Queue) -> Answer:
        try:
            answer = await ask(process, job)
            self._idle.append(process)
        except Exception as error:
            logger.warning("A worker was replaced after %s in %r", type(error).__name__, job.function)
            kill(process)
            answer = Answer(error=Refused(NotNow.TOO_SLOW))
        queue.running -= 1
        self._start_jobs()
        return answer

    async def _supervise(self) -> None:
        """Keep one worker running. The pause between starts grows for as long as they fail."""
        pause = _SHORTEST_RESTART_SECONDS
        while True:
            try:
                await self._run_worker()
                pause = _SHORTEST_RESTART_SECONDS
            except MissingLibrary as missing:
                self._missing = missing
                missing.log_once()
                return
            except (OSError, EOFError) as error:
                if not self._failed_starts:
                    logger.error("A worker did not start, so bots play easy for now: %s", error)
                self._failed_starts += 1
                pause = min(pause * 4, _LONGEST_RESTART_SECONDS)
            await asyncio.sleep(pause)

    async def _run_worker(self) -> None:
        """Start a worker, warm it, and offer it for jobs until it ends."""
        process = None
        try:
            async with self._warming:
                process = await start_worker(BOT_NICENESS)
                answer = await ask(process, Job(self._warm, (), _WARMING_SECONDS))
            if answer.error:
                raise answer.error if isinstance(answer.error, MissingLibrary) else OSError(answer.error)
            self._failed_starts = 0
            self._warmed += 1
            self._idle.append(process)
            self._start_jobs()
            await process.wait()
            self._warmed -= 1
        finally:
            if process:
                with suppress(ValueError):
                    self._idle.remove(process)
                kill(process)
                await process.wait()


async def start_worker(niceness: int) -> Process:
    """The higher its `niceness`, the more the process gives way to others."""
    command = (sys.executable, "-P", "-m", "wasserspiele.server.worker", str(niceness))
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=os.environ | _ONE_THREAD)


async def ask(process: Process, job: Job) -> Answer:
    assert process.stdin and process.stdout
    async with asyncio.timeout(job.deadline):
        process.stdin.write(frame(job))
        (size,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
        return Answer(*pickle.loads(await process.stdout.readexactly(size)))


def kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
