"""Retrain the shipped networks: `python -m wasserspiele.games.meeresart.player.training --seed 1`.

`open-sea` learns on the default board, and `any-sea` on ever new random ones. Both see all options.
"""

from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer

from wasserspiele.games.meeresart.kernel.chart import draw_chart
from wasserspiele.games.meeresart.kernel.convert import numbered
from wasserspiele.games.meeresart.kernel.layout import CHART, SEA, Sea, blank, new_sea
from wasserspiele.games.meeresart.player.learning import LESSON, play_game, study, take_step
from wasserspiele.games.meeresart.player.network import FOLDER, Weights, as_net, new_weights, weights_file
from wasserspiele.games.meeresart.player.policy import DESK, new_seas
from wasserspiele.games.meeresart.player.random_boards import NumberedBoard, random_board
from wasserspiele.games.meeresart.rules.board import MAX_FIELDS, shipped
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD, FIGURES
from wasserspiele.search.rng import generator

ROUND = 12_000
"""Decisions played between two spells of study."""
LONGEST_GAME = 700
"""In decisions. The value of the last state stands in for the rest of a longer game."""
BATCH = 128
BOARDS = 48
"""How many random boards are in use at a time."""
FIRST_TRACE, LAST_TRACE = 0.75, 0.5
"""λ falls as the network's own values become worth trusting."""
RATE = 1.5e-3
SETTLING = 400
"""The scale, in rounds, on which λ and the rate fall."""
COOLING = 0.35
"""In this last share of the rounds the rate goes down to 0."""
OPEN_SEA_ROUNDS, ANY_SEA_ROUNDS = 7000, 1200


def first_weights(seed: int) -> Weights:
    weights, noise = new_weights(), np.random.default_rng(seed)
    net = as_net(weights)
    for layer, spread in (("team", 0.05), ("rescuer", 0.08), ("mix", 0.06), ("out", 0.05)):
        net[layer] = noise.normal(0, spread, net[layer].shape)
    return weights


def random_start(rng: Random, numbered_board: NumberedBoard, usual: float) -> Sea:
    """A game's start, which has the default options with the probability `usual`, and else a few variants."""
    varies = 0.0 if rng.random() < usual else 0.3
    players = rng.choice([1, 1, 1, 2, 2, 2, 3, 4, 4, 5])
    figures = rng.choice([1, 1, 2, 2, 3, 4, 5]) if rng.random() < 1.5 * varies else FIGURES[players]
    swimmers = rng.randint(1, len(numbered_board.spots)) if rng.random() < varies / 2 else len(numbered_board.spots)
    if players * figures + swimmers >= len(numbered_board.links):
        return random_start(rng, numbered_board, 0.0)
    return new_sea(
        numbered_board.spots[:swimmers],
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


class School:
    """A network in training: on the default board if that is to be `familiar` to it, and else on ever new ones."""

    def __init__(self, seed: int, *, familiar: bool) -> None:
        self.weights, self._slope, self._power = first_weights(seed), new_weights(), new_weights()
        self._rng, self._dice, self._order = Random(seed), generator(seed), np.random.default_rng(seed)
        self._seen, self._lessons = np.zeros(ROUND + LONGEST_GAME, SEA), np.zeros(ROUND + LONGEST_GAME, LESSON)
        self._familiar, self._desk, self._steps = familiar, blank(DESK), 0
        home = NumberedBoard(*numbered(shipped(DEFAULT_BOARD)))
        self._boards = [home] if familiar else [_some_board(self._rng) for _ in range(BOARDS)]
        self._charts = np.zeros(len(self._boards), CHART)
        for chart, board in zip(self._charts, self._boards, strict=True):
            draw_chart(chart, board.links, familiar=familiar)

    def round(self, done: int, rounds: int) -> float:
        """Play, and study the games. Returns their mean turns."""
        for slot in () if self._familiar else self._rng.sample(range(BOARDS), 3):
            self._boards[slot] = _some_board(self._rng)
            draw_chart(self._charts[slot], self._boards[slot].links, familiar=False)
        youth = SETTLING / (SETTLING + done)
        count, games = self._play(LAST_TRACE + (FIRST_TRACE - LAST_TRACE) * youth)
        self._study(count, RATE * youth**0.5 * min(1.0, (1 - done / rounds) / COOLING))
        return float(self._lessons["turns"][:count].sum() / games)

    def _play(self, trace: float) -> tuple[int, int]:
        net, seas, count, games = as_net(self.weights), new_seas(count=2), 0, 0
        # A decision in open water takes much longer, so such boards come up less often.
        shares = (1 / (20 + self._charts["branching"])).tolist()
        while count < ROUND:
            [slot] = self._rng.choices(range(len(shares)), shares)
            seas[0] = random_start(self._rng, self._boards[slot], 0.75 if self._familiar else 0.35)
            seen, lessons = self._seen[count : count + LONGEST_GAME], self._lessons[count : count + LONGEST_GAME]
            lessons["chart"] = slot
            count += play_game(self._charts[slot], seas, net, self._desk, seen, lessons, trace, self._dice)
            games += 1
        return count, games

    def _study(self, count: int, rate: float) -> None:
        net, slope = as_net(self.weights), as_net(self._slope)
        for batch in self._order.permutation(count)[: count - count % BATCH].reshape(-1, BATCH):
            self._steps += 1
            study(self._charts, self._seen, self._lessons, batch, net, slope, self._desk)
            pace, memory = rate * min(1.0, self._steps / 300), min(0.999, 1 - 1 / self._steps)
            take_step(self.weights, self._slope, self._power, pace, memory)


def main(
    seed: Annotated[int, typer.Option(min=0)] = 1,
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder for the weights.")] = FOLDER,
    share: Annotated[float, typer.Option(min=0, max=100, help="The length of the training, as a multiple.")] = 1.0,
) -> None:
    """Train both networks of #meeresart from nothing."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise typer.BadParameter(str(error), param_hint="--out") from None
    for familiar, usual in (True, OPEN_SEA_ROUNDS), (False, ANY_SEA_ROUNDS):
        school, rounds = School(seed, familiar=familiar), max(1, round(share * usual))
        for done in range(rounds):
            turns = school.round(done, rounds)
            if done % 250 == 0:
                typer.echo(f"round {done + 1} of {rounds}: {turns:.1f} turns a game")
        # A running server may be reading the old file, so it is replaced at one stroke.
        draft = out / "draft.npy"
        np.save(draft, school.weights.astype(np.float16))
        typer.echo(f"wrote {draft.replace(weights_file(out, familiar=familiar))}")


if __name__ == "__main__":
    typer.run(main)
