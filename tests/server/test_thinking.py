"""Bots' turns on the server."""

import asyncio

import pytest

from tests.support.api import BEFORE_A_MEAL
from tests.support.service import HOST, STRANGER, play, service, until
from tests.support.tables import plan
from wasserspiele.games import from_position
from wasserspiele.games.replay import replay
from wasserspiele.play.commands import HandToBot, StopWaiting, TakeBack
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import NotNow, Refused
from wasserspiele.server import thinking

pytestmark = pytest.mark.anyio


@pytest.fixture
def asked(monkeypatch):
    """Bots that answer only when the test says so: a queue of each one's state, its future answer and its task."""
    queue = asyncio.Queue()

    async def choose(workers, state, level, seed, rolls_waited):
        answer = asyncio.get_running_loop().create_future()
        queue.put_nowait((state, answer, asyncio.current_task()))
        return await answer, level

    monkeypatch.setattr(thinking, "choose", choose)
    return queue


async def test_easy_moves_for_a_level_whose_workers_are_busy_and_says_so():
    class Busy:
        async def run(self, *args, **how):
            raise Refused(NotNow.BUSY)

    state = from_position(BEFORE_A_MEAL)
    assert await thinking.choose(Busy(), state, "strong", 1) == (thinking.think(state, "easy", 1), "easy")


async def test_a_bot_gets_only_the_position_and_a_seed_and_its_failure_stalls_nothing(host, monkeypatch):
    given = []

    def broken(*args):
        given.append(args)
        raise ZeroDivisionError

    monkeypatch.setattr(thinking, "think", broken)
    start = await host.tables.create(HOST, plan("human", "easy"))
    async with host.rooms.watch(start.id, HOST.device) as watch:
        await play(host.tables, start.id, HOST, "d1-d2")
        await until(watch, lambda view: view.version > 1)
    state, level, seed = given[0]
    assert (state, level, type(seed)) == (start.state.apply("d1-d2"), "easy", int)


async def test_a_bot_that_never_answers_holds_up_no_other_table(host, asked):
    stuck = await host.tables.create(HOST, plan("strong", "human"))
    await asked.get()
    other = await host.tables.create(HOST, plan("easy", "human"))
    _, answer, task = await asked.get()
    answer.set_result("d1-d2")
    await task
    assert [(await host.tables.view(each.id, HOST)).version for each in (stuck, other)] == [0, 1]


async def test_a_late_answer_to_a_position_that_was_taken_back_is_not_played(host, asked):
    tables = host.tables
    start = await tables.create(HOST, plan("human", "strong"))
    await play(tables, start.id, HOST, "d1-d2")
    await tables.send(start.id, HOST, TakeBack(version=1))
    await play(tables, start.id, HOST, "d1-c1")
    for action in ("e1-e2", "d8-d7"):
        _, answer, task = await asked.get()
        answer.set_result(action)
        await task
    assert (await tables.record(start.id)).actions == ["d1-c1", "d8-d7"]


async def test_a_table_without_people_runs_only_while_it_is_watched(host, monkeypatch):
    monkeypatch.setattr(thinking, "BOT_PAUSE_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(host.thinker, "_move", lambda table: pytest.fail("a bot moves at a table that nobody watches"))
        start = await host.tables.create(HOST, plan("easy", "easy", game="entengruetze", options={"goal": 10}))
        assert await host.keeper.waiting_for_bots() == []
    async with host.rooms.watch(start.id, STRANGER.device) as watch:
        over = await until(watch, lambda view: view.status == "over")
    played = replay(await host.tables.record(start.id))
    assert (played.last, played.verified) == (over.state, played.rolls)


async def test_a_stand_in_plays_for_a_lone_player_whose_page_only_polls(host, asked, monkeypatch):
    monkeypatch.setattr("wasserspiele.server.watching.VISIT_SECONDS", 10**6)
    table_id = (await host.tables.create(HOST, plan("human", game="meeresart"))).id
    await host.tables.view(table_id, HOST, polling=True)
    view = await host.tables.send(table_id, HOST, HandToBot(seat=0))
    assert (await asked.get())[0] == view.state


@pytest.mark.parametrize("later", [6, -3600], ids=["the lease has run out", "the clock was set back"])
async def test_a_turn_that_a_dead_process_left_undone_is_taken_up(tmp_path, asked, later):
    now = 1_000_000
    async with service(tmp_path / "db", clock=lambda: now) as host:
        start = await host.tables.create(HOST, plan("strong", "human"))
        await asked.get()
    async with service(tmp_path / "db", clock=lambda: now) as host:
        now += 4
        assert await host.keeper.waiting_for_bots() == []
        now += later
        await host.sweep()
        assert (await asked.get())[0] == start.state


async def test_a_bot_at_a_full_table_is_asked_no_more(tmp_path, asked):
    now = 0
    async with service(tmp_path / "db", Limits(actions_per_table=1), clock=lambda: now) as host:
        start = await host.tables.create(HOST, plan("human", "easy"))
        await play(host.tables, start.id, HOST, "d1-d2")
        _, answer, task = await asked.get()
        answer.set_result("e1-e2")
        await task
        now += 60
        assert await host.keeper.waiting_for_bots() == []


async def test_a_table_waits_for_its_bots_engine_until_someone_lets_easy_step_in(host, asked, monkeypatch):
    monkeypatch.setattr(host.thinker, "prepare", lambda game: 0.3)
    waiting = await host.tables.create(HOST, plan("strong", "human"))
    other = await host.tables.create(HOST, plan("easy", "human", game="meeresart"))
    assert (await asked.get())[0].game == other.game.name
    with pytest.raises(Refused):
        await host.tables.send(waiting.id, STRANGER, StopWaiting())
    assert asked.empty()
    await host.tables.send(waiting.id, HOST, StopWaiting())
    _, answer, task = await asked.get()
    answer.set_result("d1-d2")
    await task
    assert (await host.tables.view(waiting.id, HOST)).seats[0].weakened
