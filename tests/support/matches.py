"""Seeded games of both kinds, across their options."""

from itertools import product
from random import Random

import wasserspiele as ws
from wasserspiele.games import GAMES

PIER = {
    "name": "Steg",
    "boat": {"x": 0, "y": 0},
    "fields": [{"id": name, "x": 20 * (n % 3), "y": 20 * (1 + n // 3)} for n, name in enumerate("aböcdefg")],
    "paths": [["boat", "a", "b", "ö", "c", "b"], ["boat", "d", "a"], ["c", "e", "f"], ["ö", "g"]],
    "spots": ["f", "g", "e", "c"],
}
"""A crowded board with a ring, dead ends and two ways to the boat, so that rare rules apply often."""


def _pond_options():
    for players, each_step, driven_eats in product((2, 3, 4), ("goal", "marker"), (True, False)):
        goal = 12 if driven_eats else [10, 20, 14, 12][:players]
        yield {"players": players, "goal": goal, "each_step": each_step, "driven_eats": driven_eats}


def _sea_options():
    rng = Random(0)
    for n, (obstacles, one_die, lifebuoy) in enumerate(product(("off", "on", "hard"), (False, True), (False, True))):
        players = n % 5 + 1
        crew = {"players": players, "figures": max(1, 4 // players), "launch": (1, 4, 5, 6)[n % 4 * (players > 1)]}
        sea = {"board": PIER, "swimmers": rng.randint(2, 3)}
        yield {**crew, **sea, "obstacles": obstacles, "one_die": one_die, "lifebuoy": lifebuoy}
    yield {"players": 2, "figures": 5, "swimmers": 2}
    yield {"players": 3, "board": "lagoon", "launch": 1, "lifebuoy": True}
    yield {"players": 1, "figures": 1, "swimmers": 1, "board": "archipelago"}


MATCHES = [
    *(("entengruetze", options) for options in _pond_options()),
    *(("meeresart", options) for options in _sea_options()),
]


def title(match):
    game, options = match
    return "-".join([game, *(value["name"] if isinstance(value, dict) else str(value) for value in options.values())])


def play(state, seed, *, whim=0.4, limit=4000):
    """Each state with the action taken in it, and the last with None. A share `whim` of decisions is random."""
    rng, easy = Random(seed), GAMES[state.game].easy
    for _ in range(limit):
        if state.actor is None:
            break
        random = state.actor == ws.CHANCE or rng.random() < whim
        action = rng.choice(state.legal_actions()) if random else easy(state, rng)
        yield state, action
        state = state.apply(action)
    yield state, None
