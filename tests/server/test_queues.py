"""Costly work waits in queues of its own, and holds up nothing else."""

import asyncio
import os
import subprocess
import sys
from contextlib import nullcontext

import psutil
import pytest

from tests.support import jobs
from tests.support.api import BEFORE_A_MEAL, ENDLESS, TO_AND_FRO
from tests.support.memory import MemoryHost
from tests.support.servers import Server, client, environment, wait_for
from tests.support.service import HOST, play, until
from tests.support.tables import STRANGER, plan
from wasserspiele.games import from_position
from wasserspiele.pages import coach
from wasserspiele.play.refusals import Refused
from wasserspiele.play.services import Queue
from wasserspiele.server.queues import SideProcess
from wasserspiele.server.thinking import QUEUE_LENGTH, ServerThinker


@pytest.fixture(autouse=True)
def importable_jobs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])


def record_of(length):
    actions = [TO_AND_FRO[number % len(TO_AND_FRO)] for number in range(length)]
    return {"format": 1, "game": "entengruetze", "options": {}, "start": ENDLESS, "actions": actions}


@pytest.mark.anyio
async def test_a_full_queue_turns_others_away_at_once_and_holds_up_no_table_and_no_bot(host, tmp_path):
    gate, work = tmp_path / "gate", host.thinker.work
    held = [asyncio.create_task(work(Queue.RECORDS, jobs.hold, gate)) for _ in range(QUEUE_LENGTH)]
    (process,) = await asyncio.to_thread(wait_for, lambda: jobs.holders(gate))
    assert process != os.getpid()
    assert sys.platform == "win32" or psutil.Process(process).nice() > psutil.Process().nice()
    with pytest.raises(Refused, match="Many records"):
        await work(Queue.RECORDS, os.getpid)
    table = await host.tables.create(HOST, plan("human", "easy", start=BEFORE_A_MEAL))
    async with host.rooms.watch(table.id, HOST.device) as watch:
        await play(host.tables, table.id, HOST, "d1-d2")
        await until(watch, lambda view: view.version > 1)
    assert (await host.tables.record(table.id)).actions[0] == "d1-d2"
    gate.touch()
    assert [*await asyncio.gather(*held), await work(Queue.RECORDS, os.getpid)] == [process] * (QUEUE_LENGTH + 1)


@pytest.mark.anyio
async def test_a_job_that_ends_its_process_is_given_up_and_the_next_gets_a_new_one():
    side = SideProcess(deadline=600, niceness=0)
    failing, following = asyncio.create_task(side.run(os._exit, 1)), asyncio.create_task(side.run(os.getpid))
    with pytest.raises(Refused, match="given it up"):
        await failing
    process = await following
    await side.close()
    assert not psutil.pid_exists(process)


def test_the_process_for_records_starts_with_the_first_needs_no_numba_and_ends_with_its_server(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('no Numba here')")
    path = os.pathsep.join((str(tmp_path), environment()["PYTHONPATH"]))
    with Server(tmp_path, env={"PYTHONPATH": path}) as server, client(server.url) as http:
        assert server.children == []
        assert http.post("/ui/records/open", json=record_of(8)).json()["length"] == 8
        (process,) = server.children
    wait_for(lambda: not process.is_running() or process.status() == "zombie", "the process to end")


@pytest.mark.anyio
async def test_a_review_that_could_not_start_in_time_is_refused_at_once_but_a_hint_is_not(monkeypatch):
    gate = asyncio.Event()

    async def run(self, games, function, **how):
        await gate.wait()
        return function()

    monkeypatch.setattr("wasserspiele.server.workers.Workers.run", run)
    thinker = ServerThinker(keeper=None, workers=0, background=None, send=None)
    asked = [asyncio.create_task(thinker.coach(int, deadline=deadline)) for deadline in (60, 60, 15)]
    await asyncio.sleep(0)
    with pytest.raises(Refused, match="busy"):
        await thinker.coach(int, deadline=60)
    gate.set()
    assert [*await asyncio.gather(*asked), await thinker.coach(int, deadline=60)] == [0] * 4


def test_a_game_that_is_too_long_for_a_review_is_refused_before_any_work():
    host = MemoryHost()
    host.tables.thinker.work = host.tables.thinker.coach = None
    with pytest.raises(Refused, match="too long for the coach"):
        host.ask(STRANGER, "/ui/records/review", {"record": record_of(42_263)})


@pytest.mark.parametrize(("seconds_for_the_sample", "reviewed"), [(0.5, [1, 30, 1000]), (1, [1, 30])])
def test_a_review_is_begun_only_if_a_sample_shows_that_it_can_finish(monkeypatch, seconds_for_the_sample, reviewed):
    lengths = []
    monkeypatch.setattr(coach, "review", lambda start, actions, *more, **effort: lengths.append(len(actions)))
    clock = iter([0, seconds_for_the_sample]).__next__
    with nullcontext() if 1000 in reviewed else pytest.raises(Refused, match="too long for the coach"):
        coach.review_in_time(from_position(ENDLESS), record_of(1000)["actions"], None, None, clock=clock)
    assert lengths == reviewed


def test_no_full_garbage_collection_comes_with_the_objects_of_a_thousand_pages():
    script = """
import gc
from wasserspiele.server.running import shorten_pauses
shorten_pauses()
before = gc.get_stats()[2]["collections"]
pages = [[[] for _ in range(500)] for _ in range(1000)]
print(gc.get_stats()[2]["collections"] - before)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "0\n"
