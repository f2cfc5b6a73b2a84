"""What an action through /api costs this checkout's server, beside the server of another commit."""

from functools import partial
from pathlib import Path

from benchmarks import released
from benchmarks.server.probes import SAME, Connection, Play, milliseconds_per_action, real_server, verdict
from benchmarks.server.tables import GAMES, EndlessTable, LiveTable
from tests.support.servers import Server

TABLES = 100


async def unwatched(server: Server) -> list[Play]:
    connection = await Connection.to(server.port)
    return [(await EndlessTable.at(connection, 0)).act for _ in range(TABLES)]


async def watched(server: Server) -> list[Play]:
    connection = await Connection.to(server.port)
    tables = [
        await LiveTable.at(connection, server.port, GAMES[number % len(GAMES)], number) for number in range(TABLES)
    ]
    return [partial(table.act, connection) for table in tables]


WORKLOADS = {
    "The same steps of Entengrütze, with nobody watching": unwatched,
    "Random play of both games, with two sockets a table": watched,
}


async def measure(folder: Path, commit: str) -> bool:
    met = True
    with (
        released.unpacked(commit) as source,
        real_server(folder, folder / "ours.sqlite") as ours,
        real_server(folder, folder / "theirs.sqlite", source) as theirs,
    ):
        for name, set_up in WORKLOADS.items():
            here, there = await milliseconds_per_action([(server, await set_up(server)) for server in (ours, theirs)])
            costs = f"{here:.2f} ms here, {there:.2f} ms at {commit} ({here / there:.2f}×, at most {SAME}×)"
            met &= verdict(f"{name}: {costs}", here <= SAME * there)
    return met
