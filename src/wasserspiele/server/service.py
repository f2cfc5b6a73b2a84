"""Everything that can be done at a table. Each change is one transaction, and is durable when its call returns.

A request that is turned down raises a `WordedError` and changes nothing: `Refused`, `IllegalAction`, `InvalidInput`,
or the store's `Unavailable`.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from copy import copy
from functools import partial
from typing import Any, Self, TypeVar

from wasserspiele.core.errors import Common, IllegalAction
from wasserspiele.core.record import Record
from wasserspiele.core.state import Json
from wasserspiele.play import founding, seating, takebacks
from wasserspiele.play.founding import Plan
from wasserspiele.play.history import Entry, read_entries, write_record
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Conflict, Excess, Forbidden, Refused, Throttled
from wasserspiele.play.snapshot import Snapshot, present_seats, snapshot
from wasserspiele.play.stored import Level
from wasserspiele.play.table import LEASE, Table
from wasserspiele.play.visitors import Visitor, new_token
from wasserspiele.server import thinking
from wasserspiele.server.rates import Rate
from wasserspiele.server.store.store import Store, Transaction, Unavailable
from wasserspiele.server.watching import Rooms, Watch
from wasserspiele.server.workers import Workers

T = TypeVar("T")

logger = logging.getLogger(__name__)

MOST_ENTRIES = 200
_SWEEP = 1.0
_BREATH = 0.05
"""Between the moves of a table without people, which would otherwise take all the time that there is."""


class Tables:
    """Use as `async with Tables(…) as tables`. A `version` is always the last one that the visitor saw."""

    def __init__(self, store: Store, limits: Limits, workers: int) -> None:
        self.limits = limits
        self._store = store
        self._foundings = Rate(limits.tables_per_hour, 3600, Throttled.TOO_MANY_TABLES)
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinking: set[tuple[str, int]] = set()
        self._rooms = Rooms(store, self._spawn)
        self._workers = Workers(workers, thinking.warm)

    async def __aenter__(self) -> Self:
        self._spawn(self._sweep())
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._workers.close()
        self._rooms.close()

    # New tables

    async def create(self, who: Visitor, plan: Plan) -> Snapshot:
        return await self._found(who, partial(founding.found, plan))

    async def play_on(self, who: Visitor, record: Record, upto: int | None = None) -> Snapshot:
        """A new table after the record's first `upto` actions, or all, with its people at one screen."""
        return await self._found(who, partial(founding.found_on, record, upto))

    async def rematch(self, table_id: str, who: Visitor) -> str:
        """The id of the table at which the same people play again. It is the same for all who ask."""
        self._foundings.spend(who.address)

        def change(db: Transaction, table: Table) -> Table | None:
            seating.require_member(table, who.credential)
            if table.actor is not None:
                raise Refused(Conflict.NOT_FINISHED)
            if table.setup.rematch and db.row(table.setup.rematch):
                return None
            again = founding.found_again(table)
            again.save(db)
            table.setup.rematch = again.id
            return again

        table, again = await self._change(table_id, change)
        if again:
            self._changed(again)
        return str(table.setup.rematch)

    # Reading

    async def table(self, table_id: str) -> Table:
        """The whole table, secret and all. Pages are made from a `snapshot`."""
        return await self._store.read(partial(self._load, table_id))

    async def snapshot(self, table_id: str, who: Visitor) -> Snapshot:
        return self._seen(await self.table(table_id), who)

    async def mine(self, who: Visitor, limit: int = 50) -> list[Snapshot]:
        """The visitor's tables: unfinished ones first, and of those the latest."""

        def read(db: Transaction) -> list[Snapshot]:
            return [snapshot(Table.from_row(row), who.credential, ()) for row in db.rows_of(who.credential, limit)]

        return await self._store.read(read)

    async def entries(self, seen: Snapshot, since: int, limit: int = MOST_ENTRIES) -> list[Entry]:
        """The first `limit` log entries after version `since`, up to the snapshot's. The last n: `seen.version - n`."""
        first = max(since, 0) + 1
        last = min(first + min(limit, MOST_ENTRIES) - 1, seen.version)
        if first > last:
            return []
        return await self._store.read(lambda db: read_entries(db, self._load(seen.id, db), first, last))

    async def record(self, table_id: str) -> Record:
        """Its `actions` are the surviving line. This is the one call that reads the whole log."""
        return await self._store.read(lambda db: write_record(db, self._load(table_id, db)))

    async def check_health(self) -> None:
        await self._store.read(lambda db: db.row(""))

    # Playing

    async def act(self, table_id: str, who: Visitor, version: int, action: str) -> Table:
        """Make a move, or enter a roll of the table's own dice. Returns after the server's rolls, before any bot."""

        def change(_: Transaction, table: Table) -> None:
            seating.require_member(table, who.credential)
            seating.require_version(table, version)
            if table.actor is None:
                raise IllegalAction(action, Common.GAME_OVER)
            if not seating.decides(table, who.credential):
                mine = table.actor in table.seats_of(who.credential)
                raise Refused(Forbidden.BOT_STANDS_IN if mine else Forbidden.NOT_YOUR_TURN)
            if table.version >= self.limits.actions_per_table:
                raise Refused(Excess.TOO_MANY_ACTIONS, limit=self.limits.actions_per_table)
            table.play(action, by_person=True)

        return (await self._change(table_id, change))[0]

    async def undo(self, table_id: str, who: Visitor, version: int) -> None:
        """Take back the visitor's last choice or entered roll, and all since, where nobody else has to agree."""
        await self._at_version(table_id, who, version, takebacks.undo)

    async def request_takeback(self, table_id: str, who: Visitor, version: int) -> None:
        """Ask the other people to take back the visitor's last choice. If there are none, this is `undo`."""
        await self._at_version(table_id, who, version, takebacks.request)

    async def answer_takeback(self, table_id: str, who: Visitor, version: int, entry: int, agree: bool) -> None:
        """Answer the request for `Takeback.entry`. Whoever asked withdraws it by not agreeing."""
        await self._at_version(table_id, who, version, partial(takebacks.answer, entry=entry, agree=agree))

    # Seats

    async def claim(
        self, table_id: str, who: Visitor, key: str, seat: int | None = None, name: str = "", look: str | None = None
    ) -> int:
        """Take an open seat, by default the first, with the invitation's key. The host needs none. Returns the seat.

        A look that a bot or another open seat has is swapped with it.
        """

        def change(_: Transaction, table: Table) -> int:
            return seating.claim(table, who.credential, key, seat, founding.clean_name("name", name, self.limits), look)

        return (await self._change(table_id, change))[1]

    async def leave(self, table_id: str, who: Visitor, seat: int | None = None) -> None:
        """Give up one seat, or all, which are then open. The host's role passes to someone who stays."""
        await self._change(table_id, lambda _, table: seating.leave(table, who.credential, seat))

    async def resign(self, table_id: str, who: Visitor, seat: int) -> None:
        """This ends a game of two rivals. In any other a bot takes the seat for good."""
        await self._change(table_id, lambda _, table: seating.resign(table, who.credential, seat))

    async def hand_to_bot(self, table_id: str, who: Visitor, seat: int, level: Level = "medium") -> None:
        """Let a bot stand in: for one's own seat or, as the host, for an open one or one whose player is absent."""
        present = self._rooms.present(table_id)
        await self._change(
            table_id,
            lambda _, table: seating.hand_to_bot(table, who.credential, seat, level, present_seats(table, present)),
        )

    async def take_back_seat(self, table_id: str, who: Visitor, seat: int) -> None:
        await self._change(table_id, lambda _, table: seating.take_back_seat(table, who.credential, seat))

    async def offer_link(self, table_id: str, who: Visitor, seat: int | None = None) -> str:
        """The key of a private link, good for one use within a day. A new one replaces the visitor's last.

        The device that follows it shares all that the visitor has here. But if `seat` names one of several seats that
        the visitor holds, that seat alone moves there.
        """
        key = new_token()
        await self._change(table_id, lambda _, table: seating.offer_link(table, who.credential, seat, key))
        return key

    async def follow_link(self, table_id: str, who: Visitor, key: str) -> None:
        await self._change(table_id, lambda _, table: seating.follow_link(table, who.credential, key))

    # The host

    async def set_hints(self, table_id: str, who: Visitor, hints: bool) -> None:
        def change(_: Transaction, table: Table) -> None:
            seating.require_host(table, who.credential)
            table.setup.hints = hints

        await self._change(table_id, change)

    async def delete(self, table_id: str, who: Visitor) -> None:
        def work(db: Transaction) -> None:
            seating.require_host(self._load(table_id, db), who.credential)
            db.delete(table_id)

        await self._store.write(work)
        self._rooms.publish_deletion(table_id)

    # Watching and thinking

    @asynccontextmanager
    async def watch(self, table_id: str, who: Visitor) -> AsyncIterator[Watch]:
        """Be present at a table, and hear of its changes."""
        table = await self.table(table_id)
        room, limit = self._rooms.open.get(table_id), self.limits.sockets_per_table
        # A crowd of spectators must not lock the players out.
        if room and len(room.watches) >= limit * (2 if who.credential in table.setup.members else 1):
            raise Refused(Throttled.TOO_MANY_WATCHERS, limit=limit)
        watch = self._rooms.enter(table, who)
        try:
            if room is None:
                # A change between the reading and the entering has reached nobody.
                self._spawn(self._rooms.reload(table_id))
                if table.bot:
                    self._spawn(self._take_turn(table_id))
            yield watch
        finally:
            self._rooms.leave(watch)

    def signal(self, table_id: str, signal: Json) -> None:
        """Pass a small message to all who watch now, the sender too. It is neither checked nor stored."""
        self._rooms.signal(table_id, signal)

    @property
    def has_coach(self) -> bool:
        return self._workers.count > 0

    async def coach(self, function: Callable[..., T], *args: Any, deadline: float) -> T:
        """Call a picklable function in a warm worker, which is killed after `deadline` seconds.

        Raises `Refused` with a `NotNow`, or the function's own `ValueError`.
        """
        return await self._workers.run(function, *args, deadline=deadline, patience=10, coach=True)

    def _load(self, table_id: str, db: Transaction) -> Table:
        return Table.load(db, table_id, self._rooms.known(table_id))

    def _seen(self, table: Table, who: Visitor) -> Snapshot:
        return snapshot(table, who.credential, self._rooms.present(table.id))

    async def _found(self, who: Visitor, found: Callable[[str, Limits], Table]) -> Snapshot:
        self._foundings.spend(who.address)
        unsaved = await asyncio.to_thread(found, who.credential, self.limits)

        def work(db: Transaction) -> Table:
            table = copy(unsaved)  # Saving changes a table, and work may be run again.
            table.save(db)
            return table

        table = await self._store.write(work)
        self._changed(table)
        return self._seen(table, who)

    async def _change(self, table_id: str, change: Callable[[Transaction, Table], T]) -> tuple[Table, T]:
        def work(db: Transaction) -> tuple[Table, T]:
            table = self._load(table_id, db)
            try:
                result = change(db, table)
            except Refused as refused:
                if isinstance(refused.refusal, Conflict):
                    refused.table = self._load(table_id, db)
                raise
            table.save(db)
            return table, result

        table, result = await self._store.write(work)
        self._changed(table)
        return table, result

    async def _at_version(
        self, table_id: str, who: Visitor, version: int, step: Callable[[Transaction, Table, str], None]
    ) -> None:
        def change(db: Transaction, table: Table) -> None:
            seating.require_member(table, who.credential)
            seating.require_version(table, version)
            step(db, table, who.credential)

        await self._change(table_id, change)

    def _changed(self, table: Table) -> None:
        self._rooms.publish(table)
        if table.bot and (table.has_people or table.id in self._rooms.open):
            self._spawn(self._move_bot(table))

    async def _take_turn(self, table_id: str) -> None:
        now = time.time()
        if await self._store.write(lambda db: db.take_lease(table_id, now, now + LEASE)):
            await self._move_bot(await self.table(table_id))

    async def _move_bot(self, seen: Table) -> None:
        turn, level = (seen.id, seen.version), seen.bot
        if level is None or turn in self._thinking:
            return
        if seen.version >= self.limits.actions_per_table:
            await self._store.write(lambda db: db.take_lease(seen.id, time.time() + LEASE, time.time() + 3600))
            return

        def change(_: Transaction, table: Table) -> None:
            # The answer is dropped if the game has moved on, or a person has the seat again.
            if table.version != seen.version or not table.bot:
                raise Refused(Conflict.STALE_VERSION)
            table.play(action)

        self._thinking.add(turn)
        try:
            if not seen.has_people:
                await asyncio.sleep(_BREATH)
            action = await thinking.choose(self._workers, seen.state, level)
            await self._change(seen.id, change)
        finally:
            self._thinking.remove(turn)

    async def _sweep(self) -> None:
        while True:
            await _quietly(self._sweep_once())
            await asyncio.sleep(_SWEEP)

    async def _sweep_once(self) -> None:
        await self._rooms.recheck()
        watched = [room.table for room in self._rooms.open.values() if not room.table.has_people]
        idle = [table.id for table in watched if table.bot and (table.id, table.version) not in self._thinking]
        for table_id in idle + await self._store.read(lambda db: db.due(time.time(), 100)):
            self._spawn(self._take_turn(table_id))

    def _spawn(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(_quietly(job))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: job.close())


async def _quietly(job: Coroutine[Any, Any, None]) -> None:
    """Background work that is refused is either no longer wanted, or is found again by a later sweep."""
    try:
        await job
    except (Refused, Unavailable):
        pass
    except Exception:
        logger.exception("Background work failed")
