"""Train the networks: `python -m wasserspiele.games.meeresart.player.training`.

`open-sea` learns on the default board, and `any-sea` on ever new random ones. Both see all teams and options. They go
on from the shipped weights, and from random ones only if there are none of the present layout.
"""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.chart import fill_chart
from wasserspiele.games.meeresart.kernel.convert import numbered
from wasserspiele.games.meeresart.kernel.layout import MOVE, OVER, SEA, Sea, Seas, blank, new_sea, new_seas
from wasserspiele.games.meeresart.player.estimate import PLAN, estimate
from wasserspiele.games.meeresart.player.features import ROLE_ROWS, ROLES, TEAM_ROWS
from wasserspiele.games.meeresart.player.gradient import add_gradient
from wasserspiele.games.meeresart.player.guide import GUIDE, fill_guide, set_paces, traits
from wasserspiele.games.meeresart.player.learning import ROOM, SAMPLE, play_on, set_targets
from wasserspiele.games.meeresart.player.network import ROWS, as_network
from wasserspiele.games.meeresart.player.one_ply import new_scratch
from wasserspiele.games.meeresart.player.optimiser import Optimiser
from wasserspiele.games.meeresart.player.random_boards import NumberedBoard, random_board
from wasserspiele.games.meeresart.player.storage import FAMILIAR, FILES, GENERAL
from wasserspiele.games.meeresart.player.team import MOST_FIGURES
from wasserspiele.games.meeresart.player.tree import NODE
from wasserspiele.games.meeresart.rules.board import MAX_FIELDS, shipped
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD, FIGURES
from wasserspiele.search.lanes import WIDTH, Matrix, matrix
from wasserspiele.search.rng import generator
from wasserspiele.search.training import training_command

ROUNDS = {FAMILIAR: 700, GENERAL: 500}
GAMES = 64
"""How many games are under way at a time. A round plays on in each, and then learns from that in random order."""
NEW_GAMES = 4
"""So many of them get a new sea and team before each round."""
STATES = 120
"""The most states in one game and round."""
WORK = 5000
"""The most states that are judged for them. This keeps open water and large teams from taking all the time."""
AGES = 8
"""The samples of so many rounds are kept."""
USES = 3
"""How often a sample is learnt from, on average."""
BATCH = 1024
RATES = {FAMILIAR: 8e-4, GENERAL: 5e-4}
"""The first rate of learning. It falls evenly to 0."""
SOLO_SHARE = 0.04
"""Of the games, this share is for one rescuer alone, whose values can be checked against the exact ones."""
PACE_MEMORY = 0.99
PACE_RATE = 0.2


def random_weights(seed: int) -> Matrix:
    weights = matrix(ROWS)
    net = as_network(weights)
    noise = np.random.default_rng(seed)
    for layer, spread in (("team", 0.05), ("rescuer", 0.08), ("gates", 0.2), ("mix", 0.06), ("out", 0.05)):
        net[layer] = noise.normal(0, spread, net[layer].shape)
    return weights


def _layers(weights: Matrix) -> list[NDArray[np.float32]]:
    """Views of the weights that the gradient changes. Each has an axis for its inputs, and one for its outputs."""
    net = as_network(weights)
    layers = [net["team"].reshape(TEAM_ROWS, -1), *net["rescuer"].reshape(ROLES, ROLE_ROWS, -1)]
    return [*layers, net["gates"], net["mix"], net["bias"], net["out"]]


def random_start(rng: Random, board: NumberedBoard, usual: float, *, crowds: bool) -> Sea:
    """A game's start, which has the default options with the probability `usual`, and else a few variants.

    Only with `crowds` may it have more rescuers than a bot would use.
    """
    varies = 0.0 if rng.random() < usual else 0.3
    players = rng.choice([1, 1, 1, 2, 2, 2, 3, 4, 4, 5])
    figures = rng.choice([1, 1, 2, 2, 3, 4, 5]) if rng.random() < 2 * varies else FIGURES[players]
    figures = figures if crowds else min(figures, MOST_FIGURES[players])
    if rng.random() < SOLO_SHARE:
        players = figures = 1
    swimmers = rng.randint(1, len(board.spots)) if rng.random() < varies / 2 else len(board.spots)
    if players * figures + swimmers >= len(board.links):
        return random_start(rng, board, 0.0, crowds=crowds)
    return new_sea(
        board.spots[:swimmers],
        players=players,
        figures=figures,
        launch=1 if players == 1 else rng.choice([1, 5, 6]) if rng.random() < varies else 4,
        one_die=rng.random() < varies,
        lifebuoy=rng.random() < varies,
        bad_total=rng.choice([7, 8]) if rng.random() < varies else 0,
    )


def _some_board(rng: Random) -> NumberedBoard:
    usual = round(min(MAX_FIELDS, max(6, rng.lognormvariate(3.6, 0.55))))
    odd = rng.random() < 0.5
    fields = usual if rng.random() < (0.7 if odd else 0.9) else rng.randint(4, MAX_FIELDS)
    spots = rng.choice([2, 3, 5, 6, 8, 10, 10, 12, rng.randint(1, 30), rng.randint(1, 60)])
    return random_board(rng, fields, min(2 * fields // 3, spots), odd=odd)


@dataclass(frozen=True)
class _Game:
    start: Sea
    seas: Seas
    """The state that the game has reached, and two spares."""
    traits: NDArray[np.float64]


class Trainer:
    def __init__(self, name: str, seed: int) -> None:
        try:
            self.weights = FILES.load(name)
        except (OSError, ValueError):
            self.weights = random_weights(seed)
        self._gradient = matrix(ROWS)
        self._optimiser = Optimiser(_layers(self.weights), _layers(self._gradient))
        self._rate = RATES[name]
        self._nodes = np.zeros(ROOM, NODE)
        self._pace_curvature = np.zeros((2, WIDTH, WIDTH))
        self._rng = Random(seed)
        self._dice = generator(seed)
        self._order = np.random.default_rng(seed)
        self._scratch = new_scratch(0.0)
        self._seen = np.zeros(GAMES * AGES * STATES, SEA)
        self._samples = np.zeros(GAMES * AGES * STATES, SAMPLE)
        self._usable = np.zeros((GAMES, AGES, STATES), bool)
        self._default_board = NumberedBoard(*numbered(shipped(DEFAULT_BOARD))) if name == FAMILIAR else None
        self._guides = np.zeros(GAMES, GUIDE)
        self._games = [self._new_game(slot) for slot in range(GAMES)]

    def round(self, done: int, rounds: int) -> str:
        for slot in self._rng.sample(range(GAMES), NEW_GAMES):
            self._games[slot] = self._new_game(slot)
            self._usable[slot] = False
        age = done % AGES
        results = np.array([self._play(slot, age) for slot in range(GAMES)])
        remaining = 1 - done / rounds
        self._learn(USES * int(self._usable[:, age].sum()), self._rate * remaining)
        self._learn_paces(results[:, :2], results[:, 2], PACE_RATE * remaining)
        return f"pace {results[:, 0].sum() / results[:, 2].sum():.2f}"

    def _new_game(self, slot: int) -> _Game:
        familiar = self._default_board is not None
        board = self._default_board or _some_board(self._rng)
        start = random_start(
            self._rng, board, 0.75 if familiar else 0.35, crowds=not familiar and self._rng.random() < 0.3
        )
        guide = self._guides[slot]
        fill_chart(guide["chart"], board.links, familiar=familiar)
        fill_guide(guide, start)
        return _Game(start, new_seas(start, count=3), traits(guide, start))

    def _play(self, slot: int, age: int) -> tuple[float, float, float]:
        """Play on in one game, and start it again if it ends. Its samples replace those of this age.

        Returns the cost, the encounters, and by how much the rough estimate fell.
        """
        net = as_network(self.weights)
        guide, game = self._guides[slot], self._games[slot]
        set_paces(guide, game.traits, net["paces"])
        plan = blank(PLAN)
        size = int(game.start["players"] * game.start["figures"]) + int(game.start["swimmers"]) // 4
        work = WORK * 12 // max(12, size)
        begin = first = (slot * AGES + age) * STATES
        end = begin + STATES
        paid = met = progress = 0.0
        while first + 1 < end:
            seen, samples = self._seen[first:end], self._samples[first:end]
            progress += estimate(guide, game.seas[0], plan)
            count = play_on(guide, game.seas, net, self._scratch, self._nodes, seen, samples, work, self._dice)
            progress -= estimate(guide, game.seas[0], plan)
            samples = samples[:count]
            samples["guide"] = slot
            paid += samples["paid"].sum()
            met += samples["met"].sum()
            set_targets(samples)
            first += count
            if game.seas[0]["phase"] != OVER:
                break
            game.seas[0] = game.start
            work = 1 + work // 2
        self._usable[slot, age] = (np.arange(begin, end) < first) & (self._seen[begin:end]["phase"] != MOVE)
        return paid, met, progress

    def _learn(self, count: int, rate: float) -> None:
        net = as_network(self.weights)
        gradient = as_network(self._gradient)
        usable = np.flatnonzero(self._usable)
        for batch in np.sort(self._order.choice(usable, (max(1, round(count / BATCH)), BATCH))):
            add_gradient(self._guides, self._seen, self._samples, batch, net, gradient, self._scratch)
            self._optimiser.step(rate)

    def _learn_paces(self, counts: NDArray[np.float64], progress: NDArray[np.float64], rate: float) -> None:
        """One Newton step of a Poisson regression of each game's cost, and of its encounters, on its progress."""
        all_traits = np.array([game.traits for game in self._games])
        for kind, name in enumerate(("pace", "encounter_pace")):
            expected = self._guides[name] * progress
            curvature = self._pace_curvature[kind]
            curvature *= PACE_MEMORY
            curvature += all_traits.T * np.maximum(counts[:, kind], expected).clip(0) @ all_traits
            slope = all_traits.T @ (counts[:, kind] - expected)
            as_network(self.weights)["paces"][kind] += rate * np.linalg.solve(curvature + 300 * np.eye(WIDTH), slope)


command = training_command(Trainer, ROUNDS, FILES)

if __name__ == "__main__":
    command()
