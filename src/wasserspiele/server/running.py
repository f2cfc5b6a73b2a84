"""Run the application: find a port, listen, and say where."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from fastapi import FastAPI

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.locales import Phrase
from wasserspiele.server.lan import Lan
from wasserspiele.server.settings import Settings

DEFAULT_PORT = 8000
_PORTS_TO_TRY = 100
_BACKLOG = 2048
_ACCEPT_PAUSE_SECONDS = 0.05
"""After a failure, which lasts for a while if the process has run out of files."""
_WINDOWS_PEER_GONE = 64
_UNREAD_MILLISECONDS = 60_000
_SPARE_FILES = 2000
"""Room beside the sockets, for plain requests, the database and the workers."""


def bind(host: str, port: int | None) -> socket.socket:
    """Listen on the port that was asked for or, if none was, on the first free one from the default on."""
    for attempt in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY) if port is None else [port]:
        try:
            return _listener(host, attempt)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                cause = Phrase("{value} is no address of this computer", value=quote(host))
                raise InvalidInput("--host", cause) from None
    raise InvalidInput("--port", Phrase("{port} is in use or not allowed: choose another", port=port or DEFAULT_PORT))


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    listener.setblocking(False)
    if sys.platform == "linux":
        # Closing waits until all is sent, so a peer that has stopped reading would keep its connection for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener


async def accept(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Give each new connection to a protocol, until this is cancelled.

    asyncio's own server will not do on Windows. There it stops listening for good if a visitor breaks off while being
    accepted, and it leaves Nagle's algorithm on, which holds answers back.
    """
    loop = asyncio.get_running_loop()

    async def take(connection: socket.socket) -> None:
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            connection.close()

    async with asyncio.TaskGroup() as taking:
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
            except OSError:
                await asyncio.sleep(_ACCEPT_PAUSE_SECONDS)
            else:
                taking.create_task(take(connection))


def _report_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows asyncio would print a traceback for each visitor who breaks a connection off."""
    error = context.get("exception")
    if not (isinstance(error, ConnectionError) or getattr(error, "winerror", None) == _WINDOWS_PEER_GONE):
        loop.default_exception_handler(context)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, listener: socket.socket, lan: Lan, ready: Callable[[Lan], None]) -> None:
        super().__init__(config)
        self._listener = listener
        self._lan = lan
        self._ready = ready
        self._host, self._port = listener.getsockname()[:2]
        self._accepting: dict[str, asyncio.Task[None]] = {}
        """By the address that each listens on."""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_exception_handler(_report_unless_hung_up)
        await super().startup(sockets=[])
        self._accept(self._host, self._listener)
        self._lan.attach(self._host, self._port, self._listen)
        shorten_pauses()
        self._ready(self._lan)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._lan.stop_checking()
        for task in self._accepting.values():
            task.cancel()
        await super().shutdown()

    def _listen(self, address: str) -> Callable[[], None]:
        self._accept(address, _listener(address, self._port))
        return partial(self._hang_up, address)

    def _accept(self, address: str, listener: socket.socket) -> None:
        self._accepting[address] = asyncio.create_task(accept(listener, self._protocol))
        self._accepting[address].add_done_callback(lambda _: listener.close())

    def _hang_up(self, address: str) -> None:
        """Stop listening on an address, and end the connections that came in through it."""
        self._accepting.pop(address).cancel()
        for transport in [connection.transport for connection in self.server_state.connections]:
            if transport.get_extra_info("sockname", [None])[0] == address:
                transport.close()

    def _protocol(self) -> asyncio.Protocol:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return protocol(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)


def run(app: FastAPI, settings: Settings, listener: socket.socket, ready: Callable[[Lan], None]) -> None:
    _allow_open_files(settings.limits.sockets + _SPARE_FILES)
    config = uvicorn.Config(
        app,
        root_path=settings.root_path,
        forwarded_allow_ips=list(settings.proxies),
        # No access log: addresses and table ids are nobody's business.
        access_log=False,
        log_level="warning",
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=settings.limits.message_bytes,
        ws_per_message_deflate=False,
        ws_ping_interval=settings.limits.silence_seconds,
        ws_ping_timeout=settings.limits.silence_seconds,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    with suppress(KeyboardInterrupt):
        _Server(config, listener, app.state.lan, ready).run()


def shorten_pauses() -> None:
    # What is loaded by now is never freed, so the garbage collector can skip it.
    gc.freeze()
    # A full collection stops everything while it visits each open page. So it waits for a million new objects.
    gc.set_threshold(5000, 10, 20)
    # A move passes between threads several times, and each time it may wait this long for a thread that is busy.
    sys.setswitchinterval(0.001)


def _allow_open_files(wanted: int) -> None:
    """Many systems start a program with room for only 256 or 1024 sockets."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
