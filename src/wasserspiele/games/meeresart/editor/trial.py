"""Trial games between `easy` bots, to tell how long a board takes."""

from random import Random
from statistics import fmean
from time import thread_time
from typing import NamedTuple

from wasserspiele.core.state import CHANCE
from wasserspiele.games.meeresart.player.easy import choose
from wasserspiele.games.meeresart.rules.state import SeaState

ACTIONS_PER_GAME = 500
"""The budget, averaged over the games asked for. A game on the usual sea takes half as many."""
SECONDS_PER_GAME = 0.05
"""Of processor time. Only on very tangled boards is it used up before the actions are."""


class Trial(NamedTuple):
    games: int
    """How many were finished."""
    turns: float
    """Their mean, or how far the first game came if it was cut off."""


def try_out(start: SeaState, games: int = 40) -> Trial:
    """Play up to this many games, with the same dice every time."""
    rng, state, deadline = Random(1), start, thread_time() + games * SECONDS_PER_GAME
    turns: list[int] = []
    for _ in range(games * ACTIONS_PER_GAME):
        state = state.apply(rng.choice(state.legal_actions()) if state.actor == CHANCE else choose(state, rng))
        if state.actor is None:
            turns.append(state.turns)
            state = start
        if len(turns) == games or thread_time() > deadline:
            break
    return Trial(len(turns), fmean(turns) if turns else state.turns)
