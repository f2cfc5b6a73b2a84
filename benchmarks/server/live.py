"""Many tables with two sockets each and an action every two seconds, beside the bare handler at the same pace."""

import asyncio
import subprocess
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from benchmarks.server.probes import Connection, allow_connections, megabytes, processor_seconds, real_server, verdict
from benchmarks.server.tables import GAMES, LiveTable
from tests.support.servers import accepts, free_port, wait_for

PACE = 2.0
TURNS = 2
"""The two servers take turns, so that a change in the machine's speed meets both."""

Actor = Callable[[Connection], Awaitable[None]]


async def insert(connection: Connection) -> None:
    await connection.act("x" * 22, 1, "d1-d2")


async def paced(actors: Sequence[Actor], rounds: int, port: int, pid: int) -> float:
    """Let each act once a round, at a random moment of its own. Returns the processor time that the server used."""

    async def keep_pace(act: Actor, connection: Connection, first: float) -> None:
        for number in range(rounds):
            await asyncio.sleep(first + number * PACE - perf_counter())
            await act(connection)

    connections = [await Connection.to(port) for _ in actors]
    await asyncio.sleep(0.5)  # Accepting them is no part of an action.
    rng = Random(0)
    began = perf_counter()
    used = processor_seconds(pid)
    await asyncio.gather(
        *(
            keep_pace(act, connection, began + rng.random() * PACE)
            for act, connection in zip(actors, connections, strict=True)
        )
    )
    return processor_seconds(pid) - used


async def measure(folder: Path, tables: int, seconds: int, db: str | None) -> bool:
    allow_connections(5 * tables)
    rounds = max(int(seconds / PACE / TURNS), 1)
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.server.bare", str(folder / "bare.sqlite"), str(port)]
    with real_server(folder, db) as server, subprocess.Popen(command) as bare:
        try:
            wait_for(lambda: accepts(port), "the bare server")
            empty = megabytes(server.process.pid)
            connection = await Connection.to(server.port)
            played = [
                await LiveTable.at(connection, server.port, GAMES[number % len(GAMES)], number)
                for number in range(tables)
            ]
            ours = theirs = 0.0
            for _ in range(TURNS):
                ours += await paced([table.act for table in played], rounds, server.port, server.process.pid)
                theirs += await paced([insert] * tables, rounds, port, bare.pid)
        finally:
            bare.kill()
        full = megabytes(server.process.pid)
        connection = await Connection.to(server.restart().port)
        lost = sum([not await table.is_kept(connection) for table in played])
    delays = [delay * 1000 for table in played for delay in table.delays]
    percentiles = quantiles(delays, n=100)
    count = len(delays)
    print(f"{tables} tables, {2 * tables} sockets, {count} actions, no error")
    print(f"From sending to the other player seeing it: p50 {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms")
    print(f"Memory: {empty:.0f} MB empty, {full:.0f} MB with all sockets open")
    cost = f"{ours / count * 1000:.2f} ms, {ours / theirs:.2f}× the bare handler's {theirs / count * 1000:.2f} ms"
    return verdict(f"Tables that differ after kill -9 and a restart: {lost}", not lost) & verdict(
        f"Processor time per action: {cost} (at most 5×)", ours <= 5 * theirs
    )
