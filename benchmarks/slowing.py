"""A slower processor for a whole browser. Chromium's own throttle slows only a page's main thread, and no worker."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import get_context

RUN_SECONDS = 0.001


@contextmanager
def slowed(browser: int, factor: int) -> Iterator[None]:
    """Let a browser and all its processes run for one millisecond in every `factor`. Needs Unix."""
    if factor == 1:
        yield
        return
    group = os.getpgid(browser)
    assert group != os.getpgid(0), "the browser has a process group of its own"
    pacer = get_context("spawn").Process(target=_pace, args=(group, factor), daemon=True)
    pacer.start()
    try:
        yield
    finally:
        pacer.kill()
        pacer.join()
        os.killpg(group, signal.SIGCONT)


def _pace(group: int, factor: int) -> None:
    while True:
        began = time.perf_counter()
        os.killpg(group, signal.SIGCONT)
        time.sleep(RUN_SECONDS)
        os.killpg(group, signal.SIGSTOP)
        # A sleep often lasts longer than was asked for, so the pause goes by the time that the browser really had.
        time.sleep((factor - 1) * (time.perf_counter() - began))
