"""Train the networks: `python -m wasserspiele.games.meeresart.player.training`.

`open-sea` learns on the default board, and `any-sea` on ever new random ones. Both see all teams and options. They go
on from the shipped weights, and from random ones only if there are none of the present layout.
"""

from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import sqrt
from random import Random

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.chart import fill_chart
from wasserspiele.games.meeresart.kernel.convert import numbered
from wasserspiele.games.meeresart.kernel.layout import MOVE, OVER, SEA, Sea, Seas, blank, new_seas
from wasserspiele.games.meeresart.player import foresight
from wasserspiele.games.meeresart.player.estimate import PLAN, estimate
from wasserspiele.games.meeresart.player.features import ROLE_ROWS, ROLES, TEAM_ROWS
from wasserspiele.games.meeresart.player.gradient import add_gradient
from wasserspiele.games.meeresart.player.guide import GUIDE, fill_guide, set_paces, traits
from wasserspiele.games.meeresart.player.layers import OUTPUTS
from wasserspiele.games.meeresart.player.learning import ROOM, SAMPLE, Lesson, play_on, set_targets
from wasserspiele.games.meeresart.player.network import ACTIVATIONS, ROWS, as_network
from wasserspiele.games.meeresart.player.one_ply import new_scratch
from wasserspiele.games.meeresart.player.optimiser import Optimiser
from wasserspiele.games.meeresart.player.random_boards import NumberedBoard
from wasserspiele.games.meeresart.player.random_starts import random_start, some_board
from wasserspiele.games.meeresart.player.schedules import SCHEDULES
from wasserspiele.games.meeresart.player.storage import FAMILIAR, FILES
from wasserspiele.games.meeresart.player.tree import NODE
from wasserspiele.games.meeresart.rules.board import shipped
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD
from wasserspiele.search.lanes import WIDTH, Matrix, matrix
from wasserspiele.search.matrices import aligned
from wasserspiele.search.rng import Rng, generator
from wasserspiele.search.training import training_command

GAMES = 64
"""How many games are under way at a time. A round plays on in each, and then learns from that in random order."""
STATES = 120
"""The most states in one game and round."""
AGES = 12
"""The samples of so many rounds are kept."""
USES = 2
"""How often a sample is learnt from, on average."""
THREADS = 2
"""Each game has its own dice, and each thread its own share of a batch. So the threads' timing changes no weight."""
PACE_MEMORY = 0.99
PACE_RATE = 0.2


def random_weights(seed: int, *, familiar: bool = True) -> Matrix:
    weights = matrix(ROWS)
    net = as_network(weights)
    noise = np.random.default_rng(seed)
    for layer, spread in (("team", 0.05), ("rescuer", 0.08), ("gates", 0.2), ("mix", 0.06), ("out", 0.05)):
        net[layer] = noise.normal(0, spread, net[layer].shape)
    for layer in foresight.COPIES if familiar else ():
        net["foresight"][layer] = noise.normal(0, 0.2 if "offer" in layer else 0.03, net["foresight"][layer].shape)
    return weights


def _layers(weights: Matrix, *, familiar: bool) -> list[NDArray[np.float32]]:
    """Views of the weights that the gradient changes. Each has an axis for its inputs, and one for its outputs."""
    net = as_network(weights)
    outputs = OUTPUTS * WIDTH
    layers = [net["team"].reshape(TEAM_ROWS, -1), *net["rescuer"].reshape(ROLES, ROLE_ROWS, -1), net["gates"]]
    layers += [net[name].reshape(-1, outputs) for name in ("mix", "bias", "out")]
    if familiar:
        for name, copies in foresight.COPIES.items():
            layers += [*net["foresight"][name].reshape(copies, -1, outputs)]
    return layers


@dataclass(frozen=True)
class _Game:
    start: Sea
    seas: Seas
    """The state that the game has reached, and two spares."""
    traits: NDArray[np.float64]
    dice: Rng


class Trainer:
    def __init__(self, name: str, seed: int) -> None:
        self._schedule = SCHEDULES[name]
        familiar = name == FAMILIAR
        try:
            self.weights = FILES.load(name)
        except (OSError, ValueError):
            self.weights = random_weights(seed, familiar=familiar)
        self._gradients = [matrix(ROWS) for _ in range(THREADS)]
        self._optimiser = Optimiser(*(_layers(each, familiar=familiar) for each in (self.weights, self._gradients[0])))
        self._pace_curvature = np.zeros((2, WIDTH, WIDTH))
        self._rng = Random(seed)
        self._order = np.random.default_rng(seed)
        self._seen = np.zeros(GAMES * AGES * STATES, SEA)
        self._samples = np.zeros(GAMES * AGES * STATES, SAMPLE)
        self._usable = np.zeros((GAMES, AGES, STATES), bool)
        self._default_board = NumberedBoard(*numbered(shipped(DEFAULT_BOARD))) if familiar else None
        self._guides = np.zeros(GAMES, GUIDE)
        self._games = [self._new_game(slot) for slot in range(GAMES)]

    def round(self, done: int, rounds: int) -> str:
        for slot in self._rng.sample(range(GAMES), self._schedule.new_games):
            self._games[slot] = self._new_game(slot)
            self._usable[slot] = False
        age = done % AGES
        remaining = 1 - done / rounds
        lesson = self._schedule.lesson(done / rounds)
        with ThreadPoolExecutor(THREADS) as threads:
            results = np.array(list(threads.map(partial(self._play, age=age, lesson=lesson), range(GAMES))))
            error = self._learn(threads, USES * int(self._usable[:, age].sum()), self._schedule.rate * remaining)
        self._learn_paces(results[:, :2], results[:, 2], PACE_RATE * remaining)
        return f"pace {results[:, 0].sum() / results[:, 2].sum():.2f}, error {error:.3f} turns"

    def _new_game(self, slot: int) -> _Game:
        familiar = self._default_board is not None
        board = self._default_board or some_board(self._rng)
        start = random_start(
            self._rng, board, 0.75 if familiar else 0.35, crowds=not familiar and self._rng.random() < 0.3
        )
        guide = self._guides[slot]
        fill_chart(guide["chart"], board.links, familiar=familiar)
        fill_guide(guide, start)
        return _Game(start, new_seas(start, count=3), traits(guide, start), generator(self._rng.getrandbits(64)))

    def _play(self, slot: int, age: int, lesson: Lesson) -> tuple[float, float, float]:
        """Play on in one game, and start it again if it ends. Its samples replace those of this age.

        Returns the cost, the encounters, and by how much the rough estimate fell.
        """
        net = as_network(self.weights)
        guide, game = self._guides[slot], self._games[slot]
        set_paces(guide, game.traits, net["paces"])
        plan, scratch, nodes = blank(PLAN), new_scratch(0.0), np.empty(ROOM, NODE)
        size = int(game.start["players"] * game.start["figures"]) + int(game.start["swimmers"]) // 4
        work = self._schedule.work * 12 // max(12, size)
        begin = first = (slot * AGES + age) * STATES
        end = begin + STATES
        paid = met = progress = 0.0
        while first + 1 < end:
            seen, samples = self._seen[first:end], self._samples[first:end]
            progress += estimate(guide, game.seas[0], plan)
            count = play_on(guide, game.seas, net, scratch, nodes, seen, samples, lesson, work, game.dice)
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

    def _learn(self, threads: Executor, count: int, rate: float) -> float:
        """Learn from about so many samples. Returns the root of their mean squared error."""
        size = self._schedule.batch
        batches = np.sort(self._order.choice(np.flatnonzero(self._usable), (max(1, round(count / size)), size)))
        squares = 0.0
        for batch in batches:
            squares += sum(threads.map(self._add_gradient, np.array_split(batch, THREADS), self._gradients))
            for gradient in self._gradients[1:]:
                self._gradients[0] += gradient
                gradient[:] = 0
            self._optimiser.step(rate)
        return sqrt(squares / batches.size)

    def _add_gradient(self, batch: NDArray[np.int64], gradient: Matrix) -> float:
        net, scratch, slopes = as_network(self.weights), new_scratch(0.0), aligned(ACTIVATIONS)
        return add_gradient(self._guides, self._seen, self._samples, batch, net, as_network(gradient), scratch, slopes)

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


command = training_command(Trainer, {name: each.rounds for name, each in SCHEDULES.items()}, FILES)

if __name__ == "__main__":
    command()
