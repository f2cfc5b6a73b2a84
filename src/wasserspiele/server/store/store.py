"""Every statement that a server runs, and the threads that keep them off the event loop."""

import asyncio
import logging
import secrets
import shutil
from collections import deque
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Engine,
    bindparam,
    delete,
    event,
    false,
    func,
    insert,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.exc import DBAPIError, IntegrityError

from wasserspiele.games import GAMES
from wasserspiele.play.refusals import NotNow, Refused
from wasserspiele.play.rows import Row
from wasserspiele.play.services import Stage
from wasserspiele.server.store.codes import StoredCodes
from wasserspiele.server.store.documents import DeviceDocuments
from wasserspiele.server.store.opening import CONNECTIONS, locate, open_database
from wasserspiele.server.store.schema import deletions, log, members, tables

T = TypeVar("T")

logger = logging.getLogger(__name__)

_TOGETHER = 32
"""So many writes that wait for SQLite share one commit, so that a slow disk does not cap the actions per second."""

_LOCK_WAIT_MILLISECONDS = 3000
_TRIAL_BYTES = 32_000
"""More than a move writes."""
_LITTLE_ROOM_BYTES = 1_000_000

_ROW = select(tables).where(tables.c.id == bindparam("table"))
_UPDATE = update(tables).where(tables.c.id == bindparam("table"), tables.c.revision == bindparam("seen"))
_UPDATE_UNREAD = _UPDATE.where(tables.c.changed == bindparam("seen_at"))
_APPEND = insert(log)
_REVISIONS = select(tables.c.id, tables.c.revision).where(tables.c.id.in_(bindparam("ids", expanding=True)))


class _Overtaken(Exception):
    """Another process changed the table between our reading and our writing."""


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute
        self.documents = partial(DeviceDocuments, connection)
        self.codes = StoredCodes(connection)

    def row(self, table: str) -> Row | None:
        return self._run(_ROW, {"table": table}).mappings().first()

    def insert(self, values: Row) -> None:
        self._run(insert(tables), values)

    def update(self, table: str, seen: int, values: Row) -> None:
        """Change the row if its revision is still `seen`. If not, the whole transaction starts again."""
        if not self._run(_UPDATE, {"table": table, "seen": seen, **values}).rowcount:
            raise _Overtaken

    def update_unread(self, table: str, seen: int, seen_at: float, values: Row) -> bool:
        """Change the row only if it has this revision and time of change, and tell whether it had."""
        return bool(self._run(_UPDATE_UNREAD, {"table": table, "seen": seen, "seen_at": seen_at, **values}).rowcount)

    def append(self, table: str, time: float, entries: Sequence[Row]) -> None:
        if entries:
            self._run(_APPEND, [{**entry, "table_id": table, "time": time} for entry in entries])

    def set_members(self, table: str, devices: Collection[str]) -> None:
        self._run(delete(members).where(members.c.table_id == table))
        if devices:
            self._run(insert(members), [{"table_id": table, "credential": each} for each in devices])

    def delete(self, table: str) -> None:
        self._run(delete(tables).where(tables.c.id == table))

    def note_deletion(self, game: str, devices: Collection[str], time: float) -> None:
        if devices:
            self._run(insert(deletions), [{"credential": each, "game": game, "time": time} for each in devices])

    def deletions_for(self, device: str) -> list[str]:
        noted = select(deletions.c.game).where(deletions.c.credential == device)
        return list(self._run(noted.order_by(deletions.c.time)).scalars())

    def forget_deletions(self, device: str) -> None:
        self._run(delete(deletions).where(deletions.c.credential == device))

    def forget_deletions_before(self, time: float) -> None:
        self._run(delete(deletions).where(deletions.c.time < time))

    def rows_of(self, device: str, limit: int, only: Stage | None) -> Sequence[Row]:
        """A member's tables: unfinished ones first, and of those the latest."""
        mine = select(tables).join(members).where(members.c.credential == device)
        if only:
            mine = mine.where(tables.c.status != "over" if only == "running" else _is_unlogged())
        return (
            self._run(mine.order_by(tables.c.status == "over", tables.c.changed.desc()).limit(limit)).mappings().all()
        )

    def unlogged_before(self, time: float, limit: int) -> Sequence[Row]:
        """A row of revision 0 is an import that was cut off."""
        old = select(tables).where(_is_unlogged(), tables.c.revision > 0, tables.c.changed < time)
        return self._run(old.limit(limit)).mappings().all()

    def entries(self, table: str, first: int, last: int) -> Sequence[Row]:
        """The entries from `first` to `last`, and before them those since the nearest one that has its moment."""
        here = log.c.table_id == table
        anchors = select(log.c.version).where(here, log.c.version <= first, log.c.moment.is_not(None))
        anchor = anchors.order_by(log.c.version.desc()).limit(1).correlate(None).scalar_subquery()
        return (
            self._run(select(log).where(here, log.c.version.between(anchor, last)).order_by(log.c.version))
            .mappings()
            .all()
        )

    def moment_before(self, table: str, version: int) -> str:
        found = self._run(select(log.c.moment).where(log.c.table_id == table, log.c.version == version))
        return str(found.scalar_one())

    def whole_log(self, table: str, last: int) -> Sequence[Row]:
        """Without the moments, which are most of its size."""
        columns = (column for column in log.c if column.name != "moment")
        wanted = select(*columns).where(log.c.table_id == table, log.c.version <= last)
        return self._run(wanted.order_by(log.c.version)).mappings().all()

    def revisions(self, ids: Collection[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        rest = iter(ids)
        while batch := list(islice(rest, 900)):  # Older SQLite takes 999 parameters at most.
            found.update((table, revision) for table, revision in self._run(_REVISIONS, {"ids": batch}))
        return found

    def due(self, now: float, horizon: float, limit: int) -> list[str]:
        waiting = select(tables.c.id).where(tables.c.bot_due == "now", _lease_is_free(now, horizon))
        return list(self._run(waiting.order_by(tables.c.lease).limit(limit)).scalars())

    def take_lease(self, table: str, now: float, horizon: float, until: float) -> bool:
        free = update(tables).where(tables.c.id == table, tables.c.bot_due.is_not(None), _lease_is_free(now, horizon))
        return bool(self._run(free.values(lease=until)).rowcount)

    def clear_bot_due(self, table: str) -> None:
        self._run(update(tables).where(tables.c.id == table).values(bot_due=None))

    def write_nothing(self) -> None:
        """It takes the locks that a move takes, and leaves the disk alone."""
        self._run(update(tables).where(false()).values(lease=0))
        self._run(update(log).where(false()).values(time=0))

    def write_on_trial(self) -> None:
        """It needs room on the disk as a move does, and leaves nothing behind."""
        row = {column.name: column.type.python_type() for column in tables.c if not column.nullable}
        self.insert(row | {"setup": secrets.token_hex(_TRIAL_BYTES // 2)})
        self.delete(row["id"])

    def count_older(self, moment: float) -> int:
        return self._run(select(func.count()).where(tables.c.changed < moment)).scalar_one()

    def delete_older(self, moment: float, limit: int) -> int:
        self.forget_deletions_before(moment)
        old = tables.c.changed < moment
        batch = select(tables.c.id).where(old).limit(limit).correlate(None)
        return self._run(delete(tables).where(old, tables.c.id.in_(batch))).rowcount


def _is_unlogged() -> ColumnElement[bool]:
    """A table of other rules cannot be entered, and would stay in the way of all others."""
    playable = tuple_(tables.c.game, tables.c.rules).in_([(name, game.rules_version) for name, game in GAMES.items()])
    return (tables.c.status == "over") & tables.c.logged.is_not(true()) & playable


def _lease_is_free(now: float, horizon: float) -> ColumnElement[bool]:
    return (tables.c.lease <= now) | (tables.c.lease > horizon)


def _limit_waiting_for_locks(engine: Engine) -> None:
    setting = "PRAGMA busy_timeout" if engine.dialect.name == "sqlite" else "SET lock_timeout"

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute(f"{setting} = {_LOCK_WAIT_MILLISECONDS}")
        connection.commit()

    engine.dispose()  # The connection that opened the database was free to wait for another server's migration.


def _is_nearly_full(place: Path | URL) -> bool:
    try:
        return isinstance(place, Path) and shutil.disk_usage(place.parent).free < _LITTLE_ROOM_BYTES
    except OSError:
        return True


_Write = tuple[Callable[[Transaction], Any], Future[Any]]


def _all_of(writes: list[_Write], db: Transaction) -> list[Any]:
    return [work(db) for work, _ in writes]


class Store:
    """An open database. Work is a function of a `Transaction`; it may be run again, so it has no other effects."""

    def __init__(self, db: str | None, *, upgrade: bool = True) -> None:
        self.place = locate(db)
        self.engine = open_database(self.place, upgrade=upgrade)
        _limit_waiting_for_locks(self.engine)
        # SQLite has one writer at a time. A queue for it is fairer than its own sleeping and trying again.
        self._writers = ThreadPoolExecutor(1 if isinstance(self.place, Path) else CONNECTIONS - 3, "store-write")
        self._together = _TOGETHER if isinstance(self.place, Path) else 1
        self._waiting: deque[_Write] = deque()
        self._readers = ThreadPoolExecutor(2, "store-read")
        self._long_reader = ThreadPoolExecutor(1, "store-read-long")
        self._trouble = ""
        self._write_failed = False

    async def read(self, work: Callable[[Transaction], T], *, long: bool = False) -> T:
        """Long readings wait for each other, so that they hold up no short one."""
        readers = self._long_reader if long else self._readers
        return await asyncio.get_running_loop().run_in_executor(readers, self.run, work)

    async def write(self, work: Callable[[Transaction], T]) -> T:
        """Returns once the changes are durable."""
        outcome: Future[T] = Future()
        self._waiting.append((work, outcome))
        self._writers.submit(self._write_waiting)
        return await asyncio.wrap_future(outcome)

    async def check_health(self) -> None:
        """Raises `Refused` if a move would fail. It really writes only while there is reason to doubt that it can."""
        if self._write_failed or _is_nearly_full(self.place):
            await self.write(Transaction.write_on_trial)
            self._write_failed = False
        else:
            await self.write(Transaction.write_nothing)

    def run(self, work: Callable[[Transaction], T]) -> T:
        while True:
            try:
                with self.engine.begin() as connection:
                    return work(Transaction(connection))
            except _Overtaken:
                continue
            except IntegrityError:
                raise
            except DBAPIError as error:
                trouble = str(error.orig).strip().partition("\n")[0]
                if trouble != self._trouble:
                    logger.error("The database failed: %s", trouble)
                self._trouble = trouble
                raise Refused(NotNow.UNAVAILABLE) from None

    def close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown()
        self._long_reader.shutdown(cancel_futures=True)
        self.engine.dispose()

    def _write_waiting(self) -> None:
        # Several writers take one each, and there is a call for every one that waits.
        self._write(self._take(self._together))

    def _take(self, most: int) -> list[_Write]:
        taken: list[_Write] = []
        with suppress(IndexError):
            while len(taken) < most:
                taken.append(self._waiting.popleft())
        return [(work, outcome) for work, outcome in taken if outcome.set_running_or_notify_cancel()]

    def _write(self, batch: list[_Write]) -> None:
        """Commit the writes together. If one of them is refused, each gets a transaction of its own."""
        attempts = deque([batch] if batch else [])
        while attempts:
            writes = attempts.popleft()
            try:
                results = self.run(partial(_all_of, writes))
            except Exception as error:
                if isinstance(error, Refused) and error.refusal is NotNow.UNAVAILABLE:
                    # All that wait fail too. Otherwise each would wait for the same lock, one after another.
                    self._write_failed = True
                    for _, outcome in chain(writes, *attempts, self._take(len(self._waiting))):
                        outcome.set_exception(Refused(NotNow.UNAVAILABLE))
                    return
                if len(writes) > 1:
                    attempts.extend([write] for write in writes)
                else:
                    writes[0][1].set_exception(error)
            else:
                for (_, outcome), result in zip(writes, results, strict=True):
                    outcome.set_result(result)
