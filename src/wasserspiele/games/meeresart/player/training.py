"""Train the networks from random weights: `python -m wasserspiele.games.meeresart.player.training`.

`open-sea` learns on the default board, and `any-sea` on ever new random ones. Both see all options.
"""

from random import Random

import numpy as np

from wasserspiele.games.meeresart.kernel.chart import fill_chart
from wasserspiele.games.meeresart.kernel.convert import numbered
from wasserspiele.games.meeresart.kernel.layout import CHART, SEA, Sea, blank, new_sea, new_seas
from wasserspiele.games.meeresart.player.learning import SAMPLE, add_gradient, descend, play_game
from wasserspiele.games.meeresart.player.network import ROWS, as_network
from wasserspiele.games.meeresart.player.one_ply import SCRATCH
from wasserspiele.games.meeresart.player.random_boards import NumberedBoard, random_board
from wasserspiele.games.meeresart.player.storage import FAMILIAR, FILES, GENERAL
from wasserspiele.games.meeresart.rules.board import MAX_FIELDS, shipped
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD, FIGURES
from wasserspiele.search.lanes import Matrix, matrix
from wasserspiele.search.rng import generator
from wasserspiele.search.training import training_command

ROUNDS = {FAMILIAR: 7000, GENERAL: 1200}
DECISIONS = 12_000
"""A round plays so many decisions, and then learns from them in random order."""
LONGEST_GAME = 700
"""A game is cut off after so many decisions, and the network's own estimate then stands in for the rest."""
BATCH = 128
BOARDS = 48
"""How many random boards are in use at a time."""
FIRST_TRACE_DECAY, LAST_TRACE_DECAY = 0.75, 0.5
"""The λ of TD(λ). It falls as the network's own values become worth trusting."""
RATE = 1.5e-3
SETTLING_ROUNDS = 400
"""After so many rounds λ has fallen half of its way. The rate falls on the same scale."""
COOLING_SHARE = 0.35
"""In this last share of the rounds the rate goes down to 0."""


def first_weights(seed: int) -> Matrix:
    weights = matrix(ROWS)
    net = as_network(weights)
    noise = np.random.default_rng(seed)
    for layer, spread in (("team", 0.05), ("rescuer", 0.08), ("mix", 0.06), ("out", 0.05)):
        net[layer] = noise.normal(0, spread, net[layer].shape)
    return weights


def random_start(rng: Random, board: NumberedBoard, usual: float) -> Sea:
    """A game's start, which has the default options with the probability `usual`, and else a few variants."""
    varies = 0.0 if rng.random() < usual else 0.3
    players = rng.choice([1, 1, 1, 2, 2, 2, 3, 4, 4, 5])
    figures = rng.choice([1, 1, 2, 2, 3, 4, 5]) if rng.random() < 1.5 * varies else FIGURES[players]
    swimmers = rng.randint(1, len(board.spots)) if rng.random() < varies / 2 else len(board.spots)
    if players * figures + swimmers >= len(board.links):
        return random_start(rng, board, 0.0)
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
    usual = round(min(MAX_FIELDS, max(6, rng.lognormvariate(3.7, 0.55))))
    fields = usual if rng.random() < 0.85 else rng.randint(4, MAX_FIELDS)
    return random_board(rng, fields, min(fields // 2, rng.choice([3, 5, 6, 8, 10, 10, 12, rng.randint(1, 30)])))


class Trainer:
    def __init__(self, name: str, seed: int) -> None:
        self.weights = first_weights(seed)
        self._gradient = matrix(ROWS)
        self._mean_square = matrix(ROWS)
        self._steps = 0
        self._rng = Random(seed)
        self._dice = generator(seed)
        self._order = np.random.default_rng(seed)
        self._scratch = blank(SCRATCH)
        self._seen = np.zeros(DECISIONS + LONGEST_GAME, SEA)
        self._samples = np.zeros(DECISIONS + LONGEST_GAME, SAMPLE)
        self._familiar = name == FAMILIAR
        default = NumberedBoard(*numbered(shipped(DEFAULT_BOARD)))
        self._boards = [default] if self._familiar else [_some_board(self._rng) for _ in range(BOARDS)]
        self._charts = np.zeros(len(self._boards), CHART)
        for chart, board in zip(self._charts, self._boards, strict=True):
            fill_chart(chart, board.links, familiar=self._familiar)

    def round(self, done: int, rounds: int) -> str:
        for slot in () if self._familiar else self._rng.sample(range(BOARDS), 3):
            self._boards[slot] = _some_board(self._rng)
            fill_chart(self._charts[slot], self._boards[slot].links, familiar=False)
        unsettled = SETTLING_ROUNDS / (SETTLING_ROUNDS + done)
        count, games = self._play(LAST_TRACE_DECAY + (FIRST_TRACE_DECAY - LAST_TRACE_DECAY) * unsettled)
        self._learn(count, RATE * unsettled**0.5 * min(1.0, (1 - done / rounds) / COOLING_SHARE))
        return f"{self._samples['turns'][:count].sum() / games:.1f} turns a game"

    def _play(self, trace_decay: float) -> tuple[int, int]:
        """Returns the numbers of samples and of games."""
        net = as_network(self.weights)
        seas = new_seas(count=2)
        count = games = 0
        # A decision in open water takes much longer, so such boards come up less often.
        shares = (1 / (20 + self._charts["branching"])).tolist()
        while count < DECISIONS:
            [slot] = self._rng.choices(range(len(shares)), shares)
            seas[0] = random_start(self._rng, self._boards[slot], 0.75 if self._familiar else 0.35)
            seen = self._seen[count : count + LONGEST_GAME]
            samples = self._samples[count : count + LONGEST_GAME]
            samples["chart"] = slot
            count += play_game(self._charts[slot], seas, net, self._scratch, seen, samples, trace_decay, self._dice)
            games += 1
        return count, games

    def _learn(self, count: int, rate: float) -> None:
        net = as_network(self.weights)
        gradient = as_network(self._gradient)
        for batch in self._order.permutation(count)[: count - count % BATCH].reshape(-1, BATCH):
            self._steps += 1
            add_gradient(self._charts, self._seen, self._samples, batch, net, gradient, self._scratch)
            rate_now = rate * min(1.0, self._steps / 300)
            memory = min(0.999, 1 - 1 / self._steps)
            descend(self.weights.ravel(), self._gradient.ravel(), self._mean_square.ravel(), rate_now, memory)


command = training_command(Trainer, ROUNDS, FILES)

if __name__ == "__main__":
    command()
