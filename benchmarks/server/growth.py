"""Whether an action costs more as a log or the database grows, and whether tables at rest take memory."""

import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.server.probes import (
    BATCH,
    ROUNDS,
    SAME,
    Connection,
    megabytes,
    milliseconds_per_action,
    real_server,
    verdict,
)
from benchmarks.server.tables import EndlessTable
from tests.support.servers import Server

FEW_TABLES = 500
MANY_TABLES = 50_000
IDLE_TABLES = 2000
SHORT_LOG = 50
LONG_LOG = 5000
MOST_BYTES_PER_IDLE_TABLE = 500
"""A table that stayed in memory would take several thousand."""


async def stored_tables(server: Server, count: int, version: int) -> list[EndlessTable]:
    """Play one table up to a version, and copy it inside the database. Through /api that would take too long."""
    original = await EndlessTable.at(await Connection.to(server.port), version)
    with closing(sqlite3.connect(server.db, timeout=60)) as db, db:
        db.execute("CREATE TEMP TABLE copies (copy PRIMARY KEY) WITHOUT ROWID")
        db.executemany("INSERT INTO copies VALUES (hex(randomblob(11)))", [()] * count)
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns = [column for (column,) in db.execute("SELECT name FROM pragma_table_info(?)", (name,))]
            key = "id" if name == "tables" else "table_id"
            if key in columns:
                values = ", ".join("copy" if column == key else f'"{column}"' for column in columns)
                copied = f"SELECT {values} FROM copies CROSS JOIN {name} WHERE {key} = ?"
                db.execute(f"INSERT INTO {name} {copied}", (original.id,))
        ids = [copy for (copy,) in db.execute("SELECT copy FROM copies")]
    return [EndlessTable(original.connection, each, original.token, version) for each in ids]


async def compare(what: str, *sides: tuple[Server, list[EndlessTable]]) -> bool:
    small, large = await milliseconds_per_action([(server, [each.act for each in tables]) for server, tables in sides])
    return verdict(f"{what}: {small:.2f} ms and {large:.2f} ms", large <= SAME * small)


async def measure(folder: Path) -> bool:
    with real_server(folder, folder / "few.sqlite") as small, real_server(folder, folder / "many.sqlite") as large:
        many = await stored_tables(large, MANY_TABLES, version=4)
        few = await stored_tables(small, FEW_TABLES, version=4)
        spread = many[:: MANY_TABLES // (ROUNDS * BATCH)]
        what = f"An action with {FEW_TABLES} and with {MANY_TABLES} stored tables"
        met = await compare(what, (small, few), (large, spread))

        before = megabytes(large.process.pid)
        print(f"Memory: {megabytes(small.process.pid):.0f} MB with {FEW_TABLES}, {before:.0f} MB with {MANY_TABLES}")
        for table in many[1 :: MANY_TABLES // IDLE_TABLES]:
            await table.act()
        grown = megabytes(large.process.pid) - before
        what = f"After play at {IDLE_TABLES} more tables: {grown:+.1f} MB"
        met &= verdict(what, grown * 1e6 < MOST_BYTES_PER_IDLE_TABLE * IDLE_TABLES)

        long = await stored_tables(small, BATCH, LONG_LOG)
        short = await stored_tables(small, BATCH, SHORT_LOG)
        return met & await compare(f"A table's {SHORT_LOG}th and {LONG_LOG}th action", (small, short), (small, long))
