"""Bots and measures that never answer. Real processes, all on loopback."""

import bdb
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import wasserspiele as ws
from tests.support.servers import environment, wait_for
from wasserspiele.lab import plan

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="These bots use the C library.")]

LIMIT = 3
"""No move of a bot that answers comes near this, even on a busy computer."""
BOTS = """
import ctypes, json, os, pathlib, signal, subprocess, time, types, unittest.mock

FOLDER = pathlib.Path({folder!r})
made = 0

def note(pid):
    (FOLDER / f"{{pid}}.pid").touch()

class First:
    def __init__(self, seed):
        global made
        made += 1
        note(os.getpid())

    def choose(self, state):
        os.write(1, b"Chatter must not get into the pipes.")
        return state.legal_actions()[0]

class Stuck(First):
    def choose(self, state):
        if made > 2:
            note(subprocess.Popen(["sleep", "3600"], start_new_session=True).pid)
            (FOLDER / "position").write_text(json.dumps(state.position()))
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
            ctypes.PyDLL(None).sleep(3600)  # It keeps the interpreter's lock.
        return super().choose(state)

class Late(First):
    def __init__(self, seed):
        time.sleep(0.2)

class DiesOnce(First):
    def choose(self, state):
        if made > 2 and not (FOLDER / "died").exists():
            (FOLDER / "died").touch()
            os._exit(1)
        return super().choose(state)

class Sleeper(First):
    def choose(self, state):
        while made > 2:
            try:
                (FOLDER / "position").write_text(json.dumps(state.position()))
                time.sleep(3600)
            except Exception:
                pass
        return super().choose(state)

class Consults(First):
    # Asks an engine that takes longer to compile than the limit allows.
    def choose(self, state):
        from wasserspiele.bots import kernels

        if made == 1:
            engine = types.SimpleNamespace(warm=lambda: time.sleep({limit} + 1.5))
            with unittest.mock.patch.object(kernels, "_engine_of", lambda game: engine):
                kernels.warm_engine.__wrapped__(state.game)
            globals()["made"] += 1
        return super().choose(state)

def endless(states):
    while True:
        time.sleep(1)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "slowbots.py").write_text(BOTS.format(folder=str(tmp_path), limit=LIMIT))
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    sys.modules.pop("slowbots", None)


def simulate(bot, **arguments):
    usual = {"games": 4, "options": {"goal": 10}, "workers": 0, "time_limit": LIMIT}
    return ws.simulate("entengruetze", bots=["easy", bot], **usual | arguments)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def pids(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


@pytest.mark.parametrize("workers", [0, 1])
def test_a_bot_that_is_stuck_in_native_code_ends_the_run_and_leaves_no_process(workers, folder):
    with pytest.raises(ValueError, match=r"(?s)slowbots:Stuck failed in game 2.*time limit of 3 s") as caught:
        simulate("slowbots:Stuck", games=3, workers=workers, csv=folder / "games.csv")
    assert caught.value.position == json.loads((folder / "position").read_text())
    assert json.loads(str(caught.value).splitlines()[-1]) == caught.value.position
    assert (folder / "games.csv").read_text().count("\n") == 3
    assert len(pids(folder)) == 2
    wait_for(lambda: all(map(is_gone, pids(folder))), "the end of the bot's processes")


def test_in_this_process_the_usual_limit_interrupts_a_bot(folder, monkeypatch):
    monkeypatch.setattr(plan, "TIME_LIMIT", LIMIT)
    with pytest.raises(ValueError, match=r"(?s)slowbots:Sleeper failed in game 2.*time limit of 3 s") as caught:
        simulate("slowbots:Sleeper", time_limit=None)
    assert caught.value.position == json.loads((folder / "position").read_text())
    assert pids(folder) == [os.getpid()]
    assert signal.getsignal(signal.SIGVTALRM) is signal.SIG_DFL


def test_in_this_process_the_clock_stops_while_a_debugger_does(monkeypatch):
    class Pondering(bdb.Bdb):
        def user_line(self, frame):
            time.sleep(LIMIT + 1)
            self.set_continue()

    def inspected(states):
        Pondering().set_trace()
        return 1

    monkeypatch.setattr(plan, "TIME_LIMIT", LIMIT)
    assert simulate("random", games=1, measures=[inspected], time_limit=None)["complete"]


@pytest.mark.parametrize("given", [LIMIT, None], ids=["in a further process", "in this process"])
def test_compiling_our_engine_does_not_count_against_a_bot_that_uses_it(given, folder, monkeypatch):
    monkeypatch.setattr(plan, "TIME_LIMIT", LIMIT)
    assert simulate("slowbots:Consults", games=1, time_limit=given)["complete"]


def test_an_answer_that_comes_late_ends_the_run_too(folder):
    with pytest.raises(ValueError, match=r"(?s)slowbots:Late failed in game 0.*time limit of 0.1 s"):
        ws.simulate("entengruetze", bots=["slowbots:Late"], workers=0, time_limit=0.1)


def test_a_measure_has_the_same_limit(folder):
    with pytest.raises(ValueError, match=r"(?s)measure endless failed in game 0.*time limit"):
        simulate("easy", measures=["slowbots:endless"])


def test_a_limit_changes_no_result_even_if_the_process_dies_once(folder):
    limited = simulate("slowbots:DiesOnce", time_limit=60)
    assert len(pids(folder)) == 2
    assert all(map(is_gone, pids(folder)))
    assert limited == simulate("slowbots:DiesOnce", time_limit=0)


def test_a_stuck_bot_does_not_outlive_a_lab_that_is_killed(folder):
    (folder / "alone.py").write_text(
        "import ctypes, os, slowbots\n"
        "class Stuck(slowbots.First):\n"
        "    def choose(self, state):\n"
        "        os.kill(os.getppid(), 9)\n"
        "        ctypes.PyDLL(None).sleep(3600)\n"
    )
    command = [sys.executable, "-m", "wasserspiele", "lab", "entengruetze", "--bots", "alone:Stuck"]
    lab = subprocess.run([*command, "--workers", "0", "--time-limit", str(LIMIT)], cwd=folder, env=environment())
    assert lab.returncode == -9
    (pid,) = pids(folder)
    wait_for(lambda: is_gone(pid), "the end of the bot's process")
