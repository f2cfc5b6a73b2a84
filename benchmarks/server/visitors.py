"""People at tables, who cause the same requests and socket messages as the pages' scripts."""

import asyncio
import html
import json
import re
import secrets
from random import Random
from time import perf_counter
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.server.probes import Connection
from tests.support.servers import PATIENCE


class Page:
    """A table's page in a browser. It does what `pages/scripts/table/connection.js` does while its socket is open."""

    def __init__(self, connection: Connection, socket: ClientConnection, token: str, opening: dict[str, Any]) -> None:
        self.known: dict[str, Any] = opening["update"]
        self._connection = connection
        self._socket = socket
        self._token = token
        self._path = f"/ui/tables/{opening['id']}"
        self._wanted = self.known["stamp"]
        self._asking = asyncio.Lock()
        self._changed = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def opened(cls, port: int, table: str, token: str) -> Self:
        connection = await Connection.to(port)
        markup = (await connection.browse(f"/tables/{table}", token=token)).decode()
        opening = re.findall(r"""data-opening=(["'])(.*?)\1""", markup, re.DOTALL)[0][1]
        address = f"ws://127.0.0.1:{port}/ui/tables/{table}/live"
        headers = Connection.browser_headers(token)
        socket = await connect(address, additional_headers=headers, proxy=None, ping_interval=None, max_size=None)
        return cls(connection, socket, token, json.loads(html.unescape(opening)))

    async def close(self) -> None:
        self._listening.cancel()
        self._connection.close()
        await self._socket.close()

    async def act(self, action: str) -> None:
        command = {"verb": "act", "action": action, "version": self.known["version"], "id": secrets.token_hex(16)}
        async with self._asking:
            await self._fetch("commands", command)

    async def passes(self, version: int) -> float:
        """Wait until the page has a later version, and return that time."""
        while self.known["version"] <= version:
            self._changed.clear()
            await self._changed.wait()
        return perf_counter()

    async def _listen(self) -> None:
        async for message in self._socket:
            news = json.loads(message)
            self._wanted = news.get("stamp", self._wanted)
            if (update := news.get("update")) and news["since"] <= self.known["version"]:
                self._take(update)
            async with self._asking:
                if "stamp" in news and self._wanted != self.known["stamp"]:
                    await self._fetch("update")

    async def _fetch(self, what: str, command: object = None) -> None:
        path = f"{self._path}/{what}?since={self.known['version']}"
        self._take(json.loads(await self._connection.browse(path, command, self._token)))

    def _take(self, update: dict[str, Any]) -> None:
        if update["revision"] >= self.known["revision"]:
            self.known = update
            self._changed.set()


class PageTable:
    """Two people with a page each, who play at random."""

    def __init__(self, pages: list[Page], seed: int) -> None:
        self.delays: list[float] = []
        """The seconds from sending each move until the other page had it."""
        self._pages = pages
        self._rng = Random(seed)

    @classmethod
    async def at(cls, connection: Connection, port: int, game: str, seed: int) -> Self:
        made = await connection.ask("/api/tables", {"game": game, "seats": ["human", "open"]})
        guest = await connection.ask(f"/api/tables/{made['id']}/seats", {"invitation": made["invitation"]})
        return cls([await Page.opened(port, made["id"], token) for token in (made["token"], guest["token"])], seed)

    async def act(self) -> None:
        mover, other = sorted(self._pages, key=lambda page: page.known["offer"] is None)
        legal = [choice["action"] for choice in mover.known["offer"]["choices"] if not choice["refused"]]
        version = mover.known["version"]
        sent = perf_counter()
        async with asyncio.timeout(PATIENCE):
            _, seen = await asyncio.gather(mover.act(self._rng.choice(legal)), other.passes(version))
        self.delays.append(seen - sent)

    async def close(self) -> None:
        for page in self._pages:
            await page.close()
