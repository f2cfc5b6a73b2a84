"""A client that takes little of the machine from the server, and readings of a server's process."""

import asyncio
import gzip
import json
import re
import resource
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, Self

import psutil

from benchmarks import released
from tests.support.servers import Server
from wasserspiele.server.guard import COOKIE

Play = Callable[[], Awaitable[None]]
"""Makes the next action at one table."""

SAME = 1.15
"""Two costs count as the same within this factor."""
ROUNDS = 20
BATCH = 100


class Failed(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(status, text)
        self.status = status


class Connection:
    """One kept-alive HTTP connection. A full client library would use more time than the server that it measures."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    @classmethod
    async def to(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    @staticmethod
    def browser_headers(token: str) -> dict[str, str]:
        return {"Cookie": f"{COOKIE}={token}", "Accept-Language": "de", "Accept-Encoding": "gzip"}

    async def ask(self, path: str, body: object = None, token: str = "none") -> dict[str, Any]:
        """As a program does."""
        return dict(json.loads(await self._send(path, body, {"Authorization": f"Bearer {token}"})))

    async def browse(self, path: str, body: object = None, token: str = "none") -> bytes:
        """As a page does."""
        return await self._send(path, body, self.browser_headers(token))

    def close(self) -> None:
        self._writer.close()

    async def act(self, table: str, version: int, action: str, token: str = "none") -> dict[str, Any]:
        return await self.ask(f"/api/tables/{table}/actions", {"version": version, "action": action}, token)

    async def _send(self, path: str, body: object, headers: dict[str, str]) -> bytes:
        """GET, or POST with a body. Any status but success raises `Failed`."""
        method = "GET" if body is None else "POST"
        data = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Host": "localhost", "Content-Type": "application/json", "Content-Length": str(len(data)), **headers}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self._writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + data)
        head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise Failed(int(head[9:12]), f"{method} {path}: {answer.decode()}")
        return gzip.decompress(answer) if b"content-encoding: gzip" in head else answer


def real_server(folder: Path, db: Path | str | None, source: Path = released.CHECKOUT, workers: int = 0) -> Any:
    """`wasserspiele serve` as a host starts it, from the `src` in `source`."""
    return Server(folder, db=db, workers=workers, module="wasserspiele", env={"PYTHONPATH": str(source / "src")})


async def milliseconds_per_action(sides: Sequence[tuple[Server, Sequence[Play]]], rounds: int = ROUNDS) -> list[float]:
    """Each server's processor time. The sides take turns, so that a change in the machine's speed meets them all."""
    seconds = [0.0] * len(sides)
    for first in range(0, rounds * BATCH, BATCH):
        for side, (server, plays) in enumerate(sides):
            before = processor_seconds(server.process.pid)
            for number in range(first, first + BATCH):
                await plays[number % len(plays)]()
            seconds[side] += processor_seconds(server.process.pid) - before
    return [each * 1000 / (rounds * BATCH) for each in seconds]


def allow_connections(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


def processor_seconds(pid: int) -> float:
    """Of all threads, in the program and in the system."""
    return float(sum(psutil.Process(pid).cpu_times()[:2]))


def megabytes(pid: int) -> float:
    return float(psutil.Process(pid).memory_info().rss / 1e6)


def verdict(text: str, met: bool) -> bool:
    print(f"{'ok    ' if met else 'MISSED'} {text}", flush=True)
    return met
