"""The server's `Keeper`: tables in a SQL database, with a lease on each bot's turn."""

from collections.abc import Callable, Collection
from contextlib import suppress

from sqlalchemy.exc import IntegrityError

from wasserspiele.core.errors import WordedError
from wasserspiele.play import rows
from wasserspiele.play.log import Change, Entry, MomentBefore
from wasserspiele.play.refusals import Missing, NotNow, Refused
from wasserspiele.play.services import SHORT_GAME, Documents, Name, Stage, Written, grown
from wasserspiele.play.table import Moment, Table
from wasserspiele.play.visitors import derived_key
from wasserspiele.server.store.store import Store, Transaction

LEASE_SECONDS = 5.0
"""For so long a bot's turn is left to the process that took it."""
_MOST_TURNS_PER_SWEEP = 100
_DELETIONS_KEPT_SECONDS = 90 * 24 * 60 * 60
PORTION = 500
"""So many entries of a new table's log are written in one transaction."""
_UNFINISHED = 0
"""The revision of a row whose log is still being written. Its `version` tells how far, and its `setup` from what."""

_Step = Callable[[Table, MomentBefore], Change]


class _NeedsLog(Exception):
    pass


class SqlKeeper:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self.store = store
        self.watched: dict[str, Table] = {}
        """The tables that are in memory anyway. While their rows stay the same, they need not be built again."""
        self._clock = clock

    async def add(self, change: Change) -> Table:
        """A long log is written in portions, so that others' moves get their turns in between.

        Until the last portion the row is unfinished, and nobody finds the table. A request that comes again carries on.
        """
        table, entries = change.table, change.entries
        columns = {**rows.fixed_columns(table), **_changing_columns(table)}
        # The rolls at the end follow from the secret, which is another for a request that comes again.
        chosen = next((entry.version for entry in reversed(entries) if entry.kind != "roll"), 0)
        source = derived_key(columns["options"], columns["start"], *(str(each.action) for each in entries[:chosen]))
        unfinished = {**columns, "revision": _UNFINISHED, "version": 0, "bot_due": None, "setup": source}

        def work(db: Transaction) -> Table | None:
            row = db.row(table.id)
            if row and row["revision"] != _UNFINISHED:
                return self._load(db, table.id)
            if row and row["setup"] != source:
                raise Refused(NotNow.RECORDS_BUSY)
            written = row["version"] if row else 0
            is_last = chosen - written <= PORTION
            end = len(entries) if is_last else written + PORTION
            values = columns if is_last else unfinished | {"version": end}
            if row:
                db.update(table.id, _UNFINISHED, {name: value for name, value in values.items() if name != "id"})
            else:
                db.insert(values)
            db.append(table.id, table.changed, [rows.entry_columns(entry) for entry in entries[written:end]])
            if not is_last:
                return None
            db.set_members(table.id, table.members)
            return table

        # Each attempt writes a portion, or finds that another writer has done so meanwhile.
        for _ in range(2 + chosen // PORTION):
            with suppress(IntegrityError):
                if added := await self.store.write(work):
                    return added
        return await self.table(table.id)

    async def change(self, table_id: str, step: _Step) -> Table:
        def work(db: Transaction) -> Table:
            if (known := self.watched.get(table_id)) and (table := _change_unread(db, known, step)):
                return table
            before = self._load(db, table_id)
            change = step(before, lambda version: rows.moment_from(db.moment_before(table_id, version)))
            if change.table is not before:
                db.update(table_id, before.revision, _changing_columns(change.table))
                _write_beside_row(db, before, change)
            return change.table

        return await self.store.write(work)

    async def delete(self, table: Table, to_tell: Collection[str]) -> None:
        now = self._clock()

        def work(db: Transaction) -> None:
            if db.row(table.id):
                db.delete(table.id)
                db.note_deletion(table.game.name, to_tell, now)
                db.forget_deletions_before(now - _DELETIONS_KEPT_SECONDS)

        await self.store.write(work)

    async def deletions_for(self, device: str) -> list[str]:
        return await self.store.read(lambda db: db.deletions_for(device))

    async def forget_deletions(self, device: str) -> None:
        await self.store.write(lambda db: db.forget_deletions(device))

    async def table(self, table_id: str) -> Table:
        return await self.store.read(lambda db: self._load(db, table_id))

    async def tables_of(self, device: str, limit: int, only: Stage | None = None) -> list[Table]:
        def read(db: Transaction) -> list[Table]:
            return [rows.table_from(row) for row in db.rows_of(device, limit, only) if rows.is_playable(row)]

        return await self.store.read(read)

    async def entries(self, table_id: str, first: int, last: int) -> list[Entry]:
        return await self.store.read(lambda db: [rows.entry_from(row) for row in db.entries(table_id, first, last)])

    async def whole_log(self, table_id: str, last: int) -> list[Entry]:
        def read(db: Transaction) -> list[Entry]:
            return [rows.entry_from(row) for row in db.whole_log(table_id, last)]

        return await self.store.read(read, long=last > SHORT_GAME)

    async def document(self, device: str, name: Name) -> str | None:
        return await self.store.read(lambda db: db.documents(device).named([name]).get(name))

    async def documents(self, device: str, kind: str, after: str, limit: int | None) -> list[tuple[str, str]]:
        return await self.store.read(lambda db: db.documents(device).of_kind(kind, after, limit), long=limit is None)

    async def change_documents(
        self, device: str, names: Collection[Name], step: Callable[[Documents], Written], most_bytes: int
    ) -> None:
        def work(db: Transaction) -> None:
            documents = db.documents(device)
            size = documents.lock()
            changed = step(documents.named(names))
            documents.set_size(grown(size, documents.named(changed), changed, most_bytes))
            documents.write(changed)

        await self.store.write(work)

    async def revisions(self, table_ids: Collection[str]) -> dict[str, int]:
        """Of those among these tables that still exist."""
        return await self.store.read(lambda db: db.revisions(table_ids))

    async def unlogged_before(self, time: float, limit: int) -> list[Table]:
        """Finished tables of any device that have not changed since then, and are not in the logbooks yet."""
        return await self.store.read(lambda db: [rows.table_from(row) for row in db.unlogged_before(time, limit)])

    async def waiting_for_bots(self) -> list[str]:
        """Tables where people wait for a bot whose lease is free."""
        now = self._clock()
        return await self.store.read(lambda db: db.due(now, now + 2 * LEASE_SECONDS, _MOST_TURNS_PER_SWEEP))

    async def take_lease(self, table_id: str) -> bool:
        """A lease is free once it has run out. So is one that is too long, because a clock has been set back."""
        now = self._clock()
        return await self.store.write(
            lambda db: db.take_lease(table_id, now, now + 2 * LEASE_SECONDS, until=now + LEASE_SECONDS)
        )

    async def rest(self, table_id: str) -> None:
        """Let no sweep take up this table's turn again until the table changes."""
        await self.store.write(lambda db: db.clear_bot_due(table_id))

    def _load(self, db: Transaction, table_id: str) -> Table:
        # Anything else is no id of ours, and PostgreSQL refuses even to compare a text with a null character.
        row = db.row(table_id) if table_id.isascii() and table_id.isprintable() else None
        if row is None or row["revision"] == _UNFINISHED:
            raise Refused(Missing.NO_TABLE)
        known = self.watched.get(table_id)
        if known and (known.revision, known.changed) == (row["revision"], row["changed"]):
            return known
        return rows.table_from(row)


def _change_unread(db: Transaction, known: Table, step: _Step) -> Table | None:
    """Change a table that is in memory without reading its row first. None if that will not do.

    Only a write proves that the table was still the stored one. So a refusal does not count, nor does a step that
    changes nothing or needs the log.
    """

    def moment_before(version: int) -> Moment:
        raise _NeedsLog

    try:
        change = step(known, moment_before)
    except (WordedError, _NeedsLog):
        return None
    table = change.table
    if table is known or not db.update_unread(known.id, known.revision, known.changed, _changing_columns(table)):
        return None
    _write_beside_row(db, known, change)
    return table


def _write_beside_row(db: Transaction, before: Table, change: Change) -> None:
    table = change.table
    db.append(table.id, table.changed, [rows.entry_columns(entry) for entry in change.entries])
    if table.members != before.members:
        db.set_members(table.id, table.members)


def _changing_columns(table: Table) -> rows.Row:
    """Whoever writes a table gets the lease on a bot's turn that follows."""
    when, lease = ("now", LEASE_SECONDS) if table.waits_for_people else ("watched", 0)
    bots = {"bot_due": table.bot_due and when, "lease": table.changed + lease}
    return {**rows.changing_columns(table), **bots, "logged": table.is_logged}
