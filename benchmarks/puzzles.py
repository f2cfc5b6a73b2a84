"""The processor time for answering a first move, with all that is acted out: `python -m benchmarks.puzzles`."""

from random import Random
from statistics import median
from time import process_time

from tests.support.memory import MemoryHost
from wasserspiele.games import GAMES
from wasserspiele.locales import words
from wasserspiele.puzzles.collection import LEVELS, matching
from wasserspiele.puzzles.judging import Judge
from wasserspiele.puzzles.proof import follow

SAMPLE = 8

if __name__ == "__main__":
    host = MemoryHost()
    for game in (each for each in GAMES.values() if each.has("puzzles")):
        seconds = []
        for puzzle in Random(1).sample(matching(game, LEVELS[-1]), SAMPLE):
            judge = Judge(game, puzzle, words("en"))
            before = judge.opening()
            for action in follow(judge.start, before).actions():
                began = process_time()
                host.ask(
                    "", f"/ui/puzzles/{game.name}/{puzzle.id}/move", {"before": before, "action": action, "mistakes": 0}
                )
                seconds.append(process_time() - began)
        print(f"{game.title}: {len(seconds)} moves, median {median(seconds):.3f} s, longest {max(seconds):.3f} s")
