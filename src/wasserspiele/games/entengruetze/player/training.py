"""Train the networks: `python -m wasserspiele.games.entengruetze.player.training`.

The training goes on from the shipped weights. Where there are none of the present layout, it starts from random ones.
"""

from typing import NamedTuple

import numpy as np

from wasserspiele.games.entengruetze.kernel.convert import to_kernel
from wasserspiele.games.entengruetze.kernel.layout import DRIVEN_EATS, GOAL, MARKER_SLIPS, SEATS
from wasserspiele.games.entengruetze.player.calibration import fitted_sharpness
from wasserspiele.games.entengruetze.player.features import FEATURE_ROWS
from wasserspiele.games.entengruetze.player.learning import learn_chances, learn_priors
from wasserspiele.games.entengruetze.player.leaves import new_scratch
from wasserspiele.games.entengruetze.player.network import VALUE_ROWS, Chances, as_network
from wasserspiele.games.entengruetze.player.self_play import LONGEST_GAME, Ponds, new_lessons, play_game
from wasserspiele.games.entengruetze.player.storage import FILES, ROWS, SETS, SHARPNESS
from wasserspiele.games.entengruetze.player.tree import new_tree
from wasserspiele.games.entengruetze.rules.options import GOALS
from wasserspiele.games.entengruetze.rules.position import from_position
from wasserspiele.search.lanes import WIDTH, Matrix, matrix
from wasserspiele.search.rng import generator
from wasserspiele.search.storage import WeightFiles
from wasserspiele.search.training import training_command

ROUNDS = {"duel": 1200, "crowd": 180}
GAMES = 10
"""A round plays so many games, and then learns from lessons that it draws at random."""
NODES = 100
REPEATS = 4
"""How often a lesson is drawn, on average."""
LAST_RATE = 0.0004
HIGHEST_POLICY_RATE = 0.01
GRID = 512
"""The finished weights are rounded to so many parts of 1, which lets them compress for the app's download."""
RANDOM_MOVE_SHARE = 0.04
CALIBRATING_SHARE = 0.3
"""This last part of the rounds has no random moves. The sharpness is fitted to its games."""


class Start(NamedTuple):
    origin: str
    first_rate: float
    remembered: int
    """Lessons are drawn from so many of the latest. Those of a network that is still poor are soon out of date."""


FROM_SHIPPED = Start("the shipped weights", 0.005, 200_000)
FROM_RANDOM = Start("random weights", 0.02, 2000)


class Trainer:
    def __init__(self, name: str, seed: int, files: WeightFiles = FILES) -> None:
        self._players = SETS[name]
        self._random = np.random.default_rng(seed)
        self._dice = generator(seed)
        try:
            self.weights = files.load(name)
            self._start = FROM_SHIPPED
        except (FileNotFoundError, ValueError):
            self.weights = _random_weights(self._random)
            self._start = FROM_RANDOM
        self._net = as_network(self.weights)
        self._scratch = new_scratch()
        self._lessons = new_lessons(self._start.remembered)
        self._written = 0
        self._forecasts: dict[int, list[tuple[Chances, Chances]]] = {}

    def round(self, done: int, rounds: int) -> str:
        players = self._players[done % len(self._players)]
        calibrating = done + 1 > (1 - CALIBRATING_SHARE) * rounds
        count = sum(self._play(start, players, calibrating) for start in _starts(self._random, players))

        lessons = self._lessons
        order = self._random.integers(min(self._written, self._start.remembered), size=REPEATS * count)
        rate = self._start.first_rate * (LAST_RATE / self._start.first_rate) ** (done / rounds)
        error = learn_chances(self._net, lessons.ponds, lessons.targets, order, rate, np.zeros(SEATS))
        agreement = learn_priors(self._net, self._scratch, lessons, order, min(2 * rate, HIGHEST_POLICY_RATE))
        if done + 1 == rounds:
            for seats, games in self._forecasts.items():
                self.weights[SHARPNESS, seats] = fitted_sharpness(*map(np.concatenate, zip(*games, strict=True)))
            self.weights[:] = np.round(self.weights * GRID) / GRID
        return f"from {self._start.origin}, error {error:.4f}, the policy agrees {agreement:.0%}"

    def _play(self, start: Ponds, players: int, calibrating: bool) -> int:
        """Play a game, remember its lessons, and return their number."""
        game = new_lessons(LONGEST_GAME)
        random_share = 0.0 if calibrating else RANDOM_MOVE_SHARE
        count = play_game(new_tree(start, NODES), self._net, self._scratch, NODES, random_share, self._dice, game)
        places = (self._written + np.arange(count)) % self._start.remembered
        for name in game._fields:
            getattr(self._lessons, name)[places] = getattr(game, name)[:count]
        self._written += count
        if calibrating:
            forecast = game.searched[:count, :players].copy(), game.results[:count, :players].copy()
            self._forecasts.setdefault(players, []).append(forecast)
        return count


def _random_weights(random: np.random.Generator) -> Matrix:
    weights = matrix(ROWS)
    weights[:] = random.normal(0.01, 0.05, (ROWS, WIDTH))
    weights[FEATURE_ROWS:VALUE_ROWS] = random.normal(0, 0.12, (VALUE_ROWS - FEATURE_ROWS, WIDTH))
    weights[SHARPNESS] = 1
    return weights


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
