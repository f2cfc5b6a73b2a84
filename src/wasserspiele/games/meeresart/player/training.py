"""Retrain the shipped networks: `python -m wasserspiele.games.meeresart.player.training --seed 1`.

`any-sea` learns on random boards. `open-sea` starts from it and goes on with the default board. Both see all options.
"""

from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer

from wasserspiele.games.meeresart.board import shipped
from wasserspiele.games.meeresart.kernel.chart import draw_chart
from wasserspiele.games.meeresart.kernel.convert import numbered
from wasserspiele.games.meeresart.kernel.layout import CHART, SEA, Sea, blank, new_sea
from wasserspiele.games.meeresart.options import DEFAULT_BOARD, FIGURES
from wasserspiele.games.meeresart.player.features import FIELD, ROLE_ROWS, WAITING_FIELD
from wasserspiele.games.meeresart.player.learning import LESSON, play_game, study, take_step
from wasserspiele.games.meeresart.player.network import FOLDER, Weights, as_net, new_weights, weights_file
from wasserspiele.games.meeresart.player.policy import DESK, new_seas
from wasserspiele.games.meeresart.player.seas import Waters, random_waters
from wasserspiele.search.rng import generator

ROUND = 12_000
"""Decisions played between two spells of study."""
LONGEST_GAME = 700
"""In decisions. The value of the last state stands in for the rest of a longer game."""
BATCH = 128
BOARDS = 48
"""How many random boards are in use at a time."""
FIRST_TRACE, LAST_TRACE = 0.75, 0.45
"""λ falls as the network's own values become worth trusting."""
RATE = 1e-3
ANY_SEA_ROUNDS, OPEN_SEA_ROUNDS = 2500, 14_000


def first_weights(seed: int) -> Weights:
    weights, noise = new_weights(), np.random.default_rng(seed)
    net = as_net(weights)
    for layer, spread in (("team", 0.05), ("rescuer", 0.08), ("mix", 0.06), ("out", 0.05)):
        net[layer] = noise.normal(0, spread, net[layer].shape)
    # The rows for single fields lie idle until the second stage, and must not disturb it when they wake.
    net["team"][4 * WAITING_FIELD :] = 0
    net["rescuer"][np.arange(len(net["rescuer"])) // 2 % ROLE_ROWS >= FIELD] = 0
    return weights


def random_start(rng: Random, waters: Waters, usual: float) -> Sea:
    """A game's start, which has the default options with the probability `usual`, and else a few variants."""
    varies = 0.0 if rng.random() < usual else 0.3
    players = rng.choice([1, 1, 1, 2, 2, 2, 3, 4, 4, 5])
    figures = rng.choice([1, 1, 2, 2, 3, 4, 5]) if rng.random() < 1.5 * varies else FIGURES[players]
    swimmers = rng.randint(1, len(waters.spots)) if rng.random() < varies / 2 else len(waters.spots)
    if players * figures + swimmers >= len(waters.links):
        return random_start(rng, waters, 0.0)
    return new_sea(
        waters.spots[:swimmers],
        players=players,
        figures=figures,
        launch=1 if players == 1 else rng.choice([1, 5, 6]) if rng.random() < varies else 4,
        one_die=rng.random() < varies,
        lifebuoy=rng.random() < varies,
        bad_total=rng.choice([7, 8]) if rng.random() < varies else 0,
    )


def some_waters(rng: Random) -> Waters:
    fields = round(min(250, max(6, rng.lognormvariate(3.7, 0.55))))
    return random_waters(rng, fields, min(fields // 2, rng.choice([3, 5, 6, 8, 10, 10, 12, rng.randint(1, 30)])))


def train(weights: Weights, home: Waters | None, rounds: int, seed: int) -> None:
    """Improve `weights` on one board or, without one, on ever new ones."""
    rng, dice, order = Random(seed), generator(seed), np.random.default_rng(seed)
    net, slope, power, desk = as_net(weights), new_weights(), new_weights(), blank(DESK)
    seas, seen, lessons = new_seas(count=2), np.zeros(ROUND + LONGEST_GAME, SEA), np.zeros(ROUND + LONGEST_GAME, LESSON)
    boards = [home] if home else [some_waters(rng) for _ in range(BOARDS)]
    charts = np.zeros(len(boards), CHART)
    for chart, board in zip(charts, boards, strict=True):
        draw_chart(chart, board.links, familiar=bool(home))
    steps, turns, games = 0, 0.0, 0
    for done in range(rounds):
        if not home:
            for slot in rng.sample(range(BOARDS), 3):
                boards[slot] = some_waters(rng)
                draw_chart(charts[slot], boards[slot].links, familiar=False)
        count, trace = 0, FIRST_TRACE + (LAST_TRACE - FIRST_TRACE) * done / rounds
        while count < ROUND:
            slot = rng.randrange(len(boards))
            seas[0] = random_start(rng, boards[slot], 0.7 if home else 0.35)
            room = slice(count, count + LONGEST_GAME)
            lessons["chart"][room] = slot
            count += play_game(charts[slot], seas, net, desk, seen[room], lessons[room], trace, dice)
            games += 1
        turns += lessons["cost"][:count].sum()
        for batch in order.permutation(count)[: count - count % BATCH].reshape(-1, BATCH):
            steps += 1
            study(charts, seen, lessons, batch, net, as_net(slope), desk)
            pace = RATE * min(1.0, steps / 300) * (1 - done / rounds) ** 2
            take_step(weights, slope, power, pace, min(0.999, 1 - 1 / steps))
        if (done + 1) % max(1, rounds // 20) == 0:
            typer.echo(f"round {done + 1} of {rounds}: {turns / games:.1f} turns a game")
            turns, games = 0.0, 0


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
    weights = first_weights(seed)
    for home, rounds in (None, ANY_SEA_ROUNDS), (Waters(*numbered(shipped(DEFAULT_BOARD))), OPEN_SEA_ROUNDS):
        train(weights, home, max(1, round(share * rounds)), seed)
        # A running server may be reading the old file, so it is replaced at one stroke.
        draft = out / "draft.npy"
        np.save(draft, weights.astype(np.float16))
        typer.echo(f"wrote {draft.replace(weights_file(out, familiar=bool(home)))}")


if __name__ == "__main__":
    typer.run(main)
