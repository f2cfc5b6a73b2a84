"""What sets `medium` and `strong` apart."""

from math import log
from random import Random

import numpy as np

from wasserspiele.games.entengruetze.player.search import Search
from wasserspiele.games.entengruetze.player.tree import UNSURE
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.search.budget import Budget

MEDIUM_NOISE = 0.27
"""The scale of the noise that `medium` adds to the log-odds of its winning chance."""


def strong_move(state: PondState, budget: Budget, seed: int) -> str:
    """A sure win, or else the action that the search came back to most often."""
    search = Search(state, budget, seed)
    own = search.own_chances()
    merit = own if own.max() > 1 else np.where(own < 0, own, own + search.visits)
    return search.action(int(np.argmax(merit)))


def medium_move(state: PondState, seed: int) -> str:
    """The best action one ply ahead, with noise added to the chances. It never overlooks a win."""
    search = Search(state, Budget(nodes=1), seed)
    own = search.own_chances()
    rng = Random(seed)
    noise = [-MEDIUM_NOISE * log(rng.expovariate(1)) for _ in own]
    bounded = own.clip(UNSURE, 1 - UNSURE)
    return search.action(int(np.argmax(np.where(own > 1, np.inf, np.log(bounded / (1 - bounded)) + noise))))
