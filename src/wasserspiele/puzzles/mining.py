"""Finding puzzles in games. A seed gives the same puzzles again, since only the rules and `easy` take part."""

import json
from bisect import bisect
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from math import log2
from random import Random
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.puzzles import Attempt
from wasserspiele.puzzles.collection import LEVELS, Puzzle
from wasserspiele.puzzles.proof import Prover, follow

PER_LEVEL = 48
HABIT_TRIES = 20
BITS_PER_LENGTH = 3
"""What each step or turn that the solver must look ahead adds to the difficulty."""
BITS_PER_SEAT = 0.5


@dataclass(frozen=True)
class Find:
    """A proved puzzle that may be chosen for the collection."""

    source: int
    """The number of the game that it is from."""
    start: Attempt[Any]
    line: list[str]
    difficulty: float
    habitual: bool
    """Whether `easy` finds the first move more than once in `HABIT_TRIES` tries."""


class _TooLarge(Exception):
    pass


class _Sifter(Prover):
    """A prover that asks the game's miner, and gives up when its allowance of nodes is spent."""

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game.easy)
        self._miner = game.puzzles.miner
        self.allowance = self._miner.most_nodes

    def _search(self, attempt: Attempt[Any]) -> bool:
        solvable, nodes = self._miner.sift(attempt, self.allowance)
        if solvable is None:
            raise _TooLarge
        self.allowance -= nodes
        return solvable


def search(game: Game[Any], seed: int, number: int) -> Iterator[Find]:
    """The puzzles in one game. Each game has a generator of its own, so it does not depend on those before it."""
    miner = game.puzzles.miner
    for start in miner.candidates(Random(f"{seed}/{number}"), lambda each: bool(miner.sift(each, miner.most_nodes)[0])):
        sifter = _Sifter(game)
        with suppress(_TooLarge):
            if not (first_move := sifter.only_first_move(start)):
                continue
            habitual = is_habit(game, start, first_move)
            # A habit is allowed only in the first level, which a long task cannot be in.
            if habitual and _least_difficulty(start) >= miner.level_bounds[0]:
                continue
            sifter.allowance = 100 * miner.most_nodes
            line = sifter.solution(start)
            yield Find(number, start, line, _difficulty(game, sifter, start, line), habitual)


def is_habit(game: Game[Any], start: Attempt[Any], first_move: Sequence[str]) -> bool:
    """Whether `easy` finds the move more than once in `HABIT_TRIES` tries."""
    choices = list(_choices(start, first_move))
    generators = map(Random, range(HABIT_TRIES))
    hits = (rng for rng in generators if all(game.easy(each.state, rng) == action for each, action in choices))
    return len(list(islice(hits, 2))) == 2


def fault_of(game: Game[Any], puzzle: Puzzle) -> str | None:
    """Prove a puzzle with the readable rules. The result says what is wrong with it, if anything."""
    start = puzzle.start(game)
    first_move = Prover(game.easy).only_first_move(start)
    if first_move is None:
        return "it has no right first move, or several"
    if first_move != puzzle.line[: len(first_move)] or not follow(start, puzzle.line).solved:
        return "its line does not solve it"
    if puzzle.level > 1 and is_habit(game, start, first_move):
        return "easy finds its first move"
    return None


def choose(game: Game[Any], finds: Iterable[Find]) -> list[Puzzle]:
    """Up to `PER_LEVEL` puzzles for each level, from the easiest to the hardest.

    No two are from one game or share a pattern. The next to be chosen is always of the theme that its level has least.
    """
    miner = game.puzzles.miner
    waiting: dict[tuple[int, str], list[tuple[Find, list[str]]]] = {}
    for find in finds:
        level = 1 + bisect(miner.level_bounds, find.difficulty)
        if (level == 1 or not find.habitual) and (themes := miner.themes(find.start, find.line)):
            waiting.setdefault((level, themes[0]), []).append((find, themes))

    chosen: list[tuple[float, Puzzle]] = []
    taken: set[Hashable] = set()
    for level in reversed(LEVELS):
        counts: Counter[str] = Counter()
        while counts.total() < PER_LEVEL and (left := [key[1] for key in waiting if key[0] == level and waiting[key]]):
            theme = min(left, key=counts.__getitem__)
            find, themes = waiting[level, theme].pop(0)
            patterns = {find.source, *miner.patterns(find.start, find.line)}
            if taken.isdisjoint(patterns):
                taken |= patterns
                counts[theme] += 1
                chosen.append((find.difficulty, _puzzle(find, level, themes)))
    return [puzzle for _, puzzle in sorted(chosen, key=lambda each: each[0])]


def _puzzle(find: Find, level: int, themes: list[str]) -> Puzzle:
    """The id follows from the position and the task, so stored progress never points at another puzzle."""
    position, task = find.start.state.position(), find.start.task
    name = sha256(json.dumps([position, task], sort_keys=True).encode()).hexdigest()[:6]
    return Puzzle(name, level, themes, position, task, find.line)


def _choices(attempt: Attempt[Any], line: Sequence[str]) -> Iterator[tuple[Attempt[Any], str]]:
    """Each moment of the line at which the solver chooses, with the action taken."""
    for action in line:
        if attempt.solver_acts and len(attempt.actions()) > 1:
            yield attempt, action
        attempt = attempt.after(action)


def _difficulty(game: Game[Any], prover: Prover, start: Attempt[Any], line: Sequence[str]) -> float:
    """How unlikely a player is to get through the line, in bits, plus amounts for its length and its seats.

    This player follows `easy` half of the time, and otherwise guesses.
    """
    bits = 0.0
    for attempt, _ in _choices(start, line):
        right = prover.right_actions(attempt)
        by_habit = sum(game.easy(attempt.state, Random(seed)) in right for seed in range(4)) / 4
        bits -= log2((by_habit + len(right) / len(attempt.actions())) / 2)
    return round(bits + _least_difficulty(start), 3)


def _least_difficulty(start: Attempt[Any]) -> float:
    return float(BITS_PER_LENGTH * start.length + BITS_PER_SEAT * start.state.players)
