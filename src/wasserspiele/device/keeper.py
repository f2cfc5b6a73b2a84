"""The app's `Keeper`: tables as JSON in a `Storage`. All of them are this device's.

The keys, which are part of the stored format:

    table/<id>                          the table's row
    log/<id>/<version>                  one entry of its log
    list/<stage>/<time to come>/<id>    its id again: running (0), finished (1) or in the logbook (2), the latest first
    document/<kind>/<key>               one document of the device's progress
    progress                            the length of all documents, and a count of their changes
"""

from collections.abc import Callable, Collection

from pydantic_core import from_json, to_json

from wasserspiele.device.storage import LAST, Storage, Texts
from wasserspiele.play import rows
from wasserspiele.play.log import Change, Entry, MomentBefore
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.services import Documents, Name, Stage, Written, grown
from wasserspiele.play.table import Moment, Table

_PROGRESS = "progress"
_END_OF_TIME_MS = 10**15
_ENTRIES_TO_A_MOMENT = 8
"""Among so many entries, one nearly always keeps its moment."""


class _MomentNotRead(Exception):
    """A step cannot wait for the storage. So it is stopped, and run again once the moment has been read."""


class DeviceKeeper:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._latest: tuple[str, Table] | None = None
        """The row that was last read or written, with its table. That spares building it again for each move."""

    async def add(self, change: Change) -> Table:
        table = change.table
        row = _text({**rows.fixed_columns(table), **rows.changing_columns(table)})
        if await self._storage.commit({_table_key(table.id): None}, _written(change, row)):
            return table
        return await self.table(table.id)

    async def change(self, table_id: str, step: Callable[[Table, MomentBefore], Change]) -> Table:
        while True:
            old_row, before = await self._load(table_id)
            change = await self._run(step, before)
            if change.table is before:
                return before
            row = _text({**from_json(old_row), **rows.changing_columns(change.table)})
            written = {_list_key(before): None, **_written(change, row)}
            if await self._storage.commit({_table_key(table_id): old_row}, written):
                self._latest = row, change.table
                return change.table

    async def delete(self, table: Table, to_tell: Collection[str]) -> None:
        key = _table_key(table.id)
        while row := await self._storage.get(key):
            stored = self._table_in(row)
            log = [_log_key(table.id, version + 1) for version in range(stored.version)]
            await self._storage.commit({key: row}, dict.fromkeys([key, _list_key(stored), *log]))

    async def deletions_for(self, device: str) -> list[str]:
        """Nobody else can delete a table here."""
        return []

    async def forget_deletions(self, device: str) -> None:
        pass

    async def table(self, table_id: str) -> Table:
        return (await self._load(table_id))[1]

    async def tables_of(self, device: str, limit: int, only: Stage | None = None) -> list[Table]:
        start = {None: "list/", "running": "list/0/", "unlogged": "list/1/"}[only]
        listed = await self._storage.between(start, start + LAST, limit)
        found = [from_json(row) for _, table_id in listed if (row := await self._storage.get(_table_key(table_id)))]
        return [rows.table_from(row) for row in found if rows.is_playable(row)]

    async def entries(self, table_id: str, first: int, last: int) -> list[Entry]:
        entries = await self._log(table_id, first, last)
        while not entries[0].moment:
            first = entries[0].version
            earlier = await self._log(table_id, max(1, first - _ENTRIES_TO_A_MOMENT), first - 1)
            nearest = max((index for index, entry in enumerate(earlier) if entry.moment), default=0)
            entries = earlier[nearest:] + entries
        return entries

    async def whole_log(self, table_id: str, last: int) -> list[Entry]:
        return await self._log(table_id, 1, last) if last else []

    async def document(self, device: str, name: Name) -> str | None:
        return await self._storage.get(_document_key(*name))

    async def documents(self, device: str, kind: str, after: str, limit: int | None) -> list[tuple[str, str]]:
        start = _document_key(kind, "")
        # A space sorts before all that a key may hold.
        found = await self._storage.between(f"{start}{after} ", start + LAST, limit)
        return [(key[len(start) :], text) for key, text in found]

    async def change_documents(
        self, device: str, names: Collection[Name], step: Callable[[Documents], Written], most_bytes: int
    ) -> None:
        while True:
            seen = await self._storage.get(_PROGRESS)
            changed = step(await self._named(names))
            progress = from_json(seen) if seen else {"size": 0, "changes": 0}
            size = grown(progress["size"], await self._named(changed), changed, most_bytes)
            written = {_document_key(*name): text for name, text in changed.items()}
            written[_PROGRESS] = _text({"size": size, "changes": progress["changes"] + 1})
            if not changed or await self._storage.commit({_PROGRESS: seen}, written):
                return

    async def _named(self, names: Collection[Name]) -> Documents:
        return {name: text for name in names if (text := await self._storage.get(_document_key(*name)))}

    async def _log(self, table_id: str, first: int, last: int) -> list[Entry]:
        found = await self._storage.between(_log_key(table_id, first), _log_key(table_id, last))
        if not found:  # Another tab has deleted the table since it was read.
            raise Refused(Missing.NO_TABLE)
        return [rows.entry_from(from_json(text)) for _, text in found]

    async def _run(self, step: Callable[[Table, MomentBefore], Change], table: Table) -> Change:
        moments: dict[int, Moment] = {}

        def moment_before(version: int) -> Moment:
            if version not in moments:
                raise _MomentNotRead(version)
            return moments[version]

        while True:
            try:
                return step(table, moment_before)
            except _MomentNotRead as missing:
                (version,) = missing.args
                (entry,) = await self._log(table.id, version, version)
                assert entry.moment, "each choice keeps the moment before it"
                moments[version] = entry.moment

    async def _load(self, table_id: str) -> tuple[str, Table]:
        row = await self._storage.get(_table_key(table_id))
        if row is None:
            raise Refused(Missing.NO_TABLE)
        return row, self._table_in(row)

    def _table_in(self, row: str) -> Table:
        if self._latest is None or self._latest[0] != row:
            self._latest = row, rows.table_from(from_json(row))
        return self._latest[1]


def _written(change: Change, row: str) -> Texts:
    table = change.table
    log = {_log_key(table.id, entry.version): _text(rows.entry_columns(entry)) for entry in change.entries}
    return {_table_key(table.id): row, _list_key(table): table.id, **log}


def _table_key(table_id: str) -> str:
    return f"table/{table_id}"


def _log_key(table_id: str, version: int) -> str:
    return f"log/{table_id}/{version:08}"


def _list_key(table: Table) -> str:
    stage = (table.status == "over") + table.is_logged
    return f"list/{stage}/{_END_OF_TIME_MS - int(table.changed * 1000):016}/{table.id}"


def _document_key(kind: str, key: str) -> str:
    return f"document/{kind}/{key}"


def _text(row: rows.Row) -> str:
    return to_json(row).decode()
