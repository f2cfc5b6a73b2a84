"""The processes in which bots and the coach think. One that overruns its deadline is killed and replaced.

A worker takes a game's jobs once it has warmed up for that game. The first to do so compiles the game's kernels, and
the others find them in the cache. So workers warm up one at a time, except that a game which is wanted starts at once.
"""

import asyncio
import logging
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Collection, Sequence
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


@dataclass(eq=False)
class _Worker:
    process: Process
    games: set[str] = field(default_factory=set)
    """Those for which it is warm."""
    warming: str | None = None
    task: asyncio.Task[Any] | None = None
    """Its job or its warming, if it is not idle."""
    failure: Exception | None = None
    """Why it could not warm up."""


@dataclass
class _Queue:
    """The jobs of the bots, or those of the coach."""

    most_running: int
    running: int = 0
    waiting: dict[asyncio.Future[asyncio.Task[Answer]], tuple[set[str], Job]] = field(default_factory=dict)
    """Oldest first, each with the games that it needs. When a job starts, its future gets the task that runs it."""


class Workers:
    def __init__(
        self,
        count: int,
        games: Sequence[str],
        warm: Callable[[str, Callable[[float], None]], None],
        warmed: Callable[[], None],
    ) -> None:
        """Start `count` processes. Each runs `warm` for each game, and gives it a function to report its progress.

        `warmed` is called in this process whenever a game may have become ready, or hopeless.
        """
        self.count = count
        self._warm = warm
        self._warmed = warmed
        self._shares = dict.fromkeys(games, 0.0)
        """How far each game's kernels are compiled."""
        self._wanted: list[str] = []
        self._failed_starts = 0
        self._missing: MissingLibrary | None = None
        self._workers: list[_Worker] = []
        self._bots = _Queue(most_running=count)
        # The coach's jobs are long, so they leave a worker to the bots.
        self.for_coach = max(count - 1, 1)
        self._coach = _Queue(most_running=self.for_coach)
        self._supervisors = [asyncio.create_task(self._supervise()) for _ in range(count)]

    def prepare(self, game: str) -> float | None:
        """Warm up for a game before the others, and tell how far that is. None if there is nothing to wait for."""
        if game not in self._shares or not self.count or self._missing or self._failed_starts >= _HOPEFUL_STARTS:
            return None
        if any(game in worker.games and not worker.warming for worker in self._workers):
            return None
        if game not in self._wanted:
            self._wanted.append(game)
            self._start_work()
        return self._shares[game]

    @property
    def are_compiling(self) -> bool:
        """Whether a worker is warming up for a game that none has yet, which takes long."""
        warm = {game for worker in self._workers for game in worker.games}
        return any(worker.warming and worker.warming not in warm for worker in self._workers)

    async def run(
        self,
        games: Collection[str],
        function: Callable[..., T],
        *args: Any,
        deadline: float,
        patience: float,
        coach: bool,
    ) -> T:
        """Wait `patience` seconds for a worker that is warm for the games, and `deadline` for its answer.

        Raises `Refused`.
        """
        queue = self._coach if coach else self._bots
        needs = self._shares.keys() & games
        self._require_warm(needs)
        if len(queue.waiting) >= _WAITING_PER_WORKER * self.count:
            raise Refused(NotNow.BUSY)
        started = asyncio.get_running_loop().create_future()
        queue.waiting[started] = needs, Job(function, args, deadline)
        self._start_work()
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

    def _require_warm(self, games: set[str]) -> None:
        if self._missing:
            raise self._missing.with_traceback(None)
        if not self.count:
            raise Refused(NotNow.NO_WORKERS)
        for game in games.difference(*(worker.games for worker in self._workers)):
            raise Refused(NotNow.CANNOT_START if self.prepare(game) is None else NotNow.WARMING_UP)

    def _start_work(self) -> None:
        """Give the idle workers to the jobs that wait, the bots' first. A hint goes before a longer review."""
        for queue in (self._bots, self._coach):
            for started, (needs, job) in sorted(queue.waiting.items(), key=lambda each: each[1][1].deadline):
                able = (each for each in self._idle() if needs <= each.games)
                if queue.running < queue.most_running and (worker := next(able, None)):
                    del queue.waiting[started]
                    queue.running += 1
                    worker.task = asyncio.create_task(self._work(worker, job, queue))
                    started.set_result(worker.task)
        # Those with the fewest games go first, so that a game which is ready keeps its worker.
        for worker in sorted(self._idle(), key=lambda each: len(each.games)):
            if next_game := self._game_to_warm(worker):
                worker.warming = next_game
                worker.task = asyncio.create_task(self._warm_up(worker, next_game))

    def _idle(self) -> list[_Worker]:
        return [worker for worker in self._workers if worker.task is None]

    def _game_to_warm(self, worker: _Worker) -> str | None:
        begun = {game for each in self._workers for game in (*each.games, each.warming)}
        games = [game for game in self._wanted if game not in begun]
        if not any(each.warming for each in self._workers):
            games += [*self._wanted, *self._shares]
        return next((game for game in games if game not in worker.games), None)

    async def _warm_up(self, worker: _Worker, game: str) -> None:
        def note(share: float) -> None:
            self._shares[game] = max(share, self._shares[game])

        try:
            answer = await ask(worker.process, Job(self._warm, (game,), _WARMING_SECONDS, reports=True), note)
        except (OSError, EOFError) as error:
            answer = Answer(error=error)
        if answer.error:
            worker.failure = answer.error
            kill(worker.process)
            return
        worker.games.add(game)
        worker.warming = worker.task = None
        if len(worker.games) == len(self._shares):
            self._failed_starts = 0
        self._start_work()
        self._warmed()

    async def _work(self, worker: _Worker, job: Job, queue: _Queue) -> Answer:
        try:
            answer = await ask(worker.process, job)
            worker.task = None
        except Exception as error:
            logger.warning("A worker was replaced after %s in %r", type(error).__name__, job.function)
            kill(worker.process)
            answer = Answer(error=Refused(NotNow.TOO_SLOW))
        queue.running -= 1
        self._start_work()
        return answer

    async def _supervise(self) -> None:
        """Keep one worker running. The pause between starts grows for as long as they fail."""
        pause = _SHORTEST_RESTART_SECONDS
        while not self._missing:
            failure = await self._run_worker()
            if isinstance(failure, MissingLibrary):
                self._missing = failure
                failure.log_once()
            elif failure:
                if not self._failed_starts:
                    logger.error("A worker did not start, so bots play easy for now: %s", failure)
                self._failed_starts += 1
            pause = min(pause * 4, _LONGEST_RESTART_SECONDS) if failure else _SHORTEST_RESTART_SECONDS
            self._start_work()
            self._warmed()
            await asyncio.sleep(pause)

    async def _run_worker(self) -> Exception | None:
        """Start a worker, and offer it for work until it ends. Returns why it could not start or warm up."""
        try:
            worker = _Worker(await start_worker(BOT_NICENESS))
        except OSError as error:
            return error
        self._workers.append(worker)
        try:
            self._start_work()
            await worker.process.wait()
            if worker.task:
                await asyncio.wait([worker.task])
            return worker.failure
        finally:
            self._workers.remove(worker)
            kill(worker.process)
            await worker.process.wait()


async def start_worker(niceness: int) -> Process:
    """The higher its `niceness`, the more the process gives way to others."""
    command = (sys.executable, "-P", "-m", "wasserspiele.server.worker", str(niceness))
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=os.environ | _ONE_THREAD)


async def ask(process: Process, job: Job, note: Callable[[float], None] = lambda _: None) -> Answer:
    """`note` gets the shares that the job reports."""
    assert process.stdin and process.stdout
    async with asyncio.timeout(job.deadline):
        process.stdin.write(frame(job))
        while True:
            (size,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
            answer = Answer(*pickle.loads(await process.stdout.readexactly(size)))
            if answer.share is None:
                return answer
            note(answer.share)


def kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        if sys.platform == "win32":
            process.kill()
        elif process.returncode is None:
            # `process.kill` would first reap a process that has just ended, which asyncio then reports as lost.
            os.kill(process.pid, signal.SIGKILL)
