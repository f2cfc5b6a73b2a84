"""The statements for a device's progress."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite

from wasserspiele.play.services import Documents, Name, Written
from wasserspiele.server.store.schema import documents, progress


class DeviceDocuments:
    """Within a transaction."""

    def __init__(self, connection: Connection, device: str) -> None:
        self._run = connection.execute
        self._dialect = connection.dialect.name
        self._device = device

    def named(self, names: Collection[Name]) -> Documents:
        columns = select(documents.c.kind, documents.c.key, documents.c.text)
        return {(kind, key): text for some in self._among(names) for kind, key, text in self._run(columns.where(some))}

    def of_kind(self, kind: str, after: str, limit: int | None) -> list[tuple[str, str]]:
        wanted = select(documents.c.key, documents.c.text).where(self._of(kind), documents.c.key > after)
        return [(key, text) for key, text in self._run(wanted.order_by(documents.c.key).limit(limit))]

    def lock(self) -> int:
        """Keep other writers waiting until the transaction ends. Returns the length of all texts."""
        inserting = postgresql.insert(progress) if self._dialect == "postgresql" else sqlite.insert(progress)
        row = inserting.values(credential=self._device, size=0)
        self._run(row.on_conflict_do_update(index_elements=["credential"], set_={"size": progress.c.size}))
        return int(self._run(select(progress.c.size).filter_by(credential=self._device)).scalar_one())

    def set_size(self, size: int) -> None:
        change = update(progress).values(size=size) if size else delete(progress)
        self._run(change.filter_by(credential=self._device))

    def write(self, texts: Written) -> None:
        for some in self._among(texts):
            self._run(delete(documents).where(some))
        rows = [
            {"credential": self._device, "kind": kind, "key": key, "text": text}
            for (kind, key), text in texts.items()
            if text
        ]
        if rows:
            self._run(insert(documents), rows)

    def _of(self, kind: str) -> ColumnElement[bool]:
        return (documents.c.credential == self._device) & (documents.c.kind == kind)

    def _among(self, names: Iterable[Name]) -> Iterator[ColumnElement[bool]]:
        for kind in {kind for kind, _ in names}:
            keys = (key for other, key in names if other == kind)
            while batch := list(islice(keys, 900)):  # Older SQLite takes 999 parameters at most.
                yield self._of(kind) & documents.c.key.in_(batch)
