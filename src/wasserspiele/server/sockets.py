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

HEARTBEAT_SECONDS = 1.0
_TICK_SECONDS = 0.02
"""Heartbeats that are due within the same tick are sent together, which wakes the process less often."""


async def follow(
    socket: WebSocket, table_id: str, speak: Speak, hear: Hear | None = None, heartbeat: str | None = None
) -> None:
    """Serve a socket until it ends. The visitor is present for as long.

    `heartbeat` is sent every second, for pages, which cannot see pings. A refusal closes the socket with
    4000 plus its HTTP status, and its code as the reason: 4404 for a table that is gone.
    """
    host = host_of(socket)
    limits = host.tables.limits
    with suppress(WebSocketDisconnect, OSError):
        await socket.accept()
        try:
            async with host.rooms.watch(table_id, visitor_of(socket).device) as watch:
                jobs = [_speak(socket, watch, speak, limits), _listen(socket, watch, hear, limits)]
                await _first_of(*jobs, *([_beat(socket, heartbeat, limits)] if heartbeat else []))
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


async def _send(socket: WebSocket, text: str, limits: Limits) -> None:
    try:
        async with asyncio.timeout(limits.silence_seconds):
            await socket.send_text(text)
    except RuntimeError:  # How Starlette and uvicorn say that the socket has closed.
        raise WebSocketDisconnect from None


async def _speak(socket: WebSocket, watch: Watch, speak: Speak, limits: Limits) -> None:
    while True:
        if text := await speak(watch, await watch.changed()):
            await _send(socket, text, limits)


async def _beat(socket: WebSocket, heartbeat: str, limits: Limits) -> None:
    now = asyncio.get_running_loop().time
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS - now() % _TICK_SECONDS)
        await _send(socket, heartbeat, limits)


async def _listen(socket: WebSocket, watch: Watch, hear: Hear | None, limits: Limits) -> None:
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
            await _send(socket, json.dumps(describe(error, words_of(socket))[1]), limits)


def _parsed(data: bytes) -> object:
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError:
        return None
