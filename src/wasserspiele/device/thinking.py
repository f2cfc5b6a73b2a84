"""The app's `Thinker`. What is slow goes to a second worker, so that no move waits for it."""

import asyncio
import logging
import pickle
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from wasserspiele.games import GAMES
from wasserspiele.play.bot_moves import seed_for, think
from wasserspiele.play.commands import BotMove
from wasserspiele.play.refusals import Refused
from wasserspiele.play.services import Queue
from wasserspiele.play.table import Level, Table
from wasserspiele.play.visitors import Visitor

T = TypeVar("T")

logger = logging.getLogger(__name__)

BOT_DEADLINE_SECONDS = 10
BOT_PAUSE_SECONDS = 0.05
"""Between the moves of a table without people, which would otherwise take all the time that there is."""
JOB_DEADLINE_SECONDS = 180
SLOWNESS = 3
"""The coach's deadlines are meant for a computer. A phone gets so many times as long."""
_SLOW_QUEUES = (Queue.TRIALS, Queue.KITS)


class SecondWorker(Protocol):
    async def run(self, job: bytes, kind: str, deadline: float) -> bytes:
        """The answer of `jobs.answer`. The `kind` is `bot`, `coach` or a queue's name. Raises `Refused` if it fails."""


class DeviceThinker:
    has_coach = True

    def __init__(self, worker: SecondWorker, send: Callable[[str, Visitor, BotMove], Awaitable[object]]) -> None:
        self._worker = worker
        self._send = send
        self._thinking: dict[tuple[str, int], asyncio.Future[None]] = {}
        """By the table's id and version."""

    def take_turn(self, table: Table) -> None:
        turn = table.id, table.version
        if table.bot_due and turn not in self._thinking:
            self._thinking[turn] = asyncio.ensure_future(self._move(table, table.bot_due))
            self._thinking[turn].add_done_callback(lambda _: self._thinking.pop(turn))

    async def coach(self, function: Callable[..., T], *args: Any, deadline: float) -> T:
        return await self._run(function, args, "coach", SLOWNESS * deadline)

    async def work(self, queue: Queue, function: Callable[..., T], *args: Any) -> T:
        if queue in _SLOW_QUEUES:
            return await self._run(function, args, queue.name.lower(), JOB_DEADLINE_SECONDS)
        return function(*args)

    async def _move(self, table: Table, level: Level) -> None:
        if not table.waits_for_people:
            await asyncio.sleep(BOT_PAUSE_SECONDS)
        action, level = await self._choose(table, level)
        # The table may be gone, or the storage full. In that case the turn is taken again while a page watches.
        with suppress(Refused):
            await self._send(table.id, Visitor(), BotMove(version=table.version, action=action, level=level))

    async def _choose(self, table: Table, level: Level) -> tuple[str, Level]:
        """A legal action, and the level that chose it: `easy` if a stronger one fails."""
        state, seed = table.state, seed_for(table)
        if len(table.legal_actions) == 1:
            return table.legal_actions[0], level
        if level != "easy" and GAMES[state.game].has("engine"):
            try:
                return await self._run(think, (state, level, seed), "bot", BOT_DEADLINE_SECONDS), level
            except Exception:
                logger.exception("The %s bot failed at %s", level, state.position())
        return think(state, "easy", seed), "easy"

    async def _run(self, function: Callable[..., T], args: tuple[Any, ...], kind: str, deadline: float) -> T:
        result: T
        result, error = pickle.loads(await self._worker.run(pickle.dumps((function, args)), kind, deadline))
        if error:
            raise error
        return result
