"""The process that plays games under a time limit. `supervisor.py` starts it, and kills it if it falls silent.

Pickles come in on standard input: a packed plan and a range of jobs. For each job, pickles go out on standard output:
before each call of a bot or a measure the `Fault` that it would be not to return, and at last a `Batch` of one game.
`None` in between stops the clock.
"""

import faulthandler
import os
import pickle
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib import import_module
from math import inf
from typing import BinaryIO

from wasserspiele.bots.kernels import compiling, warm_engine
from wasserspiele.core.errors import InvalidInput, WordedError
from wasserspiele.core.state import State
from wasserspiele.lab.faults import Fault, too_slow
from wasserspiele.lab.plan import Plan
from wasserspiele.lab.playing import Batch, play
from wasserspiele.locales import Phrase

ABANDONED_SECONDS = 5
"""So long after the time limit, the process takes its supervisor for dead, and ends itself."""


class _Timer:
    def __init__(self, answers: BinaryIO, nowhere: int) -> None:
        self.limit = 0.0
        self._answers = answers
        self._nowhere = nowhere
        self._overdue: Fault | None = None
        self._began = 0.0
        self._wound_at = -inf

    def send(self, message: Fault | Batch | None) -> None:
        self._answers.write(pickle.dumps(message))
        self._answers.flush()

    @contextmanager
    def __call__(self, kind: type[Fault], name: str, number: int, state: State) -> Iterator[None]:
        overdue = self._overdue = kind(name, number, state.position(), too_slow(self.limit))
        self._start()
        yield
        self._overdue = None
        if time.monotonic() > self._began + self.limit:
            raise overdue

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Afterwards a call that is under way has its whole time again."""
        self.send(None)
        faulthandler.cancel_dump_traceback_later()
        self._wound_at = -inf
        try:
            yield
        finally:
            if self._overdue:
                self._start()

    def _start(self) -> None:
        self.send(self._overdue)
        self._began = time.monotonic()
        if self._began > self._wound_at + 1:
            # This timer needs no interpreter lock, so it also ends native code. Setting it starts a thread.
            faulthandler.dump_traceback_later(self.limit + ABANDONED_SECONDS, file=self._nowhere, exit=True)
            self._wound_at = self._began


@lru_cache(maxsize=1)
def _prepared(packed_plan: bytes) -> Plan:
    """The plan, with its modules imported and its engine compiled, which must not count as a bot's time."""
    faulthandler.cancel_dump_traceback_later()
    try:
        plan: Plan = pickle.loads(packed_plan)
    except Exception as error:
        raise InvalidInput("bots", Phrase("cannot be sent to workers: {cause}", cause=repr(error))) from None
    # What fails here fails again in the game, which says whose fault it is.
    with suppress(Exception, SystemExit):
        for module in plan.modules:
            import_module(module)
        if any(entrant.searches for entrant in plan.bots):
            warm_engine(plan.game.name)
    return plan


def main() -> None:
    # The pipes move aside, so that a bot can neither read nor write them, not even from compiled code.
    requests = os.fdopen(os.dup(0), "rb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    timer = _Timer(os.fdopen(os.dup(1), "wb"), nowhere)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    compiling.set(timer.paused)
    with suppress(EOFError, BrokenPipeError):
        while True:
            packed_plan, jobs = pickle.load(requests)
            try:
                plan = _prepared(packed_plan)
                assert plan.time_limit is not None
                timer.limit = plan.time_limit
                for job in jobs:
                    timer.send(Batch([play(plan, job, timer)]))
            except WordedError as error:
                # The copy leaves out the user's own exception, which may not pickle.
                timer.send(Batch(fault=type(error)(*error.args)))
    os._exit(0)  # A bot's threads must not keep the process alive.


if __name__ == "__main__":
    main()
