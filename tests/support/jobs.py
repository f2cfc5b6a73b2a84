"""Jobs for real workers. They signal through files, so that a test decides when each of them ends."""

import os
import re
from pathlib import Path
from time import sleep


def nothing(*_):
    pass


def hang():
    """Hold the interpreter's lock for good, as a hung kernel would."""
    re.match(r"(a+)+$", "a" * 64 + "b")


def hold(gate):
    """Leave a file named after the gate and this process, then wait until the file `gate` exists."""
    Path(f"{gate}-{os.getpid()}").touch()
    while not gate.exists():
        sleep(0.01)
    return os.getpid()


def holders(gate):
    """The ids of the processes that have come to the gate."""
    return [int(path.name.rpartition("-")[2]) for path in gate.parent.glob(f"{gate.name}-*")]


def warm_at(gate, game, report):
    """Report half of the work as done, and then wait at a gate of the game's own."""
    report(0.5)
    hold(gate.with_name(game))


def crash(*_):
    os._exit(1)


def fail_once(flag, *_):
    if not flag.exists():
        flag.touch()
        raise OSError("the first start fails")
