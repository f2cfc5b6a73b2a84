"""Who watches which table, here and in other processes. A table that nobody watches takes up no memory."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sqlalchemy import URL

from wasserspiele.core.state import Json
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.snapshot import TAG, Snapshot, snapshot
from wasserspiele.play.table import Table
from wasserspiele.play.visitors import Visitor
from wasserspiele.server.store.notices import Notices
from wasserspiele.server.store.store import Store

_ANNOUNCE = 5.0
"""Every so many seconds a process tells the others who is watching through it. They forget it after three."""
_MOST_TAGS = 300
"""A notice holds 8000 bytes at most."""


class Watch:
    """One socket's subscription. Changes are not queued: however slow the reader, it gets the newest table next."""

    def __init__(self, room: "Room", visitor: Visitor) -> None:
        self.visitor = visitor
        self.tag = visitor.credential[:TAG] or secrets.token_hex(TAG // 2)
        self._room = room
        self._signals: deque[Json] = deque(maxlen=16)
        self._news = asyncio.Event()
        self._news.set()

    @property
    def table(self) -> Table:
        return self._room.table

    def snapshot(self) -> Snapshot:
        return snapshot(self.table, self.visitor.credential, self._room.present)

    async def changed(self) -> list[Json]:
        """Wait for any news, and return the signals among it. The first call returns at once.

        Raises `Refused` once the table has been deleted.
        """
        await self._news.wait()
        if self._room.deleted:
            raise Refused(Missing.NO_TABLE)
        self._news.clear()
        signals = list(self._signals)
        self._signals.clear()
        return signals

    def wake(self, signal: Json | None = None) -> None:
        if signal is not None:
            self._signals.append(signal)
        self._news.set()


@dataclass(eq=False)
class Room:
    table: Table
    watches: set[Watch] = field(default_factory=set)
    elsewhere: dict[str, tuple[float, list[str]]] = field(default_factory=dict)
    """By process: when it last spoke, and its watchers' tags."""
    announced: float = 0.0
    deleted: bool = False

    @property
    def present(self) -> set[str]:
        return {watch.tag for watch in self.watches}.union(*(tags for _, tags in self.elsewhere.values()))

    def wake(self, signal: Json | None = None) -> None:
        for watch in self.watches:
            watch.wake(signal)


class Rooms:
    def __init__(self, store: Store, spawn: Callable[[Coroutine[Any, Any, None]], None]) -> None:
        self.open: dict[str, Room] = {}
        self._store = store
        self._spawn = spawn
        self._notices = Notices(store.place, self._hear) if isinstance(store.place, URL) else None

    def known(self, table_id: str) -> Table | None:
        room = self.open.get(table_id)
        return room.table if room else None

    def present(self, table_id: str) -> set[str]:
        room = self.open.get(table_id)
        return room.present if room else set()

    def enter(self, table: Table, visitor: Visitor) -> Watch:
        room = self.open.setdefault(table.id, Room(table))
        self._show(table)
        watch = Watch(room, visitor)
        room.watches.add(watch)
        room.wake()
        self._announce(room, ask=len(room.watches) == 1)
        return watch

    def leave(self, watch: Watch) -> None:
        room = self.open[watch.table.id]
        room.watches.remove(watch)
        room.wake()
        self._announce(room)
        if not room.watches:
            del self.open[watch.table.id]

    def publish(self, table: Table) -> None:
        self._show(table)
        self._tell({"table": table.id, "revision": table.revision})

    def publish_deletion(self, table_id: str) -> None:
        self._close(table_id)
        self._tell({"table": table_id, "deleted": True})

    def signal(self, table_id: str, signal: Json) -> None:
        if room := self.open.get(table_id):
            room.wake(signal)
        self._tell({"table": table_id, "signal": signal})

    async def reload(self, table_id: str) -> None:
        try:
            self._show(await self._store.read(partial(Table.load, table_id=table_id, known=self.known(table_id))))
        except Refused:
            self._close(table_id)

    async def recheck(self) -> None:
        """Catch up with whatever no notice has told."""
        now = time.monotonic()
        for room in self.open.values() if self._notices else ():
            if now - room.announced > _ANNOUNCE:
                self._announce(room)
            for process in [each for each, (heard, _) in room.elsewhere.items() if now - heard > 3 * _ANNOUNCE]:
                del room.elsewhere[process]
                room.wake()
        if ids := list(self.open):
            revisions = await self._store.read(lambda db: db.revisions(ids))
            for table_id in ids:
                table = self.known(table_id)
                if table and revisions.get(table_id, table.revision + 1) > table.revision:
                    await self.reload(table_id)

    def close(self) -> None:
        if self._notices:
            self._notices.close()

    def _show(self, table: Table) -> None:
        room = self.open.get(table.id)
        if room and table.revision > room.table.revision:
            room.table = table
            room.wake()

    def _close(self, table_id: str) -> None:
        if room := self.open.get(table_id):
            room.deleted = True
            room.wake()

    def _tell(self, notice: Json) -> None:
        if self._notices:
            self._notices.tell(notice)

    def _announce(self, room: Room, *, ask: bool = False) -> None:
        room.announced = time.monotonic()
        tags = sorted({watch.tag for watch in room.watches})[:_MOST_TAGS]
        self._tell({"table": room.table.id, "present": tags, "ask": ask})

    def _hear(self, process: str, notice: Json) -> None:
        room = self.open.get(notice["table"])
        if room is None:
            return
        if "signal" in notice:
            room.wake(notice["signal"])
        elif "present" in notice:
            before = room.present
            room.elsewhere[process] = (time.monotonic(), notice["present"])
            if room.present != before:
                room.wake()
            if notice["ask"]:
                self._announce(room)
        elif notice.get("deleted") or notice.get("revision", 0) > room.table.revision:
            self._spawn(self.reload(room.table.id))
