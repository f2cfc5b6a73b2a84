"""The home network: our addresses in it, and listening on them without a restart."""

import asyncio
import ipaddress
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.requests import HTTPConnection

from wasserspiele.play.refusals import Refused
from wasserspiele.server.errors import Barred, Unreachable
from wasserspiele.server.origins import is_own_computer
from wasserspiele.server.settings import Settings

Listen = Callable[[str], Awaitable[asyncio.Server]]

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "utun", "tun", "wg", "bridge")
_CHECK_EVERY_SECONDS = 5


def own_addresses() -> list[str]:
    """This computer's private IPv4 addresses, first the one that a phone most likely reaches. Nothing is sent."""
    import psutil

    up = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == socket.AF_INET:
                address = ipaddress.IPv4Address(entry.address)
                if not (address.is_global or address.is_loopback or address.is_link_local):
                    virtual = name.lower().startswith(_VIRTUAL)
                    unusual_at_home = not entry.address.startswith("192.168.")
                    found.append((virtual, unusual_at_home, entry.address))
    return [address for *_, address in sorted(found)]


class Lan:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._listen: Listen | None = None
        self._host = ""
        self._port = 0
        self._listeners: dict[str, asyncio.Server] = {}
        self._address_check: asyncio.Task[None] | None = None

    def attach(self, host: str, port: int, listen: Listen) -> None:
        """Learn where the server listens already, and how to make it listen on a further address."""
        self._host = host
        self._port = port
        self._listen = listen

    def is_own_computer(self, connection: HTTPConnection) -> bool:
        """Whether this visitor sits at this computer, and so may open it to the home network."""
        return is_own_computer(connection, self._settings)

    @property
    def urls(self) -> list[str]:
        """Where other devices reach the start page, the likeliest first, without a final slash. Empty while closed."""
        reached = [each for each in self._addresses() if self._main_listener_has(each) or each in self._listeners]
        return [f"http://{address}:{self._port}" for address in reached]

    async def open_for(self, connection: HTTPConnection) -> list[str]:
        """`open`, if the request comes from this computer."""
        if not self.is_own_computer(connection):
            raise Refused(Barred.NOT_LOCAL)
        return await self.open()

    async def open(self) -> list[str]:
        """Listen on the home network until the server ends, and return the `urls`."""
        self._address_check = self._address_check or asyncio.create_task(self._check_addresses())
        await self._update_listeners()
        return self.urls

    def close(self) -> None:
        if self._address_check:
            self._address_check.cancel()
        for listener in self._listeners.values():
            listener.close()

    def _addresses(self) -> list[str]:
        return list(self._settings.lan_addresses) or own_addresses()

    def _main_listener_has(self, address: str) -> bool:
        return self._host in ("0.0.0.0", address)

    async def _update_listeners(self) -> None:
        addresses = self._addresses()
        refusal = Refused(Unreachable.NO_NETWORK)
        for gone in set(self._listeners).difference(addresses):
            self._listeners.pop(gone).close()
        for address in addresses:
            if self._listen and not self._main_listener_has(address) and address not in self._listeners:
                try:
                    self._listeners[address] = await self._listen(address)
                except OSError as error:
                    refusal = Refused(Unreachable.CANNOT_LISTEN, port=self._port, detail=error.strerror)
        if not self.urls:
            raise refusal

    async def _check_addresses(self) -> None:
        """A laptop that wakes, or joins the Wi-Fi late, gets another address."""
        while True:
            await asyncio.sleep(_CHECK_EVERY_SECONDS)
            with suppress(Refused):
                await self._update_listeners()
