"""Bots as users write them, for `serve --bot`."""

import os
import sys
import threading

LAST = f"{__name__}:Last"
MOODY = f"{__name__}:Moody"


class Last:
    def __init__(self, seed):
        pass

    def choose(self, state):
        print("A bot may print.")
        return state.legal_actions()[-1]


class Counting(Last):
    """Its nth move is the nth legal one."""

    moves = 0

    def choose(self, state):
        self.moves += 1
        return state.legal_actions()[self.moves - 1]


class OwnError(ValueError):
    pass


def give_up():
    raise OwnError("no idea")


FAILURES = {
    10: lambda: 1 / 0,
    11: give_up,
    12: lambda: "a1-h8",
    13: lambda: None,
    14: lambda: sys.exit(1),
    15: lambda: os._exit(1),
    16: threading.Event().wait,
}


class Moody(Last):
    """While the first seat's goal stone is on one of these fields, it fails in that way."""

    def choose(self, state):
        failure = FAILURES.get(state.position()["goals"][0])
        return failure() if failure else super().choose(state)


class Unmakeable(Last):
    def __init__(self, seed):
        raise FileNotFoundError("model.zip")


class Leaving(Last):
    def __init__(self, seed):
        os._exit(0)
