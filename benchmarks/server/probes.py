"""A client that takes little of the machine from the server, and readings of a server's process."""

import asyncio
import json
import re
from typing import Any, Self

import psutil


class Line:
    """One kept-alive HTTP connection. A full client library would use more time than the server that it measures."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def to(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def ask(self, path: str, body: object = None, token: str = "none") -> dict[str, Any]:
        """GET, or POST with a body. Any status but success is an error."""
        method, data = ("GET", "") if body is None else ("POST", json.dumps(body))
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


def processor_seconds(pid: int) -> float:
    """Of all threads, in the program and in the system."""
    return float(sum(psutil.Process(pid).cpu_times()[:2]))


def megabytes(pid: int) -> float:
    return float(psutil.Process(pid).memory_info().rss / 1e6)


def verdict(text: str, held: bool) -> bool:
    print(f"{'ok    ' if held else 'MISSED'} {text}", flush=True)
    return held
