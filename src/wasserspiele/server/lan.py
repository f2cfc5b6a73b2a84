"""The home network: our addresses in it, and opening and closing them without a restart."""

import asyncio
import ipaddress
import json
import logging
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL
from starlette.requests import HTTPConnection

from wasserspiele.play.refusals import Refused
from wasserspiele.server.errors import Barred, Unreachable
from wasserspiele.server.origins import is_own_computer
from wasserspiele.server.settings import Settings
from wasserspiele.server.store.opening import data_folder

Listen = Callable[[str], Callable[[], None]]
"""Makes the server listen on a further address, and returns a function that ends this."""

logger = logging.getLogger(__name__)

_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec)|vpn|wireguard|tailscale|nordlynx", re.IGNORECASE)
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox)", re.IGNORECASE)
_NOWHERE = ("192.0.2.1", 9)
"""An address that is reserved for examples, so that only the default route leads there."""
_CHECK_EVERY_SECONDS = 5
_OPEN = {"version": 1, "open": True}
"""The content of the file that keeps the home network open across restarts."""


def default_route_address() -> str | None:
    """Our address on the way to the internet. Connecting a datagram socket looks the route up, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return None


def own_addresses() -> list[str]:
    """This computer's private IPv4 addresses, first the one that a phone most likely reaches."""
    import psutil

    up = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    default = default_route_address()
    found = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == socket.AF_INET:
                address = ipaddress.IPv4Address(entry.address)
                if not (address.is_global or address.is_loopback or address.is_link_local):
                    # A VPN takes the default route over, but no phone is in it.
                    tunnel = bool(_TUNNEL.search(name))
                    virtual = bool(_VIRTUAL.search(name))
                    unusual_at_home = not entry.address.startswith("192.168.")
                    found.append((tunnel, entry.address != default, virtual, unusual_at_home, entry.address))
    return [address for *_, address in sorted(found)]


class Lan:
    def __init__(self, settings: Settings, database: Path | URL) -> None:
        self.own_devices: set[str] = set()
        """The browsers on this computer that have had a table open since the server started."""
        self._settings = settings
        self._file = Path(f"{database if isinstance(database, Path) else data_folder() / 'postgresql'}-network.json")
        self._listen: Listen | None = None
        self._host = ""
        self._port = 0
        self._listeners: dict[str, Callable[[], None]] = {}
        """For each address, the function that ends the listening there."""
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
        if not self._listeners and self._host in ("", "127.0.0.1"):
            return []
        reached = [each for each in self._addresses() if self._main_listener_has(each) or each in self._listeners]
        return [f"http://{address}:{self._port}" for address in reached]

    @property
    def can_close(self) -> bool:
        """What `--host` has opened cannot be closed."""
        return bool(self._listeners)

    @property
    def was_left_open(self) -> bool:
        """A file that is damaged or of another version opens nothing. Nor does any on a public server."""
        if self._settings.hosts or self._settings.root_path:
            return False
        try:
            return bool(json.loads(self._file.read_bytes()) == _OPEN)
        except (OSError, ValueError):
            return False

    def switch_for(self, connection: HTTPConnection, *, opened: bool) -> None:
        """Open or close the home network, for later starts too, if the request comes from this computer."""
        if not self.is_own_computer(connection):
            raise Refused(Barred.NOT_LOCAL)
        self._remember(opened)
        if opened:
            self.open()
        else:
            self.stop_checking()
            self._keep_listeners([])

    def open(self) -> None:
        """Listen on the home network, now or as soon as there is one. Raises `Refused` if that is not now."""
        self._address_check = self._address_check or asyncio.create_task(self._check_addresses())
        self._update_listeners()

    def stop_checking(self) -> None:
        if self._address_check:
            self._address_check.cancel()
        self._address_check = None

    def _remember(self, opened: bool) -> None:
        try:
            if opened:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.write_text(json.dumps(_OPEN) + "\n", encoding="utf-8")
            else:
                self._file.unlink(missing_ok=True)
        except OSError as error:
            logger.warning("The next start will not know whether the home network is open: %s", error)

    def _addresses(self) -> list[str]:
        return list(self._settings.lan_addresses) or own_addresses()

    def _main_listener_has(self, address: str) -> bool:
        return self._host in ("0.0.0.0", address)

    def _keep_listeners(self, addresses: list[str]) -> None:
        for gone in set(self._listeners).difference(addresses):
            self._listeners.pop(gone)()

    def _update_listeners(self) -> None:
        addresses = self._addresses()
        refusal = Refused(Unreachable.NO_NETWORK)
        self._keep_listeners(addresses)
        for address in addresses:
            if self._listen and not self._main_listener_has(address) and address not in self._listeners:
                try:
                    self._listeners[address] = self._listen(address)
                except OSError as error:
                    refusal = Refused(Unreachable.CANNOT_LISTEN, port=self._port, detail=error.strerror)
        if not self.urls:
            raise refusal

    async def _check_addresses(self) -> None:
        """A laptop that wakes, or joins the Wi-Fi late, gets another address."""
        while True:
            await asyncio.sleep(_CHECK_EVERY_SECONDS)
            with suppress(Refused):
                self._update_listeners()
