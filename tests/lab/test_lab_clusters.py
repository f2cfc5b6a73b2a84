"""Real schedulers and worker processes, all on loopback."""

import csv
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from importlib import import_module

import dask
import psutil
import pytest
from distributed import LocalCluster

import wasserspiele as ws
from tests.support.servers import PATIENCE, environment, wait_for

pytestmark = pytest.mark.slow

GRID = {"games": 40, "seed": 5, "options": {"goal": 15}, "vary": {"players": [2, 3]}}
BOTS = """
import os, pathlib, signal, time
import wasserspiele as ws

FOLDER = pathlib.Path({folder!r})
made = 0

class Easy:
    def __init__(self, seed):
        global made
        made += 1
        self.bot = ws.bot("easy", seed=seed)
        (FOLDER / f"{{os.getpid()}}.pid").touch()

    def choose(self, state):
        return self.bot.choose(state)

class DiesOnce(Easy):
    def choose(self, state):
        if made > 10:
            try:
                (FOLDER / "died").mkdir()
            except FileExistsError:
                pass
            else:
                os.kill(os.getpid(), signal.SIGKILL)
        return super().choose(state)

class AlwaysDies(Easy):
    def choose(self, state):
        os._exit(1)

class Hangs(Easy):
    def choose(self, state):
        print("A bot's chatter must stay out of the results.")
        if made > 20:
            (FOLDER / "hangs").touch()
            time.sleep(3600)
        return super().choose(state)
"""

pytestmark = pytest.mark.skipif(os.name != "posix", reason="These tests send POSIX signals.")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It holds a user's module `mybots`, and the traces that its bots leave."""
    (tmp_path / "mybots.py").write_text(BOTS.format(folder=str(tmp_path)))
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    sys.modules.pop("mybots", None)


def pids(folder):
    return {int(path.stem) for path in folder.glob("*.pid")}


@contextmanager
def process(module, *arguments, **options):
    with subprocess.Popen([sys.executable, "-m", module, *arguments], env=environment(), **options) as started:
        try:
            yield started
        finally:
            started.kill()


@contextmanager
def users_cluster(folder):
    """As `dask scheduler` and `dask worker` make it. None of its processes can import `mybots` by itself."""
    file = folder / "scheduler.json"
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    private += ["--scheduler-file", str(file)]
    worker = ["--no-nanny", "--nthreads", "1", "--local-directory", str(folder / "scratch")]
    with ExitStack() as stack:
        scheduler = stack.enter_context(process("distributed.cli.dask_scheduler", "--port", "0", *private))
        for _ in range(2):
            stack.enter_context(process("distributed.cli.dask_worker", *worker, *private))
        wait_for(lambda: file.exists() and file.read_text().endswith("}"), "the scheduler")
        yield json.loads(file.read_text())["address"], scheduler


def test_a_cluster_gives_the_results_of_one_process_although_a_worker_is_killed(folder, monkeypatch):
    bots = ["mybots:DiesOnce", "random"]
    with users_cluster(folder) as (address, scheduler):
        # Without a time limit, bots play in the workers themselves.
        there = ws.simulate(
            "entengruetze", bots=bots, scheduler=address, time_limit=0, csv=folder / "there.csv", **GRID
        )
        assert (folder / "died").exists()
        workers = pids(folder)
        assert len(workers) == 2

        class Cheat(import_module("mybots").Easy):
            def choose(self, state):
                return "a1-h8"

        with pytest.raises(ValueError, match="Cheat chose an illegal action") as caught:
            ws.simulate("entengruetze", bots=["mybots:Easy", Cheat], scheduler=address)
        assert ws.from_position(caught.value.position).actor == 1
        (timed,) = pids(folder) - workers
        assert not psutil.pid_exists(timed)

        (folder / "sibling.py").touch()
        (folder / "needy.py").write_text("import sibling\nfrom mybots import Easy")
        with pytest.raises(ValueError, match=r"workers cannot load needy\.py: .*sibling"):
            ws.simulate("entengruetze", bots=["needy:Easy"], scheduler=address)

        with monkeypatch.context() as patch, pytest.raises(ValueError, match="each of its workers need wasserspiele"):
            patch.setattr("wasserspiele.lab.cluster.version", lambda package: str(os.getpid()))
            ws.simulate("entengruetze", scheduler=address)

        rows = folder / "lost.csv"
        playing = lambda: rows.exists() and rows.read_text().count("\n") > 1  # noqa: E731
        threading.Thread(target=lambda: wait_for(playing) and scheduler.kill()).start()
        with pytest.raises(ValueError, match="connection to the scheduler was lost"):
            ws.simulate("entengruetze", games=10**6, scheduler=address, csv=rows)

    here = ws.simulate("entengruetze", bots=bots, workers=0, csv=folder / "here.csv", **GRID)
    assert there == here
    assert there["complete"]
    assert (folder / "there.csv").read_bytes() == (folder / "here.csv").read_bytes()


def test_our_own_worker_is_replaced_when_it_is_killed(folder):
    results = ws.simulate("entengruetze", bots=["mybots:DiesOnce"], workers=1, time_limit=0, **GRID)
    assert len(pids(folder)) == 2
    assert not any(map(psutil.pid_exists, pids(folder)))
    assert results == ws.simulate("entengruetze", bots=["mybots:DiesOnce"], workers=0, **GRID)


def test_a_bot_that_kills_every_worker_ends_the_run(folder):
    with dask.config.set({"distributed.scheduler.allowed-failures": 0}), pytest.raises(ValueError, match="bot crash"):
        ws.simulate("entengruetze", bots=["mybots:AlwaysDies"], games=1, time_limit=0)


def test_under_a_time_limit_a_bot_that_keeps_crashing_is_named(folder):
    with pytest.raises(ValueError, match=r"(?s)mybots:AlwaysDies failed in game 0.*bot crash") as caught:
        ws.simulate("entengruetze", bots=["mybots:AlwaysDies"], games=1, workers=0, time_limit=60)
    assert ws.from_position(caught.value.position).actor == 0


def test_a_scheduler_without_workers_is_said_to_be_waiting(monkeypatch):
    said = []

    class Impatient:
        def write(self, text):
            if "no workers" in text:
                said.append(text)
                signal.raise_signal(signal.SIGINT)

    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=0, protocol="tcp", **private) as cluster, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", Impatient())
        results = ws.simulate("entengruetze", scheduler=cluster.scheduler_address)
    assert (len(said), results["complete"], results["variants"][0]["games"]) == (1, False, 0)


def test_ctrl_c_keeps_what_is_done_and_ends_the_workers_even_if_a_bot_hangs(folder):
    arguments = "lab entengruetze --bots mybots:Hangs --games 100000 --option goal=15 --workers 2 --json"
    arguments += " --csv games.csv --records records"
    with (
        (folder / "errors").open("w") as errors,
        process("wasserspiele", *arguments.split(), cwd=folder, stdout=subprocess.PIPE, stderr=errors) as lab,
    ):
        wait_for(lambda: (folder / "hangs").exists() and any((folder / "records").iterdir()), "a hanging bot")
        wait_for(lambda: len(pids(folder)) == 2, "a process for the bots of each worker")
        family = [psutil.Process(lab.pid), *psutil.Process(lab.pid).children(recursive=True)]
        hosts = {connection.laddr.ip for member in family for connection in member.net_connections()}
        lab.send_signal(signal.SIGINT)
        results = json.loads(lab.communicate(timeout=PATIENCE)[0])
    assert (len(family), hosts) == (5, {"127.0.0.1"})
    assert not any(member.is_running() for member in family)
    assert (lab.returncode, results["complete"]) == (130, False)
    kept = len(list((folder / "records").iterdir()))
    with (folder / "games.csv").open() as file:
        assert len(list(csv.DictReader(file))) == results["variants"][0]["games"] == kept
    assert "stopped early" in (folder / "errors").read_text()
    assert "Traceback" not in (folder / "errors").read_text()
