"""Run the application: find a port, listen, and say where."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.locales import Phrase
from wasserspiele.server.lan import Lan
from wasserspiele.server.settings import Settings

DEFAULT_PORT = 8000
_PORTS_TO_TRY = 100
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
    plain = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    if sys.platform == "linux":
        # Closing waits until all is sent, so a peer that has stopped reading would keep its connection for ever.
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    # Nagle's algorithm holds each answer back for 40 ms. asyncio turns it off only on a socket that names its protocol.
    return socket.socket(plain.family, plain.type, socket.IPPROTO_TCP, plain.detach())


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, lan: Lan, ready: Callable[[Lan], Awaitable[None]]) -> None:
        super().__init__(config)
        self._lan = lan
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        host, port = self.servers[0].sockets[0].getsockname()[:2]

        async def listen(address: str) -> asyncio.Server:
            return await asyncio.get_running_loop().create_server(self._protocol, sock=_listener(address, port))

        self._lan.attach(host, port, listen)
        _shorten_pauses()
        await self._ready(self._lan)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._lan.close()
        await super().shutdown(sockets)

    def _protocol(self) -> asyncio.Protocol:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return protocol(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)


def run(app: FastAPI, settings: Settings, listener: socket.socket, ready: Callable[[Lan], Awaitable[None]]) -> None:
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
        _Server(config, app.state.lan, ready).run([listener])


def _shorten_pauses() -> None:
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
