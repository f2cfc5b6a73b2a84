"""Train the networks from nothing: `python -m wasserspiele.games.entengruetze.player.training`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from wasserspiele.games.entengruetze.kernel.codec import pond_of
from wasserspiele.games.entengruetze.kernel.layout import DRIVEN_EATS, GOAL, MARKER_SLIPS, SIZE
from wasserspiele.games.entengruetze.player.features import FEATURE_ROWS
from wasserspiele.games.entengruetze.player.glance import empty_desk
from wasserspiele.games.entengruetze.player.learning import LONGEST, Ponds, learn, self_play
from wasserspiele.games.entengruetze.player.network import ROWS, network
from wasserspiele.games.entengruetze.player.storage import FOLDER, SETS, save
from wasserspiele.games.entengruetze.rules.options import GOALS
from wasserspiele.games.entengruetze.rules.position import from_position
from wasserspiele.search.lanes import WIDTH, Matrix, matrix
from wasserspiele.search.rng import generator

GAMES = {"duel": 500_000, "crowd": 100_000}
BATCH = 100
"""So many games are played, and their ponds then learned in random order."""
DECAY = 0.75
"""λ."""
FIRST_RATE, LAST_RATE = 0.025, 0.001


def train(name: str, games: int, seed: int) -> Matrix:
    random, rng = np.random.default_rng(seed), generator(seed)
    weights = matrix(ROWS)
    weights[:FEATURE_ROWS] = random.normal(0.01, 0.05, (FEATURE_ROWS, WIDTH))
    weights[FEATURE_ROWS:] = random.normal(0, 0.12, (ROWS - FEATURE_ROWS, WIDTH))
    net, desk = network(weights), empty_desk()
    ponds, targets = np.zeros((BATCH * LONGEST, SIZE), np.uint16), np.zeros((BATCH * LONGEST, 4))
    batches = -(-games // BATCH)
    for batch in range(batches):
        starts = _starts(random, int(random.choice(SETS[name])))
        count = self_play(net, desk, starts, DECAY, rng, ponds, targets)
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (batch / batches)
        error = learn(net, ponds, targets, random.permutation(count), rate, np.zeros(4))
        if batch % 500 == 0:
            print(f"{name}: {batch * BATCH} games, {count / BATCH:.0f} ponds each, error {error:.4f}", flush=True)
    return weights


def _starts(random: np.random.Generator, players: int) -> Ponds:
    """Starts under all options, with the usual ones most often."""
    start = pond_of(from_position({"game": "entengruetze", "options": {"players": players}}))
    starts = np.tile(start, (BATCH, 1))
    goals = np.where(random.random(BATCH) < 0.9, random.integers(25, 76, BATCH), random.choice(GOALS, BATCH))
    head_starts = random.uniform(0.4, 1, (BATCH, players)) ** (random.random((BATCH, 1)) < 0.2)
    starts[:, GOAL : GOAL + players] = np.maximum(goals[:, None] * head_starts, GOALS[0])
    starts[:, MARKER_SLIPS] = random.random(BATCH) < 0.08
    starts[:, DRIVEN_EATS] = random.random(BATCH) > 0.12
    return starts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=FOLDER, help="default: the package's own weights")
    arguments = parser.parse_args()
    if arguments.seed < 0:
        parser.error("--seed must not be negative")
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"--out: {error}")
    with ProcessPoolExecutor(len(SETS)) as pool:
        runs = {name: pool.submit(train, name, GAMES[name], arguments.seed) for name in SETS}
        for name, run in runs.items():
            save(run.result(), arguments.out, name)


if __name__ == "__main__":
    main()
