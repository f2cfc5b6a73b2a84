"""Programs that were written against a release keep working. Each release has its surface among the samples."""

import json

import pytest

from tests.support import surface
from tests.support.servers import SAMPLES, Server, client

RELEASES = sorted(SAMPLES.glob("surface-*.json"))
PAGES = [
    "/",
    "/records",
    *(
        address.format(game)
        for game in ("entengruetze", "meeresart")
        for address in ("/games/{}", "/games/{}/rules", "/games/{}/tutorial?lesson=2", "/workshop/{}")
    ),
]
LIMITS = (
    "BODY_BYTES JSON_DEPTH NAME_LENGTH ACTIONS_PER_TABLE REQUESTS_PER_MINUTE TABLES_PER_HOUR SOCKETS "
    "SOCKETS_PER_ADDRESS SOCKETS_PER_TABLE MESSAGES_PER_MINUTE MESSAGE_BYTES SILENCE_SECONDS"
)
VARIABLES = {
    **{f"WASSERSPIELE_LIMIT_{name}": "5000" for name in LIMITS.split()},
    "WASSERSPIELE_LIMIT_NAME_LENGTH": "3",
    "WASSERSPIELE_HOSTS": "a.example.org, B.example.org",
    "WASSERSPIELE_PROXIES": "127.0.0.0/8 ::1",
    "WASSERSPIELE_LAN_ADDRESSES": "127.0.0.3",
}


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_bytes())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("released"), "--lan", env=VARIABLES) as running:
        yield running


def losses(then, now, place=""):
    """Where `now` lacks or changes something of `then`. It may add keys, and entries to a list."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [lost for key in then for lost in losses(then[key], now.get(key, ...), f"{place}/{key}")]
    if isinstance(then, list) and isinstance(now, list):
        return [f"{place}/{entry}" for entry in then if all(losses(entry, other) for other in now)]
    return [] if then == now else [place]


def test_a_loss_is_found_and_an_addition_is_none():
    assert losses({"a": [1, 2], "b": {"c": 1}, "d": None}, {"a": [3, 1], "b": {"c": 2}, "e": 0}) == [
        "/a/2",
        "/b/c",
        "/d",
    ]


def test_every_released_call_still_fits(released):
    now = surface.python_api()
    for name, then in released["python"].items():
        by_position = [each for each in then if each[1] == "POSITIONAL_OR_KEYWORD"]
        assert now[name][: len(by_position)] == by_position, name
        assert [each for each in then if each not in now[name]] == [], name
        assert [each for each in now[name] if each not in then and len(each) < 3] == [], name


def test_every_released_command_takes_its_flags(released):
    assert losses(released["commands"], surface.command_line()) == []


def test_every_released_route_keeps_its_schema(released, server):
    assert losses(released["http"], surface.http_api(server.url)) == []


@pytest.mark.parametrize("address", PAGES)
def test_a_bookmark_leads_to_its_page(server, address):
    with client(server.url) as http:
        answer = http.get(address, headers={"Accept": "text/html"})
    assert (answer.status_code, answer.headers["content-type"]) == (200, "text/html; charset=utf-8")


def test_the_released_variables_are_obeyed(server):
    assert f"http://127.0.0.3:{server.port}/" in server.output
    with client(server.url) as http:
        assert [http.get("/", headers={"Host": f"{name}.example.org"}).status_code for name in "abc"] == [200, 200, 403]
        table = http.post("/api/tables", json={"game": "entengruetze", "seats": ["human", "open"]}).json()
        claim = {"invitation": table["invitation"], "name": "Anna"}
        assert "limit of 3 characters" in http.post(f"/api/tables/{table['id']}/seats", json=claim).json()["message"]
