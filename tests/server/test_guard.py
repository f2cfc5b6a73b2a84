"""Limits and origins, on a real server. Loopback is a trusted proxy, so a header stands for a visitor's address."""

import itertools
import json
import re
from contextlib import ExitStack

import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.api import RemoteTable, next_view
from tests.support.servers import Server
from wasserspiele.server.guard import COOKIE
from wasserspiele.server.origins import counted_address, is_own_computer
from wasserspiele.server.settings import Settings

NEW = {"game": "meeresart", "seats": ["human"]}
LIMITS = {"TABLES_PER_HOUR": 2, "REQUESTS_PER_MINUTE": 20, "SOCKETS_PER_ADDRESS": 2, "SOCKETS_PER_TABLE": 3}
LIMITS["WRONG_CODES_PER_HOUR"] = 2
_addresses = (f"192.0.2.{n}" for n in itertools.count(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {f"WASSERSPIELE_LIMIT_{name}": str(value) for name, value in LIMITS.items()}
    with Server(tmp_path_factory.mktemp("guard"), env=env | {"WASSERSPIELE_HOSTS": "games.example.org"}) as running:
        yield running


@pytest.fixture
def visitor():
    return {"X-Forwarded-For": next(_addresses)}


def told(answer):
    return answer.status_code, answer.json()["error"]


def test_a_body_that_is_too_large_gets_413_whether_announced_or_not(http):
    for content in (b" " * 1_000_001, iter([b" " * 600_000] * 2)):
        answer = http.post("/api/tables", content=content, headers={"Connection": "keep-alive"})
        assert told(answer) == (413, "body_too_large")
        assert "1000000 bytes" in answer.json()["message"]


def test_deep_json_gets_422_but_brackets_in_a_name_do_not_count(http):
    answer = http.post("/api/tables", content=b"[" * 100_000)
    assert told(answer) == (422, "too_deep")
    assert "32 levels" in answer.json()["message"]
    name = '"' + "[" * 39
    assert RemoteTable(http, ["human", "open"]).claim(name=name).json()["seats"][1]["name"] == name


def test_an_address_that_guesses_codes_is_turned_away_and_others_are_not(http, visitor):
    entered = {"seats": [{"kind": "human"}, {"kind": "open"}]}
    path = http.post("/ui/forms/meeresart/tables", json=entered).json()["path"]
    code = re.search(r'data-seconds="\d+">([^<]+)', http.post(f"/ui{path}/code").text)[1]
    answers = [http.post("/ui/codes", json={"code": typed}, headers=visitor) for typed in ["222 222 222"] * 3 + [code]]
    assert list(map(told, answers)) == [(404, "no_code")] * 2 + [(429, "too_many_codes")] * 2
    other = {"X-Forwarded-For": next(_addresses)}
    assert http.post("/ui/codes", json={"code": code}, headers=other).json()["path"].startswith(path)


def test_new_tables_are_limited_per_address_but_not_for_loopback(http, visitor):
    answers = [http.post("/api/tables", json=NEW, headers=visitor) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert "2 an hour" in answers[2].json()["message"]
    disguised = {"X-Forwarded-For": f"{next(_addresses)}, {visitor['X-Forwarded-For']}"}
    assert http.post("/api/tables", json=NEW, headers=disguised).status_code == 429
    assert [http.post("/api/tables", json=NEW).status_code for _ in range(3)] == [201] * 3


def test_requests_are_limited_per_address(http, visitor):
    answers = (http.get("/healthz", headers=visitor) for _ in range(200))
    passed, refusal = next((n, answer) for n, answer in enumerate(answers) if answer.status_code != 200)
    assert (passed >= 20, told(refusal), refusal.headers["retry-after"]) == (True, (429, "too_many_requests"), "30")
    assert http.get("/healthz", headers={"X-Forwarded-For": next(_addresses)}).status_code == 200


def test_a_large_body_counts_as_many_requests(http, visitor):
    assert http.post("/api/tables", content=json.dumps(NEW) + " " * 500_000, headers=visitor).status_code == 201
    assert told(http.get("/healthz", headers=visitor)) == (429, "too_many_requests")


def test_sockets_are_limited_per_address_and_per_table(http, visitor):
    table = RemoteTable(http)
    with ExitStack() as sockets:
        for headers in (visitor, visitor, {}):
            next_view(sockets.enter_context(table.live(additional_headers=headers)))
        with pytest.raises(InvalidStatus, match="429"), table.live(additional_headers=visitor):
            pass
        with pytest.raises(ConnectionClosed, match=r"4429.*limit is 3"), table.live() as socket:
            next_view(socket)
        with table.live(additional_headers={"Authorization": f"Bearer {table.token}"}) as player:
            assert next_view(player)["id"] == table.id


@pytest.mark.parametrize(("messages", "code"), [(["x" * 4097], "1009"), (["{}"] * 2000, "4429")])
def test_a_socket_that_sends_too_much_is_closed(http, messages, code):
    with RemoteTable(http).live() as socket, pytest.raises(ConnectionClosed, match=code):
        for message in messages:
            socket.send(message)
        next_view(socket, lambda view: False)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "http://["},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_another_sites_page_can_neither_create_nor_act_nor_listen(http, headers):
    table = RemoteTable(http)
    for path in ("/api/tables", table.path + "/actions", "/ui/anything"):
        answer = http.post(path, json=NEW, headers=headers)
        assert (told(answer), "set-cookie" in answer.headers) == ((403, "cross_site"), False)
    with pytest.raises(InvalidStatus, match="403"), table.live(additional_headers=headers):
        pass


@pytest.mark.parametrize("host", ["localhost:80", "[::1]:80", "192.168.1.7:8000", "laptop.local", "games.example.org"])
def test_our_own_page_is_served_under_private_and_listed_names(http, host):
    assert http.post("/api/tables", json=NEW, headers={"Host": host, "Origin": f"http://{host}"}).status_code == 201


def test_a_strangers_name_that_points_at_us_is_refused(http, visitor):
    headers = {"Host": "rebound.example.net", "Origin": "http://rebound.example.net"}
    for more in ({}, visitor):
        assert told(http.post("/api/tables", json=NEW, headers=headers | more)) == (403, "unknown_host")


def test_every_answer_carries_a_strict_policy(http):
    for path in ("/", "/healthz", "/api/tables/nowhere"):
        policy = http.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
        assert "unsafe" not in policy and "frame-ancestors 'none'" in policy


def test_a_visitor_keeps_one_long_lived_cookie_that_the_api_ignores(http):
    first = http.get("/").headers["set-cookie"]
    assert all(part in first for part in ("HttpOnly", "SameSite=Lax", "Max-Age=34560000"))
    assert http.get("/", headers={"Accept": "text/html"}).headers["set-cookie"] == first
    assert "Secure" in http.get("/", headers={"X-Forwarded-Proto": "https", "Cookie": ""}).headers["set-cookie"]
    table = RemoteTable(http)
    assert http.delete(table.path, headers={"Cookie": f"{COOKIE}={table.token}"}).status_code == 401


def connection(address, version="1.1", **headers):
    headers = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return HTTPConnection({"type": "http", "http_version": version, "client": (address, 1), "headers": headers})


def test_only_the_hosts_own_computer_counts_as_such():
    assert is_own_computer(connection("127.0.0.1", host="localhost:8000"), Settings())
    assert not is_own_computer(connection("127.0.0.1", host="localhost"), Settings(root_path="/games"))
    for other in (
        connection("192.168.1.9", host="localhost"),
        connection("127.0.0.1", host="laptop.lan"),
        connection("127.0.0.1", host="localhost", x_forwarded_for="127.0.0.1"),
        connection("127.0.0.1", "1.0", host="127.0.0.1:8000"),
    ):
        assert not is_own_computer(other, Settings())


def test_one_ipv6_network_counts_as_one_address():
    one, two, other = (counted_address(connection(each)) for each in ("2001:db8::1", "2001:db8::2", "2001:db8:1::1"))
    assert one == two != other
    assert counted_address(connection("::ffff:192.0.2.1")) == counted_address(connection("192.0.2.1"))
