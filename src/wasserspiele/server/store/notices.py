"""Passing notices between the processes that share a PostgreSQL database. Any notice may be lost."""

import asyncio
import json
import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue
from typing import TYPE_CHECKING

from sqlalchemy import URL

from wasserspiele.core.state import Json
from wasserspiele.server.store.opening import driver_arguments

if TYPE_CHECKING:
    from psycopg import Connection

logger = logging.getLogger(__name__)

_CHANNEL = "wasserspiele"
_POLL_SECONDS = 0.25


class Notices:
    """LISTEN and NOTIFY, each on a thread and a connection of its own, so that neither delays an action."""

    def __init__(self, url: URL, hear: Callable[[str, Json], None]) -> None:
        """`hear` is called on the running loop, with the sender's id and its notice."""
        self._arguments = driver_arguments(url)
        self._hear = hear
        self._loop = asyncio.get_running_loop()
        self._own_id = secrets.token_hex(8)
        self._outbox: Queue[str] = Queue(10_000)
        self._closed = threading.Event()
        for job in (self._listen, self._send):
            threading.Thread(target=self._keep_connected, args=(job,), daemon=True).start()

    def tell(self, notice: Json) -> None:
        with suppress(Full):
            self._outbox.put_nowait(json.dumps([self._own_id, notice]))

    def close(self) -> None:
        self._closed.set()

    def _keep_connected(self, job: "Callable[[Connection], None]") -> None:
        import psycopg

        reported = False
        while not self._closed.is_set():
            try:
                with psycopg.connect(**self._arguments, autocommit=True) as connection:
                    reported = False
                    job(connection)
            except psycopg.Error as error:
                if not reported:
                    logger.warning("Notices between servers are interrupted, so moves may show late: %s", error)
                reported = True
                self._closed.wait(_POLL_SECONDS)

    def _listen(self, connection: "Connection") -> None:
        connection.execute(f"LISTEN {_CHANNEL}")
        while not self._closed.is_set():
            for message in connection.notifies(timeout=_POLL_SECONDS):
                sender, notice = json.loads(message.payload)
                if sender != self._own_id and not self._closed.is_set():
                    self._loop.call_soon_threadsafe(self._hear, sender, notice)

    def _send(self, connection: "Connection") -> None:
        connection.execute("SET synchronous_commit = off")
        while not self._closed.is_set():
            with suppress(Empty):
                batch = [self._outbox.get(timeout=_POLL_SECONDS)]
                batch += [self._outbox.get_nowait() for _ in range(self._outbox.qsize())]
                connection.execute("SELECT pg_notify(%s, each) FROM unnest(%s::text[]) AS each", (_CHANNEL, batch))
