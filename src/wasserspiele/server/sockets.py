"""A socket that follows a table. However slow or dead it is, it delays nobody else."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress

from pydantic_core import from_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from wasserspiele.core.errors import WordedError
from wasserspiele.core.state import Json
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Throttled
from wasserspiele.server.connections import host_of, visitor_of, words_of
from wasserspiele.server.errors import describe
from wasserspiele.server.guard import check_depth
from wasserspiele.server.rates import Rate
from wasserspiele.server.watching import Watch

Speak = Callable[[Watch, list[Json]], Awaitable[str | None]]
"""The message to send, if any: at once, and after any news. It is given the signals since its last call."""
Hear = Callable[[Watch, Json], None]
"""Takes a message from the other end. A `WordedError` is sent back as an error's JSON."""

HEARTBEAT_SECONDS = 1.6
"""A page says that it is offline within three seconds, so this leaves a heartbeat about a second to be late."""
_TICK_SECONDS = 0.05
"""Heartbeats that are due within the same tick are sent together, which wakes the process less often."""


class _Sender:
    """The sending side of a socket. A peer that takes nothing for `patience` seconds ends it with `TimeoutError`."""

    def __init__(self, socket: WebSocket, patience: float) -> None:
        self._socket = socket
        self._patience = patience
        self._now = asyncio.get_running_loop().time
        self._last_sent = self._now()

    async def send(self, text: str) -> None:
        self._last_sent = self._now()
        try:
            async with asyncio.timeout(self._patience):
                await self._socket.send_text(text)
        except RuntimeError:  # How Starlette and uvicorn say that the socket has closed.
            raise WebSocketDisconnect from None

    async def beat(self, heartbeat: str) -> None:
        while True:
            due = self._last_sent + HEARTBEAT_SECONDS
            wait = due - due % _TICK_SECONDS - self._now()
            await (asyncio.sleep(wait) if wait > 0 else self.send(heartbeat))


async def follow(
    socket: WebSocket, table_id: str, speak: Speak, hear: Hear | None = None, heartbeat: str | None = None
) -> None:
    """Serve a socket until it ends. The visitor is present for as long.

    `heartbeat` is sent whenever nothing else has been for a while, for pages, which cannot see pings. A refusal closes
    the socket with 4000 plus its HTTP status, and its code as the reason: 4404 for a table that is gone.
    """
    host = host_of(socket)
    limits = host.tables.limits
    with suppress(WebSocketDisconnect, OSError):
        await socket.accept()
        try:
            async with host.rooms.watch(table_id, visitor_of(socket).device) as watch:
                sender = _Sender(socket, limits.silence_seconds)
                jobs = [_speak(sender, watch, speak), _listen(socket, sender, watch, hear, limits)]
                await _first_of(*jobs, *([sender.beat(heartbeat)] if heartbeat else []))
        except WordedError as error:
            status, body = describe(error, words_of(socket))
            with suppress(RuntimeError):
                async with asyncio.timeout(limits.silence_seconds):
                    await socket.close(4000 + status, body["message" if status == 429 else "error"][:100])


async def _first_of(*jobs: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    done.pop().result()


async def _speak(sender: _Sender, watch: Watch, speak: Speak) -> None:
    while True:
        if text := await speak(watch, await watch.changed()):
            await sender.send(text)


async def _listen(socket: WebSocket, sender: _Sender, watch: Watch, hear: Hear | None, limits: Limits) -> None:
    rate = Rate(limits.messages_per_minute, 60, Throttled.TOO_MANY_MESSAGES)
    while (message := await socket.receive())["type"] == "websocket.receive":
        rate.spend("")
        if hear is None:
            continue
        data = (message.get("text") or "").encode()
        try:
            check_depth(data, limits.json_depth)
            if isinstance(heard := _parsed(data), dict):
                hear(watch, heard)
        except WordedError as error:
            await sender.send(json.dumps(describe(error, words_of(socket))[1]))


def _parsed(data: bytes) -> object:
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError:
        return None
