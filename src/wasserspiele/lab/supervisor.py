"""Hold games to a time limit. Only a process can be stopped in native code, so they are played in one of their own."""

import pickle
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from wasserspiele.lab.faults import REPEATED_DEATHS, ClusterFault, Fault
from wasserspiele.lab.playing import Batch
from wasserspiele.lab.processes import Process, kill_with_children, start_module

TICK_SECONDS = 0.1
GRACE_SECONDS = 1
"""The process itself reports an answer that comes late. It is killed only if none has come so long after the limit."""
MOST_DEATHS = 4


class Supervisor:
    """Has `timed.py` play games. A process that dies is replaced, and plays its game again."""

    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._process: Process | None = None
        self._lock = threading.Lock()
        self._closed = False
        self._call: Fault | None = None
        """What to report if the call that is under way never returns."""
        self._overdue: Fault | None = None

    def play(self, packed_plan: bytes, jobs: range) -> Batch:
        batch = Batch()
        began = time.perf_counter()
        deaths = 0
        while len(batch.games) < len(jobs) and not batch.fault and (process := self._running()):
            before = len(batch.games)
            try:
                with self._watching():
                    self._ask(process, packed_plan, jobs[before:], batch)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._stop()
                deaths = 1 if len(batch.games) > before else deaths + 1
                batch.fault = self._overdue or (self._crash() if deaths == MOST_DEATHS else None)
        batch.seconds = time.perf_counter() - began
        return batch

    def close(self) -> None:
        """Any thread may call this. Games that are under way are given up."""
        self._closed = True
        self._stop()

    def _ask(self, process: Process, packed_plan: bytes, jobs: range, batch: Batch) -> None:
        assert process.stdin and process.stdout
        self._call = self._overdue = None
        process.stdin.write(pickle.dumps((packed_plan, jobs)))
        process.stdin.flush()
        for _ in jobs:
            while not isinstance(message := pickle.load(process.stdout), Batch):
                self._call = message
            self._call = None
            batch.games += message.games
            batch.fault = message.fault
            if batch.fault:
                return

    def _crash(self) -> Fault | ClusterFault:
        if call := self._call:
            return type(call)(call.name, call.number, call.position, REPEATED_DEATHS)
        return ClusterFault(REPEATED_DEATHS)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        done = threading.Event()
        watch = threading.Thread(target=self._watch, args=(done,), daemon=True)
        watch.start()
        try:
            yield
        finally:
            done.set()
            watch.join()

    def _watch(self, done: threading.Event) -> None:
        """Counts ticks and reads no clock, so that a bot is not blamed for time in which we were suspended."""
        watched = None
        ticks = 0
        while not done.wait(TICK_SECONDS):
            ticks = ticks + 1 if self._call is watched else 0
            watched = self._call
            if watched and ticks * TICK_SECONDS > self._limit + GRACE_SECONDS:
                self._overdue = watched
                self._stop()

    def _running(self) -> Process | None:
        with self._lock:
            if self._process is None and not self._closed:
                pipe = subprocess.PIPE
                self._process = start_module(["wasserspiele.lab.timed"], stdin=pipe, stdout=pipe, variables={})
            return self._process

    def _stop(self) -> None:
        with self._lock:
            if self._process:
                kill_with_children(self._process)
                self._process = None


_supervisors: dict[str, dict[int, Supervisor] | None] = {}
"""On a worker: by a run's id, the supervisor of each thread. None once the run is over."""
_registry = threading.Lock()


def play_supervised(run: str, limit: float, packed_plan: bytes, jobs: range) -> Batch:
    """A worker's task. Its thread keeps one process for the whole run."""
    with _registry:
        if (by_thread := _supervisors.setdefault(run, {})) is None:
            return Batch()
        supervisor = by_thread.setdefault(threading.get_ident(), Supervisor(limit))
    return supervisor.play(packed_plan, jobs)


def end_run(run: str) -> None:
    """End the processes that this worker has started for a run."""
    with _registry:
        by_thread = _supervisors.get(run) or {}
        _supervisors[run] = None
    for supervisor in by_thread.values():
        supervisor.close()
