"""The app's `Thinker`. What is slow goes to a second worker, so that no move waits for it."""

import asyncio
import logging
import pickle
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from wasserspiele.bots.kernels import warm_engine
from wasserspiele.games import GAMES
from wasserspiele.play.bot_moves import level_now, needs_engine, seed_for, think
from wasserspiele.play.commands import BotMove
from wasserspiele.play.refusals import Refused
from wasserspiele.play.services import Queue
from wasserspiele.play.table import BotKind, Table
from wasserspiele.play.visitors import Visitor

T = TypeVar("T")

logger = logging.getLogger(__name__)

BOT_DEADLINE_SECONDS = 10
BOT_PAUSE_SECONDS = 0.05
"""Between the moves of a table without people, which would otherwise take all the time that there is."""
JOB_DEADLINE_SECONDS = 180
WARMING_SECONDS = 60
SLOWNESS = 3
"""The coach's deadlines are meant for a computer. A phone gets so many times as long."""
_SLOW_QUEUES = (Queue.TRIALS, Queue.KITS)


class SecondWorker(Protocol):
    async def run(self, job: bytes, kind: str, deadline: float) -> bytes:
        """The answer of `jobs.answer`. The `kind` is `bot`, `coach` or a queue's name. Raises `Refused` if it fails."""


def warm(game: str) -> None:
    """The engine itself stays in the second worker."""
    warm_engine(game)


class DeviceThinker:
    has_coach = True

    def __init__(self, worker: SecondWorker, send: Callable[[str, Visitor, BotMove], Awaitable[object]]) -> None:
        self._worker = worker
        self._send = send
        self._thinking: dict[tuple[str, int], asyncio.Future[None]] = {}
        """By the table's id and version."""
        self._warming: dict[str, asyncio.Future[None]] = {}
        """By game."""
        self._waiting: dict[str, Table] = {}
        """The tables whose bot waits for its engine, by their id."""

    def prepare(self, game: str) -> float | None:
        """The engine comes ready-made, and there is no telling how far its loading is."""
        if not GAMES[game].has("engine"):
            return None
        if game not in self._warming:
            self._warming[game] = asyncio.ensure_future(self._warm(game))
            self._warming[game].add_done_callback(lambda _: self._take_waiting_turns())
        return None if self._warming[game].done() else 0

    def take_turn(self, table: Table) -> None:
        turn = table.id, table.version
        level = level_now(table, self.prepare)
        self._waiting.pop(table.id, None)
        if table.bot_due and not level:
            self._waiting[table.id] = table
        elif level and turn not in self._thinking:
            self._thinking[turn] = asyncio.ensure_future(self._move(table, level))
            self._thinking[turn].add_done_callback(lambda _: self._thinking.pop(turn))

    async def coach(self, function: Callable[..., T], *args: Any, deadline: float) -> T:
        return await self._run(function, args, "coach", SLOWNESS * deadline)

    async def work(self, queue: Queue, function: Callable[..., T], *args: Any) -> T:
        if queue in _SLOW_QUEUES:
            return await self._run(function, args, queue.name.lower(), JOB_DEADLINE_SECONDS)
        return function(*args)

    async def _warm(self, game: str) -> None:
        try:
            await self._run(warm, (game,), "bot", WARMING_SECONDS)
        except Exception:
            logger.exception("The engine of %s did not load", game)

    def _take_waiting_turns(self) -> None:
        for table in list(self._waiting.values()):
            self.take_turn(table)

    async def _move(self, table: Table, level: BotKind) -> None:
        if not table.waits_for_people:
            await asyncio.sleep(BOT_PAUSE_SECONDS)
        action, level = await self._choose(table, level)
        # The table may be gone, or the storage full. In that case the turn is taken again while a page watches.
        with suppress(Refused):
            await self._send(table.id, Visitor(), BotMove(version=table.version, action=action, level=level))

    async def _choose(self, table: Table, level: BotKind) -> tuple[str, BotKind]:
        """A legal action, and the level that chose it: `easy` if a stronger one fails, and for a custom bot."""
        state, seed = table.state, seed_for(table)
        if len(table.legal_actions) == 1:
            return table.legal_actions[0], level
        if needs_engine(level) and GAMES[state.game].has("engine"):
            try:
                arguments = state, level, seed, table.rolls_waited
                return await self._run(think, arguments, "bot", BOT_DEADLINE_SECONDS), level
            except Exception:
                logger.exception("The %s bot failed at %s", level, state.position())
        return think(state, "easy", seed), "easy"

    async def _run(self, function: Callable[..., T], args: tuple[Any, ...], kind: str, deadline: float) -> T:
        result: T
        result, error = pickle.loads(await self._worker.run(pickle.dumps((function, args)), kind, deadline))
        if error:
            raise error
        return result
