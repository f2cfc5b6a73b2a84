"""The server's `Watchers`: who watches which table, here and in other processes. Only watched tables take memory."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sqlalchemy import URL

from wasserspiele.core.state import Json
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Missing, Refused, Throttled
from wasserspiele.play.table import Table
from wasserspiele.play.view import View, view_of
from wasserspiele.play.visitors import TAG_LENGTH, tag_of
from wasserspiele.server.background import Background
from wasserspiele.server.store.keeper import SqlKeeper
from wasserspiele.server.store.notices import Notices

VISIT_SECONDS = 5.0
"""For so long after it has asked for news, a page without a socket counts as watching."""
_ANNOUNCE_SECONDS = 5.0
"""Every so many seconds a process tells the others who is watching through it. They forget it after three
times as long."""
_MOST_TAGS = 300
"""A notice holds 8000 bytes at most."""


class Watch:
    """One device's subscription. Changes are not queued: however slow the reader, it gets the newest table next."""

    def __init__(self, room: "Room", device: str) -> None:
        self.room = room
        self.device = device
        self.tag = tag_of(device) or secrets.token_hex(TAG_LENGTH // 2)
        self._signals: deque[Json] = deque(maxlen=16)
        self._news = asyncio.Event()
        self._news.set()

    @property
    def revision(self) -> int:
        return self.room.table.revision

    def view(self) -> View:
        return view_of(self.room.table, self.device, self.room.present)

    async def changed(self) -> list[Json]:
        """Wait for any news, and return the signals among it. The first call returns at once.

        Raises `Refused` once the table has been deleted.
        """
        await self._news.wait()
        if self.room.deleted:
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
    """A table that is being watched in this process."""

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
    def __init__(self, keeper: SqlKeeper, limits: Limits, background: Background) -> None:
        self.open: dict[str, Room] = {}
        self._keeper = keeper
        self._limits = limits
        self._background = background
        self._visits: dict[tuple[str, str], tuple[Watch, asyncio.TimerHandle]] = {}
        place = keeper.store.place
        self._notices = Notices(place, self._hear) if isinstance(place, URL) else None

    def present(self, table_id: str) -> set[str]:
        room = self.open.get(table_id)
        return room.present if room else set()

    @asynccontextmanager
    async def watch(self, table_id: str, device: str) -> AsyncIterator[Watch]:
        """Be present at a table, and hear of its changes."""
        watch = self._enter(await self._keeper.table(table_id), device)
        try:
            yield watch
        finally:
            self._leave(watch)

    def visit(self, table: Table, device: str) -> None:
        key = table.id, device
        if key in self._visits:
            watch, timer = self._visits[key]
            timer.cancel()
        elif self._has_room(table, device):
            watch = self._enter(table, device)
        else:
            return
        timer = asyncio.get_running_loop().call_later(VISIT_SECONDS, lambda: self._leave(self._visits.pop(key)[0]))
        self._visits[key] = watch, timer

    def tell(self, table: Table) -> None:
        self._show(table)
        self._notify({"table": table.id, "revision": table.revision})

    def tell_deleted(self, table_id: str) -> None:
        self._close(table_id)
        self._notify({"table": table_id, "deleted": True})

    def signal(self, table_id: str, signal: Json) -> None:
        """Pass a small message to all who watch now, the sender too. It is neither checked nor stored."""
        if room := self.open.get(table_id):
            room.wake(signal)
        self._notify({"table": table_id, "signal": signal})

    async def recheck(self) -> None:
        """Catch up with whatever no notice has told."""
        now = time.monotonic()
        for room in self.open.values() if self._notices else ():
            if now - room.announced > _ANNOUNCE_SECONDS:
                self._announce(room)
            for process in [each for each, (heard, _) in room.elsewhere.items() if now - heard > 3 * _ANNOUNCE_SECONDS]:
                del room.elsewhere[process]
                room.wake()
        if rooms := dict(self.open):
            revisions = await self._keeper.revisions(rooms)
            for table_id, room in rooms.items():
                if table_id not in revisions or revisions[table_id] > room.table.revision:
                    await self._reload(table_id)

    def close(self) -> None:
        for _, timer in self._visits.values():
            timer.cancel()
        if self._notices:
            self._notices.close()

    def _has_room(self, table: Table, device: str) -> bool:
        """Members may go up to twice the limit, so that a crowd of spectators does not lock them out."""
        room = self.open.get(table.id)
        return not room or len(room.watches) < self._limits.sockets_per_table * (2 if device in table.members else 1)

    def _enter(self, table: Table, device: str) -> Watch:
        if not self._has_room(table, device):
            raise Refused(Throttled.TOO_MANY_WATCHERS, limit=self._limits.sockets_per_table)
        if table.id not in self.open:
            self.open[table.id] = Room(table)
            self._keeper.watched[table.id] = table
            # A change between the reading and the entering has reached nobody.
            self._background.start(self._reload(table.id))
        self._show(table)
        room = self.open[table.id]
        watch = Watch(room, device)
        room.watches.add(watch)
        room.wake()
        self._announce(room, ask=len(room.watches) == 1)
        return watch

    def _leave(self, watch: Watch) -> None:
        room = watch.room
        room.watches.remove(watch)
        room.wake()
        self._announce(room)
        if not room.watches and not room.deleted:
            self._forget(room.table.id)

    async def _reload(self, table_id: str) -> None:
        try:
            self._show(await self._keeper.table(table_id))
        except Refused as refused:
            if refused.refusal is not Missing.NO_TABLE:
                raise
            self._close(table_id)

    def _show(self, table: Table) -> None:
        room = self.open.get(table.id)
        if room and table.revision > room.table.revision:
            room.table = self._keeper.watched[table.id] = table
            room.wake()

    def _close(self, table_id: str) -> None:
        if room := self.open.get(table_id):
            self._forget(table_id)
            room.deleted = True
            room.wake()

    def _forget(self, table_id: str) -> None:
        del self.open[table_id], self._keeper.watched[table_id]

    def _notify(self, notice: Json) -> None:
        if self._notices:
            self._notices.tell(notice)

    def _announce(self, room: Room, *, ask: bool = False) -> None:
        room.announced = time.monotonic()
        tags = sorted({watch.tag for watch in room.watches})[:_MOST_TAGS]
        self._notify({"table": room.table.id, "present": tags, "ask": ask})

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
            self._background.start(self._reload(room.table.id))
