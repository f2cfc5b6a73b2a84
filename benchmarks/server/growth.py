"""Whether an action gets dearer as a log or the database grows, and whether tables at rest take memory."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Self

from benchmarks.server.probes import Line, megabytes, processor_seconds, verdict
from tests.support.api import ENDLESS, TO_AND_FRO
from tests.support.servers import Server
from wasserspiele.server.store.schema import metadata

SAME = 1.15
"""Two costs count as the same within this factor."""
ROUNDS = 20
BATCH = 100
FEW, MANY = 500, 50_000
YOUNG, OLD = 50, 5000
IDLE = 2000
NOTHING = 500
"""Bytes per table. One that stayed in memory would take several thousand."""


class Endless:
    """A game of two animals that swim to and fro, so that every action is the same work for the rules."""

    def __init__(self, line: Line, table: str, token: str, version: int) -> None:
        self.line, self.id, self.token, self.version = line, table, token, version

    @classmethod
    async def at(cls, line: Line, version: int) -> Self:
        made = await line.ask("/api/tables", {"game": "entengruetze", "seats": ["human"] * 2, "start": ENDLESS})
        table = cls(line, made["id"], made["token"], 0)
        for _ in range(version):
            await table.act()
        return table

    async def act(self) -> None:
        await self.line.act(self.id, self.version, TO_AND_FRO[self.version % 4], self.token)
        self.version += 1

    def copies(self, path: str, count: int) -> list[Self]:
        """More tables like this one, log and all, written straight into its database."""
        with closing(sqlite3.connect(path, timeout=60)) as db, db:
            db.execute("CREATE TEMP TABLE copies (copy PRIMARY KEY) WITHOUT ROWID")
            db.executemany("INSERT INTO copies VALUES (hex(randomblob(11)))", [()] * count)
            for table in metadata.sorted_tables:
                key = "id" if "id" in table.c else "table_id"
                values = ", ".join("copy" if name == key else name for name in table.c.keys())  # noqa: SIM118
                copied = f"SELECT {values} FROM copies CROSS JOIN {table.name} WHERE {key} = ?"
                db.execute(f"INSERT INTO {table.name} {copied}", (self.id,))
            ids = [copy for (copy,) in db.execute("SELECT copy FROM copies")]
        return [type(self)(self.line, each, self.token, self.version) for each in ids]


async def compare(what: str, small: tuple[Server, list[Endless]], large: tuple[Server, list[Endless]]) -> bool:
    """The two take turns. Each action goes to the next of a side's tables."""
    costs = [0.0, 0.0]
    for turn in range(ROUNDS):
        for side, (server, tables) in enumerate((small, large)):
            before = processor_seconds(server.process.pid)
            for number in range(turn * BATCH, (turn + 1) * BATCH):
                await tables[number % len(tables)].act()
            costs[side] += (processor_seconds(server.process.pid) - before) * 1000 / (ROUNDS * BATCH)
    return verdict(f"{what}: {costs[0]:.2f} ms and {costs[1]:.2f} ms", costs[1] <= SAME * costs[0])


async def measure(folder: Path) -> bool:
    with Server(folder, db=folder / "few.sqlite") as one, Server(folder, db=folder / "many.sqlite") as two:
        many = (await Endless.at(await Line.to(two.port), 4)).copies(two.db, MANY)
        few = (await Endless.at(await Line.to(one.port), 4)).copies(one.db, FEW)
        spread = many[:: MANY // (ROUNDS * BATCH)]
        held = await compare(f"An action with {FEW} and with {MANY} stored tables", (one, few), (two, spread))

        before = megabytes(two.process.pid)
        print(f"Memory: {megabytes(one.process.pid):.0f} MB with {FEW} stored tables, {before:.0f} MB with {MANY}")
        for table in (idle := many[1 :: MANY // IDLE]):
            await table.act()
        grown = megabytes(two.process.pid) - before
        held &= verdict(f"After play at {len(idle)} more tables: {grown:+.1f} MB", grown * 1e6 < NOTHING * len(idle))

        line = await Line.to(one.port)
        young = (await Endless.at(line, YOUNG)).copies(one.db, BATCH)
        old = (await Endless.at(line, OLD)).copies(one.db, BATCH)
        return held & await compare(f"A table's {YOUNG}th and {OLD}th action", (one, young), (one, old))
