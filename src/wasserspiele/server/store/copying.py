"""Copy a whole database as it is at one instant, while servers go on using it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, insert, select

from wasserspiele.locales import Phrase
from wasserspiele.server.store.opening import (
    UnusableDatabase,
    check_pages,
    explained,
    make_durable,
    open_database,
    read_only,
)
from wasserspiele.server.store.schema import metadata, progress, tables


def copy_database(source: Path | URL, target: Path | URL) -> None:
    """The target is a new file or an empty PostgreSQL database. It appears whole or not at all."""
    if isinstance(target, Path) and target.exists():
        raise UnusableDatabase(target, Phrase("exists already: name a new file"))
    target_folder = target.parent if isinstance(target, Path) else None
    with explained(target), TemporaryDirectory(dir=target_folder, prefix=".backup-") as folder:
        partial = Path(folder, "partial")
        partial.touch(mode=0o600)
        if isinstance(source, Path):
            _copy_pages(source, partial)
        else:
            _copy_rows(source, partial)
        if isinstance(target, URL):
            _copy_rows(partial, target)
            return
        with closing(sqlite3.connect(partial)) as copy:
            make_durable(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.rename(target)


def _copy_pages(source: Path, target: Path) -> None:
    """This only reads the source, and works for the schema of any version."""
    with explained(source):
        original = read_only(source)
    with closing(original), closing(sqlite3.connect(target)) as copy:
        with explained(source):
            check_pages(original, source)
            if not original.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
                raise UnusableDatabase(source, Phrase("belongs to another program"))
        make_durable(copy)
        original.backup(copy)


def _copy_rows(source: Path | URL, target: Path | URL) -> None:
    """A source that is a file is our own temporary copy. So it may be migrated, and nobody else writes to it."""
    original = open_database(source, upgrade=isinstance(source, Path))
    copy = open_database(target)
    try:
        with explained(target), original.connect() as reading, copy.begin() as writing:
            if writing.scalar(select(tables.c.id).limit(1)) or writing.scalar(select(progress).limit(1)):
                raise UnusableDatabase(copy.url.database, Phrase("holds tables already: name an empty one"))
            if isinstance(source, URL):
                reading.execution_options(isolation_level="REPEATABLE READ")
            for table in metadata.sorted_tables:
                for rows in reading.execute(select(table).execution_options(yield_per=1000)).mappings().partitions():
                    writing.execute(insert(table), [dict(row) for row in rows])
    finally:
        original.dispose()
        copy.dispose()
