"""The workers of bots and the coach, as real processes that compile nothing."""

import asyncio
import operator
import os
import signal
import sys
from functools import partial

import psutil
import pytest

from tests.support import jobs
from tests.support.servers import PATIENCE, environment, wait_for
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games import game_named
from wasserspiele.play.refusals import Refused
from wasserspiele.server.workers import Workers

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

WAITING_PER_WORKER = 4


@pytest.fixture
async def start(monkeypatch):
    """Starts workers, and ends them after the test."""
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    started = []

    def start_workers(count, warm=jobs.nothing, games=("pond",), on_warmed=jobs.nothing):
        started.append(Workers(count, games, warm, on_warmed))
        return started[-1]

    yield start_workers
    for workers in started:
        await workers.close()


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


def ask(workers, *job, game="pond", deadline=PATIENCE, patience=PATIENCE, coach=False):
    """Tasks begin in the order in which they were made, so jobs reach the queues in the order of these calls."""
    return asyncio.create_task(workers.run([game], *job, deadline=deadline, patience=patience, coach=coach))


async def refusal(job):
    with pytest.raises(Refused) as refused:
        await job
    return refused.value.code


async def warmed(workers):
    """The id of a warm worker, as soon as there is one."""
    while True:
        try:
            return await ask(workers, os.getpid)
        except Refused as refused:
            assert refused.code == "warming_up"
            await asyncio.sleep(0.01)


async def until(condition):
    return await asyncio.to_thread(wait_for, condition)


async def test_a_job_runs_in_another_process_and_gives_its_value_or_its_error(start):
    workers = start(1)
    worker = await warmed(workers)
    assert worker != os.getpid()
    assert await ask(workers, partial(print, flush=True), "this must not garble the answer") is None
    with pytest.raises(InvalidInput, match="game: must be one of"):
        await ask(workers, game_named, "chess")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await ask(workers, operator.truediv, 1, 0)
    assert await ask(workers, os.getpid) == worker


async def test_without_workers_a_job_is_told_so(start):
    assert await refusal(ask(start(0), os.getpid)) == "no_workers"


async def test_one_worker_warms_up_while_the_other_waits_and_jobs_are_told_so(start, gate):
    pond, ready = gate.with_name("pond"), asyncio.Event()
    workers = start(2, partial(jobs.warm_at, gate), on_warmed=ready.set)
    (first,) = await until(lambda: jobs.holders(pond))
    assert await refusal(ask(workers, os.getpid, deadline=0)) == "warming_up"
    while workers.prepare("pond") != 0.5:
        await asyncio.sleep(0.01)
    assert (jobs.holders(pond), workers.are_compiling, ready.is_set()) == ([first], True, False)
    pond.touch()
    await ready.wait()
    assert (workers.prepare("pond"), workers.are_compiling) == (None, False)
    await until(lambda: len(jobs.holders(pond)) == 2)
    assert psutil.pid_exists(first)


async def test_a_game_that_is_wanted_does_not_wait_for_one_that_is_being_compiled(start, gate):
    workers = start(2, partial(jobs.warm_at, gate), games=("sea", "pond"))
    (compiling,) = await until(lambda: jobs.holders(gate.with_name("sea")))
    gate.with_name("pond").touch()
    assert workers.prepare("pond") == 0
    assert await warmed(workers) != compiling
    assert await refusal(ask(workers, os.getpid, game="sea")) == "warming_up"


async def test_a_game_that_is_ready_keeps_a_worker_while_the_next_is_compiled(start, gate):
    gate.with_name("pond").touch()
    workers = start(2, partial(jobs.warm_at, gate), games=("pond", "sea"))
    (compiling,) = await until(lambda: jobs.holders(gate.with_name("sea")))
    assert await ask(workers, os.getpid) != compiling


async def test_a_worker_that_cannot_warm_up_is_logged_and_started_again(start, tmp_path, caplog):
    await warmed(start(1, partial(jobs.fail_once, tmp_path / "failed")))
    assert "the first start fails" in caplog.text


async def test_workers_that_never_start_are_logged_once_and_jobs_are_told_so(start, caplog):
    workers = start(2, jobs.crash)
    while (code := await refusal(ask(workers, os.getpid))) == "warming_up":
        await asyncio.sleep(0.01)
    assert (code, caplog.text.count("did not start")) == ("cannot_start", 1)
    assert workers.prepare("pond") is None


@pytest.mark.parametrize(("job", "deadline"), [((jobs.hang,), 0.2), ((os._exit, 1), PATIENCE)], ids=["hung", "crashed"])
async def test_a_worker_that_fails_is_replaced_and_the_next_job_gets_the_new_one(start, job, deadline):
    workers = start(1)
    first = await warmed(workers)
    failing = ask(workers, *job, deadline=deadline)
    following = ask(workers, os.getpid)
    assert await refusal(failing) == "too_slow"
    assert await following != first
    assert not psutil.pid_exists(first)


async def test_a_worker_that_dies_while_idle_is_replaced(start, gate):
    gate = gate.with_name("pond")
    gate.touch()
    workers = start(1, partial(jobs.warm_at, gate))
    first = await warmed(workers)
    psutil.Process(first).kill()
    await until(lambda: len(jobs.holders(gate)) == 2)
    assert await warmed(workers) != first


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to a single process.")
async def test_a_worker_leaves_ctrl_c_to_its_server_and_ends_when_that_closes(start, gate):
    workers = start(1)
    worker = await warmed(workers)
    os.kill(worker, signal.SIGINT)
    assert await ask(workers, os.getpid) == worker
    await workers.close()
    assert not psutil.pid_exists(worker)


async def test_a_caller_that_goes_away_costs_no_warm_worker_and_no_place_in_the_queue(start, gate):
    workers = start(1)
    worker = await warmed(workers)
    callers = [ask(workers, jobs.hold, gate)] + [ask(workers, os._exit, 1) for _ in range(WAITING_PER_WORKER)]
    await until(lambda: jobs.holders(gate))
    for caller in callers:
        caller.cancel()
    await asyncio.wait(callers)
    following = ask(workers, os.getpid)
    gate.touch()
    assert await following == worker


async def test_a_job_that_finds_no_worker_in_time_is_refused_and_never_runs(start, gate):
    workers = start(1)
    worker = await warmed(workers)
    holding = ask(workers, jobs.hold, gate)
    assert await refusal(ask(workers, os._exit, 1, patience=0.01)) == "busy"
    gate.touch()
    assert [await holding, await ask(workers, os.getpid)] == [worker, worker]


async def test_the_coach_can_fill_neither_the_last_worker_nor_the_queue_of_the_bots(start, gate):
    workers = start(2)
    await warmed(workers)
    reviews = [ask(workers, jobs.hold, gate, coach=True) for _ in range(1 + 2 * WAITING_PER_WORKER)]
    assert await refusal(ask(workers, os.getpid, coach=True)) == "busy"
    (coaching,) = await until(lambda: jobs.holders(gate))
    assert await ask(workers, os.getpid) != coaching
    assert jobs.holders(gate) == [coaching]
    gate.touch()
    await asyncio.gather(*reviews)


async def test_bots_go_before_the_coach_and_their_own_queue_has_a_limit(start, gate):
    workers = start(1)
    await warmed(workers)
    holding = ask(workers, jobs.hold, gate)
    review = ask(workers, os.getpid, coach=True)
    moves = [ask(workers, os.getpid) for _ in range(WAITING_PER_WORKER)]
    assert await refusal(ask(workers, os.getpid)) == "busy"
    finished = []
    for job in (holding, review, *moves):
        job.add_done_callback(finished.append)
    gate.touch()
    await asyncio.wait([holding, review, *moves])
    assert finished == [holding, *moves, review]
