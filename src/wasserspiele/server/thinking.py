"""The server's `Thinker`: bots and the coach think in worker processes, and other slow work waits in queues."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from wasserspiele.bots.kernels import warm_engine
from wasserspiele.core.extras import MissingLibrary, needs_library
from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.play.bot_moves import level_now, needs_engine, seed_for, think
from wasserspiele.play.commands import BotMove
from wasserspiele.play.refusals import Excess, NotNow, Refused
from wasserspiele.play.services import Queue
from wasserspiele.play.table import BotKind, Table
from wasserspiele.play.visitors import Visitor
from wasserspiele.server.background import Background
from wasserspiele.server.custom_bots import CustomBot
from wasserspiele.server.queues import JobQueue, SideProcess, Threads
from wasserspiele.server.store.keeper import SqlKeeper
from wasserspiele.server.workers import BOT_NICENESS, Workers

T = TypeVar("T")

logger = logging.getLogger(__name__)

BOT_WAIT_SECONDS = 1.0
BOT_DEADLINE_SECONDS = 3.0
"""Waiting for a worker and for its answer together stay within a lease."""
BOT_PAUSE_SECONDS = 0.05
"""Between the moves of a table without people, which would otherwise take all the time that there is."""
COACH_WAIT_SECONDS = 10.0
QUICK_COACH_SECONDS = 30.0
"""A job of the coach with a later deadline is a long one, such as a review."""
QUEUE_LENGTH = 8
JOB_DEADLINE_SECONDS = 180.0


def warm(game: str, report: Callable[[float], None]) -> None:
    with needs_library("Numba"):
        from wasserspiele.search.native import reporting
    with reporting(type(GAMES[game]).__module__, report):
        warm_engine(game)


class ServerThinker:
    def __init__(
        self,
        keeper: SqlKeeper,
        workers: int,
        background: Background,
        send: Callable[[str, Visitor, BotMove], Awaitable[object]],
        custom_bots: Iterable[str] = (),
    ) -> None:
        self._keeper = keeper
        games = [name for name, game in GAMES.items() if game.has("engine")]
        # With one worker, the coach could keep the bots waiting for a whole review.
        self._workers = Workers(workers and max(workers, 2), games, warm, self._take_waiting_turns)
        self._custom_bots = {name: CustomBot(name, BOT_DEADLINE_SECONDS) for name in custom_bots}
        self._background = background
        self._send = send
        self._thinking: set[tuple[str, int]] = set()
        """The tables for which a bot is choosing, each with its version."""
        self._waiting: dict[str, str] = {}
        """The tables whose bot waits for its engine, each with its game."""
        self._queues = {queue: _job_queue(queue) for queue in Queue}
        self._long_jobs = 0

    @property
    def has_coach(self) -> bool:
        return self._workers.count > 0

    def prepare(self, game: str) -> float | None:
        return self._workers.prepare(game)

    def take_turn(self, table: Table) -> None:
        self._background.start(self._move(table))

    async def coach(self, function: Callable[..., T], *args: Any, deadline: float) -> T:
        # Of the long jobs that wait, only the next for each of the coach's workers could start in time.
        is_long = deadline > QUICK_COACH_SECONDS
        if is_long and self._long_jobs >= 2 * self._workers.for_coach:
            raise Refused(NotNow.BUSY)
        games = [each.game for each in args if isinstance(each, State)] or list(GAMES)
        if is_long and self._workers.are_compiling:  # The bots may have only one worker meanwhile.
            self.prepare(games[0])
            raise Refused(NotNow.WARMING_UP)
        self._long_jobs += is_long
        try:
            return await self._workers.run(
                games, function, *args, deadline=deadline, patience=COACH_WAIT_SECONDS, coach=True
            )
        finally:
            self._long_jobs -= is_long

    async def work(self, queue: Queue, function: Callable[..., T], *args: Any) -> T:
        return await self._queues[queue].run(function, *args)

    async def take_undone_turns(self, watched: Iterable[Table]) -> None:
        """Take the turns that no process is thinking about: where people wait, and where bots play for spectators."""
        for_spectators = [
            table.id
            for table in watched
            if table.bot_due and not table.waits_for_people and (table.id, table.version) not in self._thinking
        ]
        for table_id in for_spectators + await self._keeper.waiting_for_bots():
            if await self._keeper.take_lease(table_id):
                self._background.start(self._load_and_move(table_id))

    async def close(self) -> None:
        for queue in self._queues.values():
            await queue.runner.close()
        for bot in self._custom_bots.values():
            await bot.close()
        await self._workers.close()

    def _take_waiting_turns(self) -> None:
        for table_id, game in list(self._waiting.items()):
            if self.prepare(game) is None:
                del self._waiting[table_id]
                self._background.start(self._load_and_move(table_id))

    async def _load_and_move(self, table_id: str) -> None:
        await self._move(await self._keeper.table(table_id))

    async def _move(self, table: Table) -> None:
        turn = table.id, table.version
        if table.bot_due is None or turn in self._thinking:
            return
        level = level_now(table, self.prepare)
        if level is None:
            self._waiting[table.id] = table.state.game
            return
        self._thinking.add(turn)
        try:
            if not table.waits_for_people:
                await asyncio.sleep(BOT_PAUSE_SECONDS)
            action, level = await self._choose(table, level)
            await self._send(table.id, Visitor(), BotMove(version=table.version, action=action, level=level))
        except Refused as refused:
            if refused.refusal is not Excess.TOO_MANY_ACTIONS:
                raise
            await self._keeper.rest(table.id)
        finally:
            self._thinking.remove(turn)

    async def _choose(self, table: Table, level: BotKind) -> tuple[str, BotKind]:
        seed = seed_for(table)
        bot = self._custom_bots.get(level)
        if bot and len(table.legal_actions) > 1:
            action = await bot.choose((table.id, table.actor), table.state, seed)
            if action is not None:
                return action, level
        return await choose(self._workers, table.state, level, seed, table.rolls_waited)


def _job_queue(queue: Queue) -> JobQueue:
    if queue is Queue.PAGES:
        return JobQueue(Threads(2), queue.value, length=1000)
    # Someone who steps through a record waits for each short job. The long ones give way even to the bots.
    niceness = 0 if queue is Queue.STEPS else BOT_NICENESS + 1
    runner = Threads(1) if queue is Queue.DRAFTS else SideProcess(JOB_DEADLINE_SECONDS, niceness)
    return JobQueue(runner, queue.value, QUEUE_LENGTH)


async def choose(
    workers: Workers, state: State, level: BotKind, seed: int, rolls_waited: int = 0
) -> tuple[str, BotKind]:
    """A legal action, and the level that chose it: `easy` if the workers are busy or fail, and for a custom bot."""
    legal = state.legal_actions()
    if len(legal) == 1:
        return legal[0], level
    attempts = [level, "easy"] if needs_engine(level) and GAMES[state.game].has("engine") else ["easy"]
    for attempt in attempts:
        try:
            if attempt == "easy":
                action = await asyncio.to_thread(think, state, attempt, seed)
            else:
                action = await workers.run(
                    [state.game],
                    think,
                    state,
                    attempt,
                    seed,
                    rolls_waited,
                    deadline=BOT_DEADLINE_SECONDS,
                    patience=BOT_WAIT_SECONDS,
                    coach=False,
                )
        except (Refused, MissingLibrary):
            continue
        except Exception:
            logger.exception("The %s bot failed at %s", attempt, state.position())
            continue
        if action in legal:
            return action, attempt
        logger.error("The %s bot chose the illegal %r at %s", attempt, action, state.position())
    return legal[seed % len(legal)], "easy"
