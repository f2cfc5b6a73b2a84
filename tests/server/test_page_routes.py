"""The private routes behind a table's page and the record viewer, given what no page of ours would send."""

import json

import pytest
from websockets.sync.client import connect

from tests.support.api import COMMANDS
from tests.support.playing import FormTable, Table
from tests.support.servers import client
from wasserspiele.server.guard import COOKIE

RECORD = {"format": 1, "game": "meeresart", "options": {"players": 1}, "actions": ["alone", "roll:2"]}


def as_host(server, table):
    return client(server.url, cookies={COOKIE: table.token})


def test_a_stranger_can_command_nothing_and_learns_no_key(server):
    table, stranger = Table(server, "entengruetze", ["human", "open"]), client(server.url)
    before, path = table.view, f"/ui/tables/{table.id}"
    for command in COMMANDS:
        assert stranger.post(f"{path}/commands?since=0", json=command).status_code in (401, 403), command
    for route in ("rematch", "delete", "link"):
        assert stranger.post(f"{path}/{route}", json={"id": "x" * 16, "seat": 0}).status_code == 401
    for route in (f"/tables/{table.id}", f"{path}/update?since=0", f"{path}/invitation", f"{path}/people"):
        assert table.invitation not in stranger.get(route).raise_for_status().text
    assert table.invitation in as_host(server, table).get(f"{path}/invitation").text
    assert table.view == before


@pytest.mark.parametrize(
    "command",
    [
        {"verb": "dance"},
        {"verb": "act", "version": 0, "action": "\ud800"},
        {"verb": "act", "action": "alone", "version": 10**30},
        {"verb": "enter_roll", "version": 0, "faces": []},
        {"verb": "enter_roll", "version": 0, "faces": [7]},
        {"version": 0, "action": "alone", "level": "easy"},
        {"verb": "resign"},
        {"verb": "hand_to_bot", "seat": 10**30},
        {"verb": "answer_takeback", "entry": 10**30, "agree": True},
        {"verb": "follow_link", "key": "\x00"},
    ],
    ids=ascii,
)
def test_a_senseless_command_is_refused_with_a_message(server, command):
    table = Table(server, "meeresart", ["human"])
    headers = {"Content-Type": "application/json"}
    answer = as_host(server, table).post(
        f"/ui/tables/{table.id}/commands?since=0", content=json.dumps(command), headers=headers
    )
    assert 400 <= answer.status_code < 500
    assert answer.json()["message"]
    assert table.view["version"] == 0


def test_hints_are_refused_while_they_are_off(server):
    table = Table(server, "entengruetze", ["human", "human"])
    answer = as_host(server, table).post(f"/ui/tables/{table.id}/hint?version={table.view['version']}")
    assert answer.json()["error"] == "hints_off"


def test_the_dice_are_counted_for_each_seat_and_the_secret_is_kept_until_the_end(server):
    table = FormTable(server, "meeresart", [{"kind": "human", "name": "Kim"}], swimmers=5)
    for _ in range(6):
        table.act()
    faces = [int(face) for action in table.record["actions"] if "roll" in action for face in action[5:].split("+")]
    shown = table.api.get(f"/ui/tables/{table.id}/dice").text
    assert "Kim</th>" + "".join(f"<td>{faces.count(face)}</td>" for face in range(1, 7)) in shown
    while table.view["status"] != "over":
        table.act()
    secret = table.view["dice"]["secret"]
    assert secret not in shown
    assert secret in table.api.get(f"/ui/tables/{table.id}/dice").text


def test_only_canned_reactions_of_seated_players_reach_the_others(server):
    table = Table(server, "meeresart", ["human", "open"])
    address = f"ws://127.0.0.1:{server.port}/ui/tables/{table.id}/live"
    cookie = {"Cookie": f"{COOKIE}={table.token}"}
    with connect(address, proxy=None) as spectator, connect(address, proxy=None, additional_headers=cookie) as player:
        spectator.send('{"reaction": "oops"}')
        for message in ({"reaction": "my own words"}, {"reaction": []}, {"place": -1}, {"reaction": "hello"}):
            player.send(json.dumps(message))
        gestures = next(gestures for text in spectator if (gestures := json.loads(text).get("gestures")))
    assert [gesture["said"] for gesture in gestures] == ["Hello!"]


def test_a_record_with_odd_seats_is_still_shown(server):
    record = {**RECORD, "seats": [{"name": "M" * 100_000, "look": "dragon"}]}
    opened = client(server.url).post("/ui/records/open", json=record).raise_for_status()
    assert opened.json()["record"]["seats"][0]["name"] == "M" * 40


@pytest.mark.parametrize("route", ["steps", "tables", "review"])
@pytest.mark.parametrize("fault", [{"game": "chess"}, {"actions": ["pass"]}, {"options": {"players": 9}}])
def test_a_faulty_record_is_refused_with_its_key(server, route, fault):
    answer = client(server.url).post(f"/ui/records/{route}", json={"record": RECORD | fault})
    assert answer.status_code == 422
    assert any(key in answer.json()["message"] for key in (*fault, "players"))


@pytest.mark.parametrize("back", ["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/\n"])
def test_the_language_switch_leads_to_no_other_site(server, back):
    assert client(server.url).get("/ui/language/de", params={"back": back}).headers["location"] == "/"
