import asyncio
import gc
import operator
import os
import time
import weakref

import pytest

from tests.support import cold_server
from tests.support.servers import PATIENCE, environment
from tests.support.service import HOST, STRANGER, plan, play, refused, until
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import State
from wasserspiele.games import game_named, new_game
from wasserspiele.games.replay import replay
from wasserspiele.play.refusals import Refused
from wasserspiele.server import service, thinking
from wasserspiele.server.workers import Workers

pytestmark = pytest.mark.anyio


@pytest.fixture
async def workers(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    pool = Workers(1, cold_server.warm)
    yield pool
    await pool.close()


async def run(workers, function, *args, deadline=PATIENCE):
    """Like a caller who is told "warming up" or "busy", and tries again."""
    async with asyncio.timeout(PATIENCE):
        while True:
            try:
                return await workers.run(function, *args, deadline=deadline, patience=1, coach=True)
            except Refused as error:
                if error.code == "too_slow":
                    raise
                await asyncio.sleep(0.05)


async def test_a_job_runs_in_another_process_once_that_is_warm(workers):
    with refused("warming_up"):
        await workers.run(os.getpid, deadline=1, patience=1, coach=True)
    assert await run(workers, os.getpid) != os.getpid()
    assert await run(workers, print, "this must not garble the answer") is None
    with pytest.raises(InvalidInput, match="game: must be one of"):
        await run(workers, game_named, "chess")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await run(workers, operator.truediv, 1, 0)


@pytest.mark.parametrize("job", [(cold_server.hang,), (os._exit, 1)], ids=["hung", "crashed"])
async def test_a_worker_that_fails_is_replaced(workers, job):
    first = await run(workers, os.getpid)
    with refused("too_slow"):
        await run(workers, *job, deadline=0.2)
    assert await run(workers, os.getpid) != first


async def test_a_full_queue_refuses_the_coach_and_plays_easy(workers, monkeypatch):
    await run(workers, os.getpid)
    blocker = asyncio.create_task(run(workers, time.sleep, PATIENCE))
    await asyncio.sleep(0)
    with refused("busy"):
        await workers.run(os.getpid, deadline=1, patience=0.01, coach=True)
    monkeypatch.setattr(thinking, "PATIENCE", 0.01)
    monkeypatch.setattr(thinking, "think", lambda state, level: state.legal_actions()[2] if level == "easy" else None)
    state = new_game("entengruetze").apply("red@b2").apply("green@b3").apply("blue@b4").apply("yellow@b5")
    assert await thinking.choose(workers, state, "strong") == state.legal_actions()[2]
    blocker.cancel()


async def test_a_bot_gets_only_the_position_and_its_failure_stalls_nothing(tables, monkeypatch):
    given = []

    def broken(*args):
        given.append(args)
        raise ZeroDivisionError

    monkeypatch.setattr(thinking, "think", broken)
    start = await tables.create(HOST, plan("human", "easy"))
    async with tables.watch(start.id, HOST) as watch:
        await play(tables, start.id, HOST, "d1-d2")
        await until(watch, lambda seen: seen.version > 1)
    assert given[0] == (start.state.apply("d1-d2"), "easy")
    assert isinstance(given[0][0], State)


async def test_a_bot_that_never_answers_holds_up_no_other_table(tables, monkeypatch):
    asked = asyncio.Event()

    async def choose(workers, state, level):
        if level == "strong":
            asked.set()
            await asyncio.Future()
        return "d1-d2"

    monkeypatch.setattr(thinking, "choose", choose)
    stuck = await tables.create(HOST, plan("strong", "human"))
    await asked.wait()
    other = await tables.create(HOST, plan("easy", "human"))
    async with tables.watch(other.id, HOST) as watch:
        await until(watch, lambda seen: seen.version == 1)
    assert (await tables.table(stuck.id)).version == 0


async def test_a_late_answer_to_a_position_that_was_taken_back_is_not_played(tables, monkeypatch):
    asked, go = asyncio.Queue(), asyncio.Event()

    async def slow(workers, state, level):
        asked.put_nowait(asyncio.current_task())
        await go.wait()
        return "e1-e2" if state == stale else "d8-d7"

    monkeypatch.setattr(thinking, "choose", slow)
    start = await tables.create(HOST, plan("human", "strong"))
    stale = start.state.apply("d1-d2")
    await play(tables, start.id, HOST, "d1-d2")
    await tables.undo(start.id, HOST, 1)
    await play(tables, start.id, HOST, "d1-c1")
    thinkers = [await asked.get(), await asked.get()]
    go.set()
    await asyncio.wait(thinkers)
    assert (await tables.record(start.id)).actions == ["d1-c1", "d8-d7"]


async def test_a_table_without_people_runs_only_while_it_is_watched(tables, monkeypatch):
    monkeypatch.setattr(service, "_BREATH", 0)
    start = await tables.create(HOST, plan("easy", "easy", game="entengruetze", options={"goal": 10}))
    await asyncio.sleep(1.2)
    assert (await tables.table(start.id)).version == start.version
    async with tables.watch(start.id, STRANGER) as watch:
        over = await until(watch, lambda seen: seen.status == "over")
    played = replay(await tables.record(start.id))
    assert (played.last, played.verified) == (over.state, played.rolls)


async def test_a_table_that_nobody_watches_holds_no_memory(tables):
    table_id = (await tables.create(HOST, plan("human", "human"))).id
    async with tables.watch(table_id, HOST):
        table = weakref.ref(await tables.act(table_id, HOST, 0, "d1-d2"))
    for _ in range(8):
        await tables.check_health()
    gc.collect()
    assert table() is None
