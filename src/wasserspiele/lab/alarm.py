"""The usual time limit for games that are played in this process. A signal interrupts Python, but no native loop."""

import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from wasserspiele.bots.kernels import compiling
from wasserspiele.core.state import State
from wasserspiele.lab.faults import Fault, too_slow
from wasserspiele.lab.playing import Timer, untimed

TICK_SECONDS = 0.1
DEBUGGERS = ("bdb", "pydevd", "_pydevd_bundle")
"""While one of these modules is on the stack, a person is looking at the bot."""


class _Overdue(BaseException):
    """It is no `Exception`, so that a bot does not catch it by accident."""


class _Alarm:
    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._call: object = None
        self._overdue: object = None

    @contextmanager
    def timer(self, kind: type[Fault], name: str, number: int, state: State) -> Iterator[None]:
        try:
            self._call = object()
            try:
                yield
            finally:
                self._call = None
        except _Overdue:
            raise kind(name, number, state.position(), too_slow(self._limit)) from None

    @contextmanager
    def paused(self) -> Iterator[None]:
        call, self._call = self._call, None
        try:
            yield
        finally:
            self._call = call

    def ring(self, number: int, frame: object) -> None:
        if self._call is not None and self._call is self._overdue:
            raise _Overdue

    def watch(self, thread: int, done: threading.Event) -> None:
        """Counts ticks and reads no clock, so that a bot is not blamed for time in which we were suspended."""
        watched = None
        ticks = 0
        while not done.wait(TICK_SECONDS):
            call = self._call
            ticks = ticks + 1 if call is not None and call is watched and not _is_debugged(thread) else 0
            watched = call
            if ticks * TICK_SECONDS > self._limit:
                self._overdue, ticks = call, 0
                signal.pthread_kill(thread, signal.SIGVTALRM)


def _is_debugged(thread: int) -> bool:
    stack = traceback.walk_stack(sys._current_frames()[thread])
    return any(str(frame.f_globals.get("__name__")).partition(".")[0] in DEBUGGERS for frame, _ in stack)


@contextmanager
def alarm(limit: float | None) -> Iterator[Timer]:
    """Only the main thread gets signals, and Windows cannot send this one. There the timer does nothing."""
    if limit is None or sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield untimed
        return
    clock, done = _Alarm(limit), threading.Event()
    watch = threading.Thread(target=clock.watch, args=(threading.get_ident(), done), daemon=True)
    handler = signal.signal(signal.SIGVTALRM, clock.ring)
    pause = compiling.set(clock.paused)
    watch.start()
    try:
        yield clock.timer
    finally:
        done.set()
        watch.join()
        compiling.reset(pause)
        signal.signal(signal.SIGVTALRM, handler)
