"""Accepting connections, and the home network, which in these tests is a second address on loopback."""

import asyncio
import socket

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import RemoteTable, next_view
from tests.support.servers import PATIENCE, SAMPLES, Server, accepts, client, wait_for
from wasserspiele.server import lan, running
from wasserspiele.server.settings import Settings

HOME = "127.0.0.2"
LEFT_OPEN = (SAMPLES / "network-1.json").read_text()
INTERFACES = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "eth0": "10.0.0.5",
    "LAN-Verbindung* 2": "192.168.137.1",
    "vEthernet (External)": "172.20.0.9",
    "ProtonVPN": "10.2.0.2",
    "public": "8.8.4.4",
    "unplugged": "192.168.0.2",
    "lost": "169.254.3.3",
}


@pytest.mark.parametrize(
    ("default_route", "first"),
    [
        ("eth0", "10.0.0.5"),
        ("vEthernet (External)", "172.20.0.9"),
        ("ProtonVPN", "192.168.137.1"),
        ("", "192.168.137.1"),
    ],
)
def test_the_address_of_the_default_route_comes_first_unless_it_is_a_tunnel(monkeypatch, default_route, first):
    entry, state = psutil.net_if_addrs().popitem()[1][0], psutil.net_if_stats().popitem()[1]
    addresses = {name: [entry._replace(family=socket.AF_INET, address=each)] for name, each in INTERFACES.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: state._replace(isup=n != "unplugged") for n in INTERFACES})
    monkeypatch.setattr(lan, "default_route_address", lambda: INTERFACES.get(default_route))
    found = lan.own_addresses()
    assert (found[0], found[-1]) == (first, "10.2.0.2")
    assert set(found) == {"10.0.0.5", "10.2.0.2", "172.17.0.1", "172.20.0.9", "192.168.137.1"}


def test_the_home_network_stays_open_across_restarts_until_it_is_closed(tmp_path):
    with Server(tmp_path) as server, client(server.url) as http, client(f"http://{HOME}:{server.port}") as phone:
        http.post("/ui/network", json={}).raise_for_status()
        table = RemoteTable(phone)
        assert (tmp_path / "tables.sqlite-network.json").read_text() == LEFT_OPEN
        server.restart()
        assert "The home network is still open" in server.output
        assert "Close the home network" in http.get(f"/ui/tables/{table.id}/invitation").text

        guest = {"X-Forwarded-For": "192.168.0.7"}
        assert "Close the home network" not in phone.get(f"/ui/tables/{table.id}/invitation", headers=guest).text
        assert phone.post("/ui/network/close", json={}, headers=guest).json()["error"] == "not_local"
        with table.live() as live:
            next_view(live)
            assert http.post("/ui/network/close", json={}).json() == {"urls": []}
            with pytest.raises(ConnectionClosed):
                next_view(live, lambda view: False)
        wait_for(lambda: not accepts(server.port, HOME), "the closing")
        assert http.post("/ui/network", json={}).json() == {"urls": [f"http://{HOME}:{server.port}"]}
        assert table.view()["status"] == "playing"
        http.post("/ui/network/close", json={})
        server.restart()
        assert not accepts(server.port, HOME)


@pytest.mark.parametrize(
    ("content", "settings", "opened"),
    [
        (LEFT_OPEN, Settings(), True),
        (LEFT_OPEN, Settings(hosts=("games.example.org",)), False),
        (LEFT_OPEN.replace("1", "2"), Settings(), False),
        (LEFT_OPEN[:10], Settings(), False),
    ],
    ids=["the sample", "a public server", "a later version", "a damaged file"],
)
def test_only_a_known_file_opens_the_home_network_and_only_at_home(tmp_path, content, settings, opened):
    (tmp_path / "db-network.json").write_text(content)
    assert lan.Lan(settings, tmp_path / "db").was_left_open is opened


@pytest.mark.anyio
async def test_listening_goes_on_after_an_aborted_connection_and_answers_are_not_held_back(monkeypatch):
    loop, transports = asyncio.get_running_loop(), asyncio.Queue()
    failures, sock_accept = [ConnectionAbortedError()], loop.sock_accept

    async def failing_once(listener):
        if failures:
            raise failures.pop()
        return await sock_accept(listener)

    class Noting(asyncio.Protocol):
        def connection_made(self, transport):
            transports.put_nowait(transport)

    monkeypatch.setattr(loop, "sock_accept", failing_once)
    with running.bind("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepting = asyncio.create_task(running.accept(listener, Noting))
        transport = await asyncio.wait_for(transports.get(), PATIENCE)
        assert transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        transport.close()
        accepting.cancel()
        await asyncio.wait([accepting])
    assert not failures
