"""Copy a whole database as it is at one instant, while servers go on using it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, insert, select

from wasserspiele.locales import Phrase
from wasserspiele.store.opening import UnusableDatabase, explained, open_database, read_only
from wasserspiele.store.schema import metadata, tables


def copy_database(source: Path | URL, target: Path | URL) -> None:
    """The target is a new file or an empty PostgreSQL database. It appears whole or not at all."""
    if isinstance(target, URL):
        _copy_rows(source, target)
        return
    if target.exists():
        raise UnusableDatabase(target, Phrase("exists already: name a new file"))
    with explained(target), TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        partial = Path(folder, target.name)
        partial.touch(mode=0o600)
        if isinstance(source, URL):
            _copy_rows(source, partial)
        with closing(sqlite3.connect(partial)) as copy:
            if isinstance(source, Path):
                # Page by page, so this works for the schema of any version: a backup comes before an upgrade.
                with explained(source), closing(read_only(source)) as original:
                    original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.rename(target)


def _copy_rows(source: Path | URL, target: Path | URL) -> None:
    original = open_database(source, upgrade=False)
    copy = open_database(target)
    try:
        with explained(target), original.connect() as reading, copy.begin() as writing:
            if writing.scalar(select(tables.c.id).limit(1)):
                raise UnusableDatabase(copy.url.database, Phrase("holds tables already: name an empty one"))
            if isinstance(source, Path):
                reading.exec_driver_sql("BEGIN")
            else:
                reading.execution_options(isolation_level="REPEATABLE READ")
            for table in metadata.sorted_tables:
                for rows in reading.execute(select(table).execution_options(yield_per=1000)).mappings().partitions():
                    writing.execute(insert(table), [dict(row) for row in rows])
    finally:
        original.dispose()
        copy.dispose()
