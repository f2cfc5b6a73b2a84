"""Real processes that are killed, starved and cut off."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Opcode
from websockets.sync.client import ClientConnection

from tests.support.api import BEFORE_A_MEAL, ENDLESS, TO_AND_FRO, RemoteTable, after_the_bot, next_view
from tests.support.servers import Nginx, Server, client, wait_for
from tests.support.service import beside
from wasserspiele.bots import bot
from wasserspiele.core.dice import seeded_roll
from wasserspiele.core.record import read_record
from wasserspiele.games import from_position
from wasserspiele.games.replay import replay
from wasserspiele.play.commands import TakeBack


def with_cold_workers(folder, count=1):
    return Server(folder, workers=count, module="tests.support.cold_server", env={"THINKING": str(folder)})


def wait_for_a_worker(http):
    """`medium` answers with the last legal action only if a worker does its thinking."""

    def thinks():
        table = RemoteTable(http, ["medium", "human"], start=BEFORE_A_MEAL)
        return wait_for(lambda: table.record()["actions"])[0] == table.created["legal_actions"][-1]

    wait_for(thinks, "a warm worker")


def test_move_undo_move_kill_and_restart_loses_nothing_and_changes_no_roll(tmp_path, database):
    with Server(tmp_path, db=database) as server, client(server.url) as http:
        table = RemoteTable(http, start=BEFORE_A_MEAL)
        eaten = table.play("a3-b3")
        beside(database, lambda tables: tables.send(table.id, table.visitor, TakeBack(version=eaten["version"])))
        # Moves along the rim, where no food falls: on a field that is taken, the dice would be thrown again.
        table.play("d1-c1")
        last = table.play("e1-f1")
        server.restart()
        assert table.view() == last
        assert table.play("a3-b3")["position"]["food"] == eaten["position"]["food"]
        secret = beside(database, lambda tables: tables.keeper.table(table.id)).secret
        assert table.record()["actions"][-1] == seeded_roll(from_position(BEFORE_A_MEAL).apply("a3-b3"), secret, 0)


def test_a_kill_in_the_middle_of_play_loses_no_acknowledged_action(tmp_path):
    def hurry(table, acknowledged):
        for version in range(20_000):
            try:
                table.send(version, TO_AND_FRO[version % 4]).raise_for_status()
            except httpx.TransportError:
                return
            acknowledged.append(version)

    with Server(tmp_path) as server, client(server.url) as http, ThreadPoolExecutor() as pool:
        games = {RemoteTable(http, start=ENDLESS): [] for _ in range(4)}
        players = [pool.submit(hurry, *game) for game in games.items()]
        wait_for(lambda: all(len(acknowledged) > 10 for acknowledged in games.values()))
        server.kill()
        for player in players:
            player.result()
        server.start()
        for table, acknowledged in games.items():
            view = table.view()
            assert view["version"] - len(acknowledged) in (0, 1)
            assert replay(read_record(table.record())).last.position() == view["position"]


def test_easy_moves_for_a_hung_bot_whose_worker_is_then_replaced(tmp_path):
    with with_cold_workers(tmp_path) as server, client(server.url) as http:
        wait_for_a_worker(http)
        stuck = RemoteTable(http, ["strong", "human"], start=BEFORE_A_MEAL)
        (hung,) = wait_for(lambda: list(tmp_path.glob("hung-*")), "the bot to hang")
        worker = psutil.Process(int(hung.name.removeprefix("hung-")))
        other = RemoteTable(http, ["human", "medium"], start=BEFORE_A_MEAL)
        other.play("d1-d2")
        wait_for(lambda: other.view()["version"] > 1, "the other table's bot")
        wait_for(lambda: stuck.view()["actor"] == 1, "the fallback")
        wait_for(lambda: not worker.is_running(), "the hung worker to be killed")
        wait_for_a_worker(http)


def test_a_single_worker_gets_a_second_for_the_coach(tmp_path):
    with with_cold_workers(tmp_path) as server:
        wait_for(lambda: len(list(tmp_path.glob("warm-*"))) == 2, "both to be warm")
        assert len(server.children) == 2


def test_a_bot_killed_in_thought_makes_its_move_once_and_no_worker_outlives_its_server(tmp_path):
    with with_cold_workers(tmp_path, 2) as server, client(server.url) as http:
        wait_for_a_worker(http)
        wait_for(lambda: len(server.children) == 2)
        table, workers = RemoteTable(http, ["human", "strong"], start=BEFORE_A_MEAL), server.children
        table.play("d1-d2")
        wait_for(lambda: list(tmp_path.glob("hung-*")), "the bot to think")
        server.kill()
    with Server(tmp_path) as one, Server(tmp_path) as two, client(one.url) as table.http:
        view = wait_for(lambda: (view := table.view())["actor"] == 0 and view, "the bot")
        # Once both servers have ended, the database holds every move that either will ever make.
        one.stop()
        two.stop()
        one.start()
        assert table.view() == view
        assert len([action for action in table.record()["actions"] if "-" in action]) == 2
    wait_for(lambda: not any(each.is_running() and each.status() != "zombie" for each in workers), "the workers to end")


def test_a_game_goes_on_across_two_processes_when_one_is_killed(tmp_path, postgres):
    database, me = postgres.new_database(), bot("easy", seed=1)
    with (
        Server(tmp_path, db=database) as one,
        Server(tmp_path, db=database) as two,
        client(one.url) as first,
        client(two.url) as second,
    ):
        table = RemoteTable(second, ["human", "easy"], options={"goal": 40})
        view, sent = table.created, []
        with table.live(max_queue=None) as live:
            while (view := after_the_bot(live, view))["actor"] == 0:
                table.http = first if len(sent) in (0, 2) else second
                sent.append(me.choose(from_position(view["position"])))
                view = table.send(view["version"], sent[-1]).raise_for_status().json()
                if len(sent) == 3:
                    one.kill()
        table.http = second
        record = read_record(table.record())
    state, mine = from_position({"game": record.game, "options": record.options}), []
    for action in record.actions:
        mine += [action] * (state.actor == 0)
        state = state.apply(action)
    assert (mine, len(sent) > 3, view["status"]) == (sent, True, "over")
    assert replay(record).verified > 4


def test_a_lost_database_refuses_actions_until_it_is_back(tmp_path, postgres):
    with Server(tmp_path, db=postgres.new_database()) as server, client(server.url) as http:
        table = RemoteTable(http, start=BEFORE_A_MEAL)
        with table.live() as live:
            next_view(live)
            postgres.stop()
            try:
                answer, health = table.send(0, "d1-d2"), http.get("/healthz")
            finally:
                postgres.start()
            assert (answer.status_code, answer.json()["error"], health.status_code) == (503, "unavailable", 503)
            assert table.send(0, "d1-d2").json() == next_view(live, lambda view: view["version"])
        wait_for(lambda: "Notices between servers are interrupted" in server.output, "the warning")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit the file size of a running process.")
def test_a_full_disk_refuses_actions_until_there_is_room(tmp_path):
    with Server(tmp_path) as server, client(server.url) as http:
        table, process = RemoteTable(http, start=BEFORE_A_MEAL), psutil.Process(server.process.pid)
        room = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / "tables.sqlite-wal").stat().st_size, room[1]))
        answer = table.send(0, "d1-d2")
        assert (answer.status_code, table.view()["version"]) == (503, 0)
        assert "disk is full" in answer.json()["message"]
        assert [http.get("/healthz").status_code for _ in range(2)] == [503, 503]
        process.rlimit(psutil.RLIMIT_FSIZE, room)
        assert http.get("/healthz").status_code == 200
        written = (tmp_path / "tables.sqlite-wal").read_bytes()
        assert (http.get("/healthz").status_code, (tmp_path / "tables.sqlite-wal").read_bytes()) == (200, written)
        assert table.play("d1-d2")["version"] == 1


def test_a_slow_socket_delays_nobody_and_then_gets_the_newest_view(tmp_path):
    # With so large a board the views soon fill all buffers. The server is told never to give up on the reader.
    fields = [{"id": f"field-{n:010}", "x": 100 + n % 20 * 60, "y": 100 + n // 20 * 60} for n in range(250)]
    ids = [field["id"] for field in fields]
    board = {"size": [1400, 1000], "boat": {"x": 30, "y": 30}, "fields": fields, "paths": [["boat", *ids]]}
    options = {"board": board | {"name": "long", "spots": ids[-10:]}, "figures": 1}
    env = {"WASSERSPIELE_LIMIT_SILENCE_SECONDS": "9999"}
    with Server(tmp_path, env=env) as server, client(server.url) as http, socket.socket() as narrow:
        table = RemoteTable(http, ["human"], "meeresart", options=options)
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_000)
        narrow.connect(("127.0.0.1", server.port))
        with table.live(sock=narrow, max_queue=1, ping_interval=None) as slow, table.live() as quick:
            view, read = table.created, []
            for _ in range(400):
                view = table.send(view["version"], view["legal_actions"][0]).raise_for_status().json()
                next_view(quick, view.__eq__)
            next_view(slow, lambda seen: read.append(seen) or seen == view)
    assert len(read) < 400


def test_a_dead_socket_is_dropped(tmp_path):
    env = {"WASSERSPIELE_LIMIT_SILENCE_SECONDS": "2", "WASSERSPIELE_LIMIT_SOCKETS": "1"}
    with Server(tmp_path, env=env) as server, client(server.url) as http, socket.socket() as deaf:
        table = RemoteTable(http)
        deaf.connect(("127.0.0.1", server.port))
        handshake = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
        deaf.sendall(f"GET {table.path}/live HTTP/1.1\r\nHost: localhost\r\n{handshake}{'A' * 22}==\r\n\r\n".encode())
        assert deaf.recv(12) == b"HTTP/1.1 101"

        def its_place_is_free():
            try:
                with table.live() as live:
                    return next_view(live)
            except InvalidStatus:
                return None

        assert wait_for(its_place_is_free)["id"] == table.id


class CountingPings(ClientConnection):
    pings = 0

    def process_event(self, event):
        self.pings += getattr(event, "opcode", None) is Opcode.PING
        super().process_event(event)


def test_behind_nginx_under_a_prefix_a_quiet_table_stays_connected(tmp_path):
    env = {"WASSERSPIELE_LIMIT_SILENCE_SECONDS": "3"}
    with (
        Server(tmp_path, "--root-path", "/games/", env=env) as server,
        Nginx(tmp_path, server, "/games", idle_seconds=7) as proxy,
        client(proxy.url) as http,
    ):
        origin = proxy.url.removesuffix("/games")
        http.headers["Origin"] = origin
        table = RemoteTable(http, start=BEFORE_A_MEAL)
        assert "Path=/games;" in http.get("/").headers["set-cookie"]
        assert http.get("/api/openapi.json").json()["servers"] == [{"url": "/games"}]
        assert http.get(table.path + "/").headers["location"] == proxy.url + table.path
        with table.live(origin=origin, ping_interval=None, create_connection=CountingPings) as live:
            next_view(live)
            wait_for(lambda: live.pings >= 3, "three pings, which take longer than nginx bears silence")
            assert table.play() == next_view(live)
