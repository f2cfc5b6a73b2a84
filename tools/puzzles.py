"""Mine a game's puzzles anew, or prove those that it ships: `python -m tools.puzzles mine|prove [GAME]`."""

import argparse
from collections import Counter
from collections.abc import Iterable
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.games import GAMES
from wasserspiele.puzzles.collection import Puzzle, file_text, puzzles_of
from wasserspiele.puzzles.mining import choose, fault_of, search

SEED = 1


def prove(game: Game[Any], puzzles: Iterable[Puzzle]) -> None:
    """Ends the program with an error if a puzzle has a fault."""
    levels: Counter[int] = Counter()
    for puzzle in puzzles:
        if fault := fault_of(game, puzzle):
            raise SystemExit(f"{game.name}, puzzle {puzzle.id}: {fault}")
        levels[puzzle.level] += 1
    print(f"{game.name}: proved {levels.total()} puzzles, by level {dict(levels)}")


def mine(game: Game[Any], seed: int) -> None:
    finds = (find for number in range(game.puzzles.miner.games) for find in search(game, seed, number))
    puzzles = choose(game, finds)
    prove(game, puzzles)
    game.puzzles.file.write_bytes(file_text(puzzles).encode())
    print(f"Wrote {game.puzzles.file}")


if __name__ == "__main__":
    names = [name for name, game in GAMES.items() if game.has("puzzles")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["mine", "prove"])
    parser.add_argument("game", nargs="?", choices=names, help="all, if left out")
    parser.add_argument("--seed", type=int, default=SEED, help="for mining; the default gives the shipped puzzles")
    arguments = parser.parse_args()
    for name in [arguments.game] if arguments.game else names:
        if arguments.job == "mine":
            mine(GAMES[name], arguments.seed)
        else:
            prove(GAMES[name], puzzles_of(GAMES[name]).values())
