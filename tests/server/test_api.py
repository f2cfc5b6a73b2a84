"""The public routes, on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import schemathesis
from hypothesis import HealthCheck, given, seed, settings, strategies
from schemathesis.specs.openapi import checks
from websockets.exceptions import ConnectionClosed

from tests.support.api import BEFORE_A_MEAL, RemoteTable, after_the_bot, next_view, socket_to
from tests.support.servers import PATIENCE
from wasserspiele.bots import bot
from wasserspiele.core.record import read_record
from wasserspiele.games import from_position
from wasserspiele.games.replay import replay
from wasserspiele.play.visitors import hashed


def at_once(*calls):
    barrier = Barrier(len(calls))

    def call(each):
        barrier.wait()
        return each()

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(call, calls), key=lambda answer: answer.status_code)


@pytest.mark.parametrize(("game", "options"), [("entengruetze", {"goal": 12}), ("meeresart", {"swimmers": 1})])
def test_a_game_against_a_bot_is_played_to_its_end_and_its_dice_check_out(http, game, options):
    table, me, told = RemoteTable(http, ["human", "easy"], game, options=options), bot("easy", seed=1), []
    view = table.created
    with table.live(max_queue=None) as socket:
        while (view := after_the_bot(socket, view))["actor"] == 0:
            told += [view, table.record()]
            view = table.send(view["version"], me.choose(from_position(view["position"]))).raise_for_status().json()
    record = table.record()
    played = replay(read_record(record))
    assert (view["status"], view["legal_actions"], played.last.position()) == ("over", [], view["position"])
    assert played.verified == played.rolls > 0
    assert record["dice"]["hash"] == table.created["dice"]["hash"]
    assert record["dice"]["secret"] not in json.dumps(told)
    assert table.token not in json.dumps([told, view, record])
    assert table.send(view["version"], "pass").json()["reason"] == "game_over"


def test_an_action_is_answered_after_the_rolls_and_before_the_bot(http):
    view = RemoteTable(http, ["human", "easy"], start=BEFORE_A_MEAL).play("a3-b3")
    assert (view["version"], view["actor"]) == (2, 1)
    assert view["position"]["food"]["red"] not in (None, "b3")


def test_an_action_is_checked_in_the_documented_order(http):
    table, other = RemoteTable(http, ["open", "human"], start=BEFORE_A_MEAL), RemoteTable(http)
    guest = table.claim().json()["token"]
    answers = [
        http.post("/api/tables/nowhere/actions", content="{"),
        http.post(table.path + "/actions", content="{"),
        table.send(7, "nonsense", other.token),
        table.send(7, "nonsense"),
        table.send(0, "nonsense"),
        table.send(0, "nonsense", guest),
        table.send("0", "a3-b3", guest),
    ]
    assert [(answer.status_code, answer.json()["error"]) for answer in answers] == [
        (404, "no_table"),
        (401, "bad_token"),
        (401, "bad_token"),
        (409, "stale_version"),
        (403, "not_your_turn"),
        (422, "illegal_action"),
        (422, "invalid_input"),
    ]
    assert answers[3].json()["view"] == table.view()
    assert table.view()["version"] == 0


def test_of_two_actions_at_once_one_commits_and_the_other_gets_the_true_view(http):
    for _ in range(5):
        table = RemoteTable(http, start=BEFORE_A_MEAL)
        won, lost = at_once(lambda t=table: t.send(0, "a3-b3"), lambda t=table: t.send(0, "d1-d2"))
        assert (won.status_code, lost.status_code) == (200, 409)
        assert won.json() == lost.json()["view"] == table.view()


def test_a_resent_request_is_one_action(http):
    table = RemoteTable(http, start=BEFORE_A_MEAL)
    assert [table.send(0, "d1-d2").status_code for _ in range(2)] == [200, 409]
    assert table.record()["actions"] == ["d1-d2"]


def test_one_of_two_racing_guests_gets_the_seat_and_an_invitation_does_not_act(http):
    table = RemoteTable(http, ["open", "human"], start=BEFORE_A_MEAL)
    won, lost = at_once(lambda: table.claim(name="Kim"), lambda: table.claim(name="Jo"))
    assert (won.status_code, lost.status_code) == (201, 409)
    assert [table.send(0, "d1-d2", key).status_code for key in (table.created["invitation"], table.id)] == [401, 401]
    assert table.created["invitation"] not in json.dumps([table.view(), table.record()])
    assert table.send(0, "d1-d2", won.json()["token"]).status_code == 200


def test_the_socket_sends_whole_views_and_closes_when_its_table_goes(http, server):
    table = RemoteTable(http, start=BEFORE_A_MEAL)
    with table.live() as socket:
        assert next_view(socket) == table.view()
        moved = table.play()
        assert next_view(socket, lambda view: view["version"]) == moved
        assert http.delete(table.path, headers={"Authorization": f"Bearer {table.token}"}).status_code == 204
        with pytest.raises(ConnectionClosed, match="4404"):
            next_view(socket, lambda view: False)
    with socket_to(f"{server.url}{table.path}/live") as socket, pytest.raises(ConnectionClosed, match="4404"):
        socket.recv(PATIENCE)
    assert table.token not in server.output


def test_the_database_holds_tokens_only_as_hashes(http, server):
    table = RemoteTable(http, ["human", "open"])
    tokens = table.token, table.claim().json()["token"]
    stored = b"".join(file.read_bytes() for file in server.folder.glob("tables.sqlite*"))
    for token in tokens:
        assert (token.encode() in stored, hashed(token).encode() in stored) == (False, True)


def test_errors_come_in_the_viewers_language(http):
    def message(query="", **headers):
        return http.get("/api/tables/nowhere" + query, headers=headers).json()["message"]

    german = {"accept-language": "fr, de-AT;q=0.8, en;q=0.5"}
    assert message().startswith("There is no such table")
    assert message(**german).startswith("Diesen Tisch gibt es nicht")
    assert message(cookie="lang=en", **german) == message() == message("?lang=en", cookie="lang=de")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff\xfe",
        b"[]",
        b'{"game": "meeresart", "seats": ["human"], "options": {"swimmers": NaN}}',
        b'{"game": "meeresart", "seats": ["human"], "options": {"swimmers": 1e999}}',
        b'{"game": "meeresart", "seats": ["human"], "options": {"swimmers": ' + b"9" * 5000 + b"}}",
        b'{"game": "meeresart", "seats": ["human"], "options": {"\\u0000": 1}}',
        b'{"game": "\\ud800", "seats": ["human"]}',
        b'{"game": "meeresart", "seats": ["human"], "start": {"options": 3}}',
        b'{"game": "meeresart", "seats": ["random"]}',
        b'{"game": "meeresart", "seats": ["human"], "option": {}}',
    ],
    ids=lambda body: repr(body[-30:]),
)
def test_a_bad_body_gets_422_and_a_message(http, body):
    answer = http.post("/api/tables", content=body)
    assert (answer.status_code, set(answer.json())) == (422, {"error", "message"})


def test_unknown_routes_and_methods_answer_in_the_same_form(http):
    answers = http.get("/api/nothing"), http.put("/api/tables"), http.get("/static/%00")
    assert [(each.status_code, set(each.json())) for each in answers] == [
        (code, {"error", "message"}) for code in (404, 405, 404)
    ]


OPERATIONS = ["act", "claim_seat", "create_table", "delete_table", "get_record", "get_view", "health"]
HELD = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_the_description_lists_every_route(http):
    paths = http.get("/api/openapi.json").json()["paths"].values()
    assert sorted(route["operationId"] for path in paths for route in path.values()) == OPERATIONS


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_api_keeps_to_its_own_description(http, server, name):
    operation = schemathesis.openapi.from_dict(http.get("/api/openapi.json").json()).find_operation_by_id(name)
    real = RemoteTable(http, ["human", "open"])

    @seed(1)
    @settings(max_examples=30, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(strategies.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode))
    def keeps_to_it(case):
        case.call_and_validate(base_url=server.url, checks=HELD, timeout=PATIENCE)
        if "id" in (case.path_parameters or {}):
            # Made-up ids stop at the 404, so each case is also sent to a table that exists.
            case.path_parameters["id"] = real.id
            if name == "claim_seat" and isinstance(case.body, dict):
                case.body["invitation"] = real.created["invitation"]
            token = {"Authorization": f"Bearer {real.token}"}
            case.call_and_validate(base_url=server.url, checks=HELD, timeout=PATIENCE, headers=token)

    keeps_to_it()
