"""Trial games between `easy` bots, to tell how long a board takes."""

import time
from random import Random
from statistics import fmean
from typing import NamedTuple

from wasserspiele.core.state import CHANCE
from wasserspiele.games.meeresart.player.easy import choose
from wasserspiele.games.meeresart.rules.state import SeaState

ACTIONS_PER_GAME = 500
"""A trial may make this many actions for each game asked for. A game on the usual sea takes half as many."""
SECONDS_PER_GAME = 0.05
"""It may also take this much processor time for each. Only very tangled boards use up the time before the actions."""

# In a browser Python has no clock for a thread. There the trial has a worker to itself.
processor_time = getattr(time, "thread_time", time.perf_counter)


class Trial(NamedTuple):
    games: int
    """How many were finished."""
    turns: float
    """The mean turns of those games. If none was finished, the turns that the first game had reached."""


def try_out(start: SeaState, games: int = 40) -> Trial:
    """Play up to this many games, with the same dice every time."""
    rng = Random(1)
    state = start
    deadline = processor_time() + games * SECONDS_PER_GAME
    turns: list[int] = []
    for _ in range(games * ACTIONS_PER_GAME):
        state = state.apply(rng.choice(state.legal_actions()) if state.actor == CHANCE else choose(state, rng))
        if state.actor is None:
            turns.append(state.turns)
            state = start
        if len(turns) == games or processor_time() > deadline:
            break
    return Trial(len(turns), fmean(turns) if turns else state.turns)
