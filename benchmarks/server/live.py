"""Many tables with two sockets each and an action every two seconds, beside the bare handler at the same pace."""

import asyncio
import json
import resource
import subprocess
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from websockets.asyncio.client import connect

from benchmarks.server.probes import Line, megabytes, processor_seconds, verdict
from tests.support.servers import PATIENCE, Server, accepts, free_port, wait_for

PACE = 2.0
TURNS = 2
"""The two servers take turns, so that a change in the machine's speed meets both."""
GAMES: list[dict[str, object]] = [{"game": "entengruetze", "options": {"goal": 200}}, {"game": "meeresart"}]

Actor = Callable[[Line], Awaitable[None]]


class Pair:
    """Two people at a table, each with a token and a socket, who play at random."""

    def __init__(self, number: int) -> None:
        self.delays: list[float] = []
        self._acknowledged: list[str] = []
        self._rng = Random(number)
        self._game = GAMES[number % len(GAMES)]

    async def sit_down(self, line: Line, port: int) -> None:
        self._view = await line.ask("/api/tables", {**self._game, "seats": ["human", "open"]})
        self._path = f"/api/tables/{self._view['id']}"
        guest = await line.ask(self._path + "/seats", {"invitation": self._view["invitation"]})
        self._tokens = [self._view["token"], guest["token"]]
        address = f"ws://127.0.0.1:{port}{self._path}/live"
        self._sockets = [await connect(address, proxy=None, ping_interval=None, max_queue=None) for _ in self._tokens]

    async def act(self, line: Line) -> None:
        seat, version = self._view["actor"], self._view["version"]
        action, sent = self._rng.choice(self._view["legal_actions"]), perf_counter()
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            answer = group.create_task(line.act(self._view["id"], version, action, self._tokens[seat]))
            while (seen := json.loads(await self._sockets[1 - seat].recv()))["version"] <= version:
                pass
            self.delays.append(perf_counter() - sent)
        self._view = answer.result()
        assert seen == self._view, "the other player saw something else"
        self._acknowledged.append(action)

    async def is_kept(self, line: Line) -> bool:
        record = await line.ask(self._path + "/record")
        choices = [action for action in record["actions"] if "@" not in action and not action.startswith("roll:")]
        return choices == self._acknowledged and await line.ask(self._path) == self._view


async def insert(line: Line) -> None:
    await line.act("x" * 22, 1, "d1-d2")


async def paced(actors: Sequence[Actor], rounds: int, port: int, pid: int) -> float:
    """Let each act once a round, at a random moment of its own. Returns the processor time that the server used."""

    async def keep_pace(act: Actor, line: Line, first: float) -> None:
        for number in range(rounds):
            await asyncio.sleep(first + number * PACE - perf_counter())
            await act(line)

    lines = [await Line.to(port) for _ in actors]
    await asyncio.sleep(0.5)  # Accepting them is no part of an action.
    rng, began, used = Random(0), perf_counter(), processor_seconds(pid)
    await asyncio.gather(
        *(keep_pace(act, line, began + rng.random() * PACE) for act, line in zip(actors, lines, strict=True))
    )
    return processor_seconds(pid) - used


async def measure(folder: Path, tables: int, seconds: int, db: str | None) -> bool:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 5 * tables), hard))
    rounds, port = max(int(seconds / PACE / TURNS), 1), free_port()
    command = [sys.executable, "-m", "benchmarks.server.bare", str(folder / "bare.sqlite"), str(port)]
    with Server(folder, db=db) as server, subprocess.Popen(command) as bare:
        try:
            wait_for(lambda: accepts(port), "the bare server")
            empty, pairs = megabytes(server.process.pid), [Pair(number) for number in range(tables)]
            line = await Line.to(server.port)
            for pair in pairs:
                await pair.sit_down(line, server.port)
            ours = theirs = 0.0
            for _ in range(TURNS):
                ours += await paced([pair.act for pair in pairs], rounds, server.port, server.process.pid)
                theirs += await paced([insert] * tables, rounds, port, bare.pid)
        finally:
            bare.kill()
        full = megabytes(server.process.pid)
        line = await Line.to(server.restart().port)
        lost = sum([not await pair.is_kept(line) for pair in pairs])
    delays = [delay * 1000 for pair in pairs for delay in pair.delays]
    cuts, count = quantiles(delays, n=100), len(delays)
    print(f"{tables} tables, {2 * tables} sockets, {count} actions, no error")
    print(f"From sending to the other player seeing it: p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")
    print(f"Memory: {empty:.0f} MB empty, {full:.0f} MB with all sockets open")
    cost = f"{ours / count * 1000:.2f} ms, {ours / theirs:.2f}× the bare handler's {theirs / count * 1000:.2f} ms"
    return verdict(f"Tables that differ after kill -9 and a restart: {lost}", not lost) & verdict(
        f"Processor time per action: {cost} (at most 5×)", ours <= 5 * theirs
    )
