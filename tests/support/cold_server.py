"""The real server with real workers that compile nothing: `Server(…, module="tests.support.cold_server", workers=1)`.

In a worker every level picks the last legal action, except that `strong` hangs, holding the interpreter's lock as a
kernel would. With THINKING set to a folder, a worker leaves a file there when it is warm, and when it starts to hang.
With WARM_ONCE set to a path, no worker is warm until that file exists.
"""

import os
from pathlib import Path
from time import sleep

from tests.support import jobs
from tests.support.seeded_server import main
from wasserspiele import bots
from wasserspiele.server import thinking


def _note(what):
    if folder := os.environ.get("THINKING"):
        Path(folder, f"{what}-{os.getpid()}").touch()


def warm(game, report):
    report(0.4)
    while (gate := os.environ.get("WARM_ONCE")) and not Path(gate).exists():
        sleep(0.01)
    _note("warm")


def hang():
    _note("hung")
    jobs.hang()


def think(state, level, seed, rolls_waited=0):
    if level == "strong":
        hang()
    return bots.bot("easy", seed=seed).choose(state) if level == "easy" else state.legal_actions()[-1]


if __name__ == "__main__":
    # Imported under its real name, so that the workers can find these functions.
    from tests.support import cold_server

    thinking.warm, thinking.think = cold_server.warm, cold_server.think
    main()
