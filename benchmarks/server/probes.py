"""A client that takes little of the machine from the server, and readings of a server's process."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, Self

import psutil

from benchmarks import released
from tests.support.servers import Server

Play = Callable[[], Awaitable[None]]
"""Makes the next action at one table."""

SAME = 1.15
"""Two costs count as the same within this factor."""
ROUNDS = 20
BATCH = 100


class Connection:
    """One kept-alive HTTP connection. A full client library would use more time than the server that it measures."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    @classmethod
    async def to(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def ask(self, path: str, body: object = None, token: str = "none") -> dict[str, Any]:
        """GET, or POST with a body. Any status but success is an error."""
        method = "GET" if body is None else "POST"
        data = "" if body is None else json.dumps(body)
        self._writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{method} {path}: {head[9:12].decode()} {answer.decode()}")
        return dict(json.loads(answer))

    async def act(self, table: str, version: int, action: str, token: str = "none") -> dict[str, Any]:
        return await self.ask(f"/api/tables/{table}/actions", {"version": version, "action": action}, token)


def real_server(folder: Path, db: Path | str | None, source: Path = released.CHECKOUT) -> Any:
    """`wasserspiele serve` as a host starts it, from the `src` in `source`."""
    return Server(folder, db=db, module="wasserspiele", env={"PYTHONPATH": str(source / "src")})


async def milliseconds_per_action(sides: Sequence[tuple[Server, Sequence[Play]]]) -> list[float]:
    """Each server's processor time. The sides take turns, so that a change in the machine's speed meets them all."""
    seconds = [0.0] * len(sides)
    for first in range(0, ROUNDS * BATCH, BATCH):
        for side, (server, plays) in enumerate(sides):
            before = processor_seconds(server.process.pid)
            for number in range(first, first + BATCH):
                await plays[number % len(plays)]()
            seconds[side] += processor_seconds(server.process.pid) - before
    return [each * 1000 / (ROUNDS * BATCH) for each in seconds]


def processor_seconds(pid: int) -> float:
    """Of all threads, in the program and in the system."""
    return float(sum(psutil.Process(pid).cpu_times()[:2]))


def megabytes(pid: int) -> float:
    return float(psutil.Process(pid).memory_info().rss / 1e6)


def verdict(text: str, met: bool) -> bool:
    print(f"{'ok    ' if met else 'MISSED'} {text}", flush=True)
    return met
