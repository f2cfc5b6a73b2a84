"""Train the networks from random weights: `python -m wasserspiele.games.entengruetze.player.training`."""

import numpy as np

from wasserspiele.games.entengruetze.kernel.convert import to_kernel
from wasserspiele.games.entengruetze.kernel.layout import DRIVEN_EATS, GOAL, MARKER_SLIPS, SEATS, SIZE
from wasserspiele.games.entengruetze.player.features import FEATURE_ROWS
from wasserspiele.games.entengruetze.player.learning import LONGEST_GAME, Ponds, learn, play_games
from wasserspiele.games.entengruetze.player.network import ROWS, as_network
from wasserspiele.games.entengruetze.player.one_ply import new_scratch
from wasserspiele.games.entengruetze.player.storage import FILES, SETS
from wasserspiele.games.entengruetze.rules.options import GOALS
from wasserspiele.games.entengruetze.rules.position import from_position
from wasserspiele.search.lanes import WIDTH, matrix
from wasserspiele.search.rng import generator
from wasserspiele.search.training import training_command

ROUNDS = {"duel": 5000, "crowd": 1000}
GAMES = 100
"""A round plays so many games, and then learns from their ponds in random order."""
TRACE_DECAY = 0.75
"""The λ of TD(λ)."""
FIRST_RATE, LAST_RATE = 0.025, 0.001


class Trainer:
    def __init__(self, name: str, seed: int) -> None:
        self._players = SETS[name]
        self._random = np.random.default_rng(seed)
        self._dice = generator(seed)
        self.weights = matrix(ROWS)
        self.weights[:FEATURE_ROWS] = self._random.normal(0.01, 0.05, (FEATURE_ROWS, WIDTH))
        self.weights[FEATURE_ROWS:] = self._random.normal(0, 0.12, (ROWS - FEATURE_ROWS, WIDTH))
        self._ponds = np.zeros((GAMES * LONGEST_GAME, SIZE), np.uint16)
        self._targets = np.zeros((GAMES * LONGEST_GAME, SEATS))

    def round(self, done: int, rounds: int) -> str:
        net = as_network(self.weights)
        starts = _starts(self._random, int(self._random.choice(self._players)))
        count = play_games(net, new_scratch(), starts, TRACE_DECAY, self._dice, self._ponds, self._targets)
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (done / rounds)
        error = learn(net, self._ponds, self._targets, self._random.permutation(count), rate, np.zeros(SEATS))
        return f"{count / GAMES:.0f} ponds a game, error {error:.4f}"


def _starts(random: np.random.Generator, players: int) -> Ponds:
    """The starts of a round's games, under all options, with the usual ones most often."""
    start = to_kernel(from_position({"game": "entengruetze", "options": {"players": players}}))
    starts = np.tile(start, (GAMES, 1))
    goals = np.where(random.random(GAMES) < 0.9, random.integers(25, 76, GAMES), random.choice(GOALS, GAMES))
    head_starts = random.uniform(0.4, 1, (GAMES, players)) ** (random.random((GAMES, 1)) < 0.2)
    starts[:, GOAL : GOAL + players] = np.maximum(goals[:, None] * head_starts, GOALS[0])
    starts[:, MARKER_SLIPS] = random.random(GAMES) < 0.08
    starts[:, DRIVEN_EATS] = random.random(GAMES) > 0.12
    return starts


command = training_command(Trainer, ROUNDS, FILES)

if __name__ == "__main__":
    command()
