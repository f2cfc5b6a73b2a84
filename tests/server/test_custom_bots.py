"""`serve --bot module:Class`."""

import asyncio
import subprocess
import sys

import pytest

import wasserspiele as ws
from tests.support import custom_bots
from tests.support.api import BEFORE_A_MEAL, RemoteTable, after_the_bot
from tests.support.custom_bots import LAST, MOODY
from tests.support.servers import Server, client, environment
from wasserspiele.server.custom_bots import CustomBot, check

COUNTING = f"{custom_bots.__name__}:Counting"


def reply(table, action=None):
    """Make a move, and wait for the bot's. Returns the state before the bot's move, and the record."""
    with table.live() as socket:
        view = table.play(action)
        after_the_bot(socket, view)
    return ws.from_position(view["position"]), table.record()


def substitutes(record):
    """Who else moved for the second seat, each with the index of its first action."""
    return [(each["kind"], each["first"]) for each in record["seats"][1].get("substitutes", ())]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("custom"), "--bot", LAST, "--bot", MOODY, "--bot", COUNTING).start()
    yield running
    running.kill()


@pytest.fixture
def http(server):
    with client(server.url) as opened:
        yield opened


def test_an_offered_bot_plays_its_own_moves_under_its_own_name(http):
    table = RemoteTable(http, ["human", LAST], start=BEFORE_A_MEAL)
    before, record = reply(table, "d1-d2")
    assert record["actions"][:2] == ["d1-d2", before.legal_actions()[-1]]
    assert [(seat["kind"], seat.get("substitutes")) for seat in record["seats"]] == [("human", None), (LAST, None)]
    assert table.view()["seats"][1]["kind"] == LAST


def test_each_seat_keeps_a_player_of_its_own(http):
    tables = [RemoteTable(http, ["human", COUNTING], start=BEFORE_A_MEAL) for _ in range(2)]
    for number, action in enumerate(["d1-d2", "d2-d1"]):
        for table in tables:
            before, record = reply(table, action)
            assert record["actions"][2 * number + 1] == before.legal_actions()[number]


def test_only_offered_bots_are_taken_and_described(http):
    refusal = http.post("/api/tables", json={"game": "entengruetze", "seats": ["human", "os:abort"]})
    assert refusal.status_code == 422
    assert "seats[1]: must be one of" in refusal.json()["message"]
    assert LAST in refusal.json()["message"]
    for _ in range(2):
        described = http.get("/api/openapi.json").json()
        body = described["paths"]["/api/tables"]["post"]["requestBody"]["content"]["application/json"]["schema"]
        assert body["properties"]["seats"]["items"]["enum"][-4:] == ["level8", LAST, MOODY, COUNTING]


@pytest.mark.parametrize(
    ("goal", "logged"),
    [
        (10, "ZeroDivisionError"),
        (11, "OwnError: no idea"),
        (12, "'a1-h8'"),
        (13, "This is no action"),
        (14, "Its process ended"),
        (15, "Its process ended"),
        (16, "more than 3 seconds"),
    ],
    ids=["raises", "raises its own error", "cheats", "gives nothing", "exits", "dies", "hangs"],
)
def test_easy_moves_for_a_bot_that_fails_and_the_record_and_the_log_say_so(server, http, goal, logged):
    earlier = len(server.output)
    table = RemoteTable(http, ["human", MOODY], start={**BEFORE_A_MEAL, "goals": [goal + 1, 60]})
    _, record = reply(table, "d1-d2")
    assert substitutes(record) == [("easy", 1)]
    assert f"The bot {MOODY} failed" in server.output[earlier:]
    assert logged in server.output[earlier:]

    _, record = reply(RemoteTable(http, ["human", MOODY], start=BEFORE_A_MEAL), "d1-d2")
    assert substitutes(record) == []


def test_a_table_goes_on_after_a_restart_without_its_bot_and_no_process_is_left(tmp_path):
    with Server(tmp_path, "--bot", LAST) as first, client(first.url) as http:
        table = RemoteTable(http, ["human", LAST], start=BEFORE_A_MEAL)
        _, earlier = reply(table, "d1-d2")
        children = first.children
        first.stop()
    assert [child.is_running() for child in children] == [False]
    with Server(tmp_path) as second, client(second.url) as table.http:
        assert table.http.get(f"/tables/{table.id}").status_code == 200
        _, record = reply(table, "d2-d1")
    assert record["seats"][1]["kind"] == LAST
    assert substitutes(record) == [("easy", len(earlier["actions"]) + 1)]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("strong", "must look like module:Class"),
        ("nowhere:Bot", "No module named 'nowhere'"),
        ("pathlib:Path", "has no method choose"),
        (f"{custom_bots.__name__}:Unmakeable", "FileNotFoundError: model.zip"),
        (f"{custom_bots.__name__}:Leaving", "ended its process while loading"),
    ],
)
def test_a_bot_that_cannot_be_made_is_refused_with_the_cause(name, message, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    with pytest.raises(ValueError, match=f"--bot: .*{message}"):
        asyncio.run(check("--bot", [name]))


def test_the_server_does_not_start_with_such_a_bot(tmp_path):
    command = [sys.executable, "-m", "wasserspiele", "serve", "--no-browser", "--db", "tables.sqlite", "--bot", "mine"]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert (done.returncode > 0, list(tmp_path.iterdir())) == (True, [])
    assert "--bot: must look like module:Class, not 'mine'" in done.stderr


@pytest.mark.anyio
async def test_a_bot_is_found_in_the_current_folder_and_never_imported_by_the_server(tmp_path, monkeypatch):
    (tmp_path / "in_this_folder.py").write_text(f"from {custom_bots.__name__} import Last")
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    monkeypatch.chdir(tmp_path)
    state = ws.from_position(BEFORE_A_MEAL)
    bot = CustomBot("in_this_folder:Last", deadline=60)
    try:
        assert await bot.choose("seat", state, 0) == state.legal_actions()[-1]
    finally:
        await bot.close()
    assert "in_this_folder" not in sys.modules
