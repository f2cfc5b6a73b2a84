"""The tables that the benchmarks play at, through /api alone."""

import asyncio
import json
from random import Random
from time import perf_counter
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.server.probes import Connection
from tests.support.api import ENDLESS, TO_AND_FRO
from tests.support.servers import PATIENCE

GAMES: list[dict[str, object]] = [{"game": "entengruetze", "options": {"goal": 200}}, {"game": "meeresart"}]


class EndlessTable:
    """A game of two animals that swim to and fro, so that every action is the same work for the rules."""

    def __init__(self, connection: Connection, table_id: str, token: str, version: int) -> None:
        self.connection = connection
        self.id = table_id
        self.token = token
        self.version = version

    @classmethod
    async def at(cls, connection: Connection, version: int) -> Self:
        made = await connection.ask("/api/tables", {"game": "entengruetze", "seats": ["human"] * 2, "start": ENDLESS})
        table = cls(connection, made["id"], made["token"], 0)
        for _ in range(version):
            await table.act()
        return table

    async def act(self) -> None:
        await self.connection.act(self.id, self.version, TO_AND_FRO[self.version % 4], self.token)
        self.version += 1


class LiveTable:
    """Two people at a table, each with a token and a socket, who play at random."""

    def __init__(self, view: dict[str, Any], tokens: list[str], sockets: list[ClientConnection], seed: int) -> None:
        self.delays: list[float] = []
        """The seconds from sending each action until the other player saw it."""
        self._view = view
        self._tokens = tokens
        self._sockets = sockets
        self._rng = Random(seed)
        self._acknowledged: list[str] = []

    @classmethod
    async def at(cls, connection: Connection, port: int | None, game: dict[str, object], seed: int) -> Self:
        """Without a port they have no sockets."""
        view = await connection.ask("/api/tables", {**game, "seats": ["human", "open"]})
        path = f"/api/tables/{view['id']}"
        guest = await connection.ask(path + "/seats", {"invitation": view["invitation"]})
        tokens = [view["token"], guest["token"]]
        address = f"ws://127.0.0.1:{port}{path}/live"
        sockets = [await connect(address, proxy=None, ping_interval=None, max_queue=None) for _ in tokens if port]
        return cls(view, tokens, sockets, seed)

    async def act(self, connection: Connection) -> None:
        seat = self._view["actor"]
        version = self._view["version"]
        action = self._rng.choice(self._view["legal_actions"])
        if not self._sockets:
            self._view = await connection.act(self._view["id"], version, action, self._tokens[seat])
            return
        sent = perf_counter()
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            answer = group.create_task(connection.act(self._view["id"], version, action, self._tokens[seat]))
            while (seen := json.loads(await self._sockets[1 - seat].recv()))["version"] <= version:
                pass
            self.delays.append(perf_counter() - sent)
        self._view = answer.result()
        assert seen == self._view, "the other player saw something else"
        self._acknowledged.append(action)

    async def is_kept(self, connection: Connection) -> bool:
        """Whether the server has exactly the actions that it acknowledged."""
        path = f"/api/tables/{self._view['id']}"
        record = await connection.ask(path + "/record")
        choices = [action for action in record["actions"] if "@" not in action and not action.startswith("roll:")]
        return choices == self._acknowledged and await connection.ask(path) == self._view
