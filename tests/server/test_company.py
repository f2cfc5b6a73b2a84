"""What people do at a table through its page's routes, each on a device of their own, while servers come and go."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.api import BEFORE_A_MEAL, RemoteTable, next_view, socket_to
from tests.support.servers import Server, client, wait_for
from tests.support.service import beside
from wasserspiele.server.guard import COOKIE


class Device:
    """A browser without a screen: it keeps its cookie, and sends commands about the position that it saw last."""

    def __init__(self, http, table, token=None):
        self.http, self._table, self.ui = http, table, f"/ui/tables/{table.id}"
        self.token = token or http.get("/").cookies[COOKIE]
        http.cookies.clear()
        http.headers["Cookie"] = f"{COOKIE}={self.token}"

    def send(self, verb, **more):
        """The code of the refusal, if any."""
        version = {"version": self._table.view()["version"]} if verb in ("act", "take_back") else {}
        answer = self.http.post(f"{self.ui}/commands?since=0", json={"verb": verb, **version, **more})
        return None if answer.is_success else answer.json()["error"]

    def present(self):
        return socket_to(
            f"{self.http.base_url}{self.ui}/live", additional_headers={"Cookie": self.http.headers["Cookie"]}
        )


@pytest.fixture(scope="module")
def servers(tmp_path_factory, postgres):
    folder, database = tmp_path_factory.mktemp("company"), postgres.new_database()
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        # At once, so that both find the database empty.
        yield list(pool.map(stack.enter_context, [Server(folder, db=database) for _ in range(2)]))


@pytest.fixture
def company(servers):
    """A table, its host at one process, and at the other its guest and a stranger."""
    with ExitStack() as stack:
        api, first, second, third = (stack.enter_context(client(servers[n].url)) for n in (0, 0, 1, 1))
        table = RemoteTable(api, ["human", "open"], start=BEFORE_A_MEAL)
        host, guest, stranger = Device(first, table, table.token), Device(second, table), Device(third, table)
        assert guest.send("claim", key=table.created["invitation"], name="Kim") is None
        yield table, host, guest, stranger


def test_neither_an_invitation_nor_the_spectators_link_acts_for_a_taken_seat(company):
    table, _, _, stranger = company
    before = table.view()
    assert stranger.http.get(f"/tables/{table.id}").status_code == 200
    assert stranger.send("claim", key=table.created["invitation"], seat=1) == "seat_taken"
    assert stranger.send("follow_link", key=table.created["invitation"]) == "bad_link"
    for verb in ("leave", "resign", "hand_to_bot", "dismiss_bot"):
        assert stranger.send(verb, seat=0) == "bad_token"
    assert (stranger.send("act", action="d1-d2"), stranger.send("take_back")) == ("bad_token", "bad_token")
    assert stranger.http.post(stranger.ui + "/delete").status_code == 401
    assert table.view() == before


def test_a_seat_and_a_takeback_request_outlast_their_server_and_a_link_moves_the_seat(company, servers):
    table, host, guest, other = company
    key = re.search(
        r"#seat=([\w-]+)",
        guest.http.post(guest.ui + "/link", json={"id": "x" * 16, "seat": 1}, headers={"Host": "games.test"}).text,
    )[1]
    assert (host.send("act", action="d1-d2"), host.send("take_back")) == (None, None)
    servers[1].restart()
    assert table.id in guest.http.get("/").text
    assert table.id not in other.http.get("/").text
    assert table.record()["actions"] == ["d1-d2"]
    assert other.send("follow_link", key=key) is None
    assert other.send("answer_takeback", entry=1, agree=True) is None
    assert table.record()["actions"] == []


def test_a_takeback_lapses_when_play_goes_on_and_stops_at_a_roll(company):
    table, host, guest, _ = company
    assert [host.send("act", action="d1-d2"), host.send("take_back"), guest.send("act", action="e1-e2")] == [None] * 3
    assert guest.send("answer_takeback", entry=1, agree=True) == "no_request"
    assert [host.send("act", action="a3-b3"), host.send("take_back")] == [None, "dice_have_fallen"]
    assert table.record()["actions"][:3] == ["d1-d2", "e1-e2", "a3-b3"]


def test_a_bot_stands_in_only_for_a_player_who_is_away_from_every_process(company):
    table, host, guest, _ = company
    with host.present() as watching:
        with guest.present():
            next_view(watching, lambda news: "++" in news.get("stamp", ""))
            assert host.send("hand_to_bot", seat=1) == "seat_present"
        wait_for(lambda: host.send("hand_to_bot", seat=1) is None)
    assert host.send("act", action="d1-d2") is None
    wait_for(lambda: table.view()["actor"] == 0, "the bot")
    assert guest.send("dismiss_bot", seat=1) is None
    assert (table.view()["seats"][1]["stand_in"], guest.send("resign", seat=1)) == (None, None)
    assert table.view()["winners"] == [0]


def test_nothing_that_a_running_table_sends_or_logs_holds_its_secret_or_a_token(company, servers):
    table, host, guest, stranger = company
    assert host.send("act", action="a3-b3") is None
    whole = beside(servers[0].db, lambda tables: tables.keeper.table(table.id))
    paths = ["/", f"/tables/{table.id}", table.path, table.path + "/record", host.ui + "/update?since=0"]
    paths += [f"{host.ui}/{panel}" for panel in ("people", "joining", "invitation", "dice", "ending", "pars")]
    told = [each.http.get(path).text for each in (host, guest, stranger) for path in paths]
    told += [server.output for server in servers]
    assert whole.dice.hash in "".join(told)
    for private in (whole.secret, host.token, guest.token, *whole.members):
        assert private not in "".join(told)
    assert guest.send("resign", seat=1) is None
    assert whole.secret in stranger.http.get(host.ui + "/dice").text


def test_a_player_who_was_away_is_told_of_a_deletion_until_they_have_read_it(company):
    _, host, guest, stranger = company
    for _ in range(2):
        assert host.http.post(host.ui + "/delete").json() == {"path": "/"}
    told = "A table at which you played Entengrütze has been deleted."
    assert [told in each.http.get("/").text for each in (host, guest, guest, stranger)] == [False, True, True, False]
    assert told not in guest.http.post("/ui/deletions/read", follow_redirects=True).text


def test_only_a_player_who_may_be_on_another_device_is_a_reason_to_open_the_home_network(server):
    with client(server.url) as api, client(server.url) as first, client(server.url) as second:
        table = RemoteTable(api, ["human", "open"])
        host, guest = Device(first, table, table.token), Device(second, table)
        assert guest.send("claim", key=table.created["invitation"]) is None

        def notices():
            update = host.http.get(f"{host.ui}/update?since=0").json()
            return update["seats"][1]["absent"] and (update["notices"] or "none")

        assert "cannot reach this computer" in notices()
        with guest.present() as socket:
            socket.recv()
        wait_for(notices, "the guest to be away")
        assert "cannot reach this computer" not in notices()
