"""Find, check and migrate a database. One that cannot be used is refused before anything is written to it."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote_from_bytes

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from wasserspiele.core.errors import WordedError
from wasserspiele.locales import Phrase, Words
from wasserspiele.server.store.schema import REVISION, metadata

CONNECTIONS = 8
_MIGRATION_LOCK = 0x7761_7373_6572
"""The number of our advisory lock in PostgreSQL. It spells "wasser"."""
_POSTGRES_TIMEOUTS = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10"}


class UnusableDatabase(WordedError):
    def __init__(self, place: object, cause: Phrase) -> None:
        super().__init__(place, cause)
        self.place = str(place)
        self.cause = cause

    def worded(self, t: Words) -> str:
        return t("The database {place} {cause}. Nothing in it was changed.", place=self.place, cause=self.cause)


def data_folder() -> Path:
    return user_data_path("wasserspiele", appauthor=False)


def locate(db: str | None) -> Path | URL:
    """What `--db` names: a SQLite file, by default in the user's data folder, or a PostgreSQL database."""
    if not db:
        return data_folder() / "tables.sqlite"
    if "://" not in db:
        return Path(db).expanduser().absolute()
    unknown = UnusableDatabase(db.partition("://")[0] + "://…", Phrase("is neither a file nor a PostgreSQL address"))
    try:
        url = make_url(db)
    except (ArgumentError, ValueError):
        raise unknown from None
    if url.get_backend_name() == "sqlite" and url.database:
        return Path(url.database).absolute()
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise unknown
    return url.set(drivername="postgresql")


def open_database(place: Path | URL, *, upgrade: bool = True) -> Engine:
    """An engine for a sound database with today's schema. Without `upgrade`, an older one is refused."""
    with explained(place):
        if isinstance(place, Path):
            _prepare_file(place, create=upgrade)
        engine = _sqlite(place) if isinstance(place, Path) else _postgres(place)
        try:
            with engine.connect() as connection:
                current = _revision(connection, place) == REVISION
                if not current and not upgrade:
                    raise UnusableDatabase(_shown(place), Phrase("is not up to date: serve from it once"))
                if isinstance(place, Path):
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                if not current:
                    _migrate(connection)
        except BaseException:
            engine.dispose()
            raise
    return engine


def read_only(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise UnusableDatabase(path, Phrase("is a folder, not a file") if path.is_dir() else Phrase("does not exist"))
    # The slashes are escaped too. SQLite would take the start of a Windows network path for a host, and refuse it.
    return sqlite3.connect(f"file:{quote_from_bytes(bytes(path), safe='')}?mode=ro", uri=True)


def make_durable(connection: sqlite3.Connection) -> None:
    """Let each commit wait until it is on the disk."""
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")  # On macOS a plain sync ends in the drive's cache.


@contextmanager
def explained(place: Path | URL) -> Iterator[None]:
    """Turn the errors of drivers and of the file system into one that names the database and the cause."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        inner = error.orig if isinstance(error, DBAPIError) else error
        detail = getattr(inner, "strerror", None) or str(inner).strip().partition("\n")[0]
        if getattr(inner, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise _damaged(place, detail) from None
        if isinstance(place, Path):
            raise UnusableDatabase(place, Phrase("cannot be written ({detail})", detail=detail)) from None
        raise UnusableDatabase(_shown(place), Phrase("cannot be used ({detail})", detail=detail)) from None


def _damaged(place: object, detail: str) -> UnusableDatabase:
    cause = Phrase("is damaged ({detail}): restore a backup, or name another file with --db", detail=detail)
    return UnusableDatabase(place, cause)


def _shown(place: Path | URL) -> object:
    """An address without its password, which may also stand among the parameters."""
    return place if isinstance(place, Path) else place.set(query={}).render_as_string(hide_password=True)


def _prepare_file(path: Path, *, create: bool) -> None:
    if create and not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # It holds the dice of running games.
    with closing(read_only(path)) as connection:
        # Windows marks folders such as Documents as read-only, and lets anyone write into them all the same.
        places = [path] if sys.platform == "win32" else [path, path.parent]
        # Root may write to anything, so the permission bits are checked as well.
        if not all(os.access(each, os.W_OK) and each.stat().st_mode & 0o222 for each in places):
            raise UnusableDatabase(path, Phrase("cannot be written: it or its folder is read-only"))
        check_pages(connection, path)


def check_pages(connection: sqlite3.Connection, path: Path) -> None:
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise _damaged(path, verdict.splitlines()[-1])


def _sqlite(path: Path) -> Engine:
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, pool_size=CONNECTIONS, hide_parameters=True, connect_args={"timeout": 5})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        make_durable(connection)
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA secure_delete=ON")  # A deleted table leaves no names in the file.

    return engine


def _for_driver(url: URL) -> URL:
    """The address with time-outs, unless it has its own: a lost server must give an error, not a wait."""
    return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_TIMEOUTS, **url.query})


def driver_arguments(url: URL) -> dict[str, Any]:
    """What `psycopg.connect` takes to reach the same database as the engine. It reads an address by other rules."""
    url = _for_driver(url)
    return dict(url.get_dialect()().create_connect_args(url)[1])


def _postgres(url: URL) -> Engine:
    try:
        return create_engine(_for_driver(url), pool_size=CONNECTIONS, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        cause = Phrase("needs a driver: install wasserspiele[postgres]")
        raise UnusableDatabase(_shown(url), cause) from None


def _revision(connection: Connection, place: Path | URL) -> str | None:
    names = set(inspect(connection).get_table_names())
    if "alembic_version" not in names:
        if names if isinstance(place, Path) else names & set(metadata.tables):
            raise UnusableDatabase(_shown(place), Phrase("belongs to another program"))
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found not in (None, REVISION) and found not in _known_revisions():
        raise UnusableDatabase(_shown(place), Phrase("is from a newer version of wasserspiele: please update"))
    if found == REVISION and (missing := set(metadata.tables) - names):
        raise _damaged(_shown(place), f"no such table: {min(missing)}")
    return found


def _alembic() -> Any:
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "wasserspiele.server.store:migrations")
    return config


def _known_revisions() -> set[str]:
    from alembic.script import ScriptDirectory

    return {script.revision for script in ScriptDirectory.from_config(_alembic()).walk_revisions()}


def _migrate(connection: Connection) -> None:
    """All or nothing, and one process at a time."""
    from alembic.command import upgrade

    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    config = _alembic()
    config.attributes["connection"] = connection
    upgrade(config, "head")
    connection.commit()
