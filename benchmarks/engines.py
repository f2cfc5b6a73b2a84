"""This checkout's kernels and searches beside those of a commit: `python -m benchmarks.engines [COMMIT]`.

Each side runs in a process of its own. They take turns on the same tasks, so that a busy computer slows both alike.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

import wasserspiele as ws
from benchmarks.intervals import mean
from benchmarks.released import CHECKOUT, RELEASE, answering, unpacked

GAMES = ("entengruetze", "meeresart")
ACTIONS = 10**7
NODES = 100_000


def playouts(game: str, seed: int) -> float:
    """Random actions per second, rolls included."""
    start = ws.new_game(game)
    began = process_time()
    return ws.playouts(start, ACTIONS, seed=seed).actions / (process_time() - began)


def search(game: str, seed: int) -> float:
    """Nodes per second in a position from a game of `easy`. A hint is timed, since `strong` may stop early."""
    state = ws.new_game(game)
    rng = Random(seed)
    easy = ws.bot("easy", seed=seed)
    made = 0
    while made < 20 or state.actor == ws.CHANCE:
        state = state.apply(rng.choice(state.legal_actions()) if state.actor == ws.CHANCE else easy.choose(state))
        made += 1
    # A hint with one node measures the time for wording the reasons, which is no part of the search.
    began = process_time()
    ws.advise(state, nodes=1)
    between = process_time()
    ws.advise(state, nodes=NODES)
    return NODES / (process_time() - between - (between - began))


TASKS = {"playout actions": playouts, "search nodes": search}


def answer_tasks() -> None:
    for line in sys.stdin:
        task, game, seed = json.loads(line)
        TASKS[task](game, seed)  # The first run compiles, and fills the caches.
        print(TASKS[task](game, seed), flush=True)


@contextmanager
def measurer(root: Path) -> Iterator[Callable[[str, str, int], float]]:
    """A function that runs a task with the source under `root`, and returns its rate."""
    with answering(root, "-c", "from benchmarks.engines import answer_tasks; answer_tasks()") as ask:
        yield lambda task, game, seed: float(ask(json.dumps([task, game, seed])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE, help=f"default: {RELEASE}")
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    if arguments.rounds < 5:
        parser.error("--rounds must be at least 5")
    with unpacked(arguments.commit) as root, measurer(CHECKOUT) as ours, measurer(root) as theirs:
        for game in GAMES:
            for task in TASKS:
                pairs = [(ours(task, game, seed), theirs(task, game, seed)) for seed in range(arguments.rounds)]
                here, there = (fmean(rates) / 1e6 for rates in zip(*pairs, strict=True))
                print(
                    f"{game}, million {task} a second: {here:.2f} here, {there:.2f} at {arguments.commit}, "
                    f"ratio {mean([a / b for a, b in pairs]):.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
