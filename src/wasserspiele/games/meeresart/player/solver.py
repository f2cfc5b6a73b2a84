"""The exact expected turns left for one player with one rescuer.

Without obstacles, swimmers only ever wait on their spots. With them, a swimmer can be dropped on any field, and be left
there while the next is fetched. So there are far more states, and only games with a few people can be solved.
"""

from functools import lru_cache
from itertools import combinations
from math import comb, inf
from typing import NamedTuple

import numpy as np

from wasserspiele.core.errors import InvalidInput
from wasserspiele.games.meeresart.kernel.convert import chart_of, sea_with
from wasserspiele.games.meeresart.kernel.exact import LONE, Numbers, Turns, solve_rows
from wasserspiele.games.meeresart.kernel.layout import BOAT
from wasserspiele.games.meeresart.rules.board import Board
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import Phrase

MOST_SPOTS = 12
MOST_STATES = 1_000_000
"""With obstacles, the most placings of the swimmers and the rescuer."""


class _Solution(NamedTuple):
    numbers: dict[frozenset[str], int]
    """Each set of waiting swimmers, with its number in the table."""
    table: Turns


def solve(state: SeaState) -> float:
    options = state.options
    for key, count in ("players", options.players), ("figures", options.figures):
        if count != 1:
            cause = Phrase("must be 1 for an exact solution, not {value}", value=count)
            raise InvalidInput(f"options.{key}", cause)
    fields, people = _anywhere(state) if options.bad_total else _on_spots(state)
    return _turns(state, _solution(options, fields, people))


def _on_spots(state: SeaState) -> tuple[tuple[str, ...], int]:
    """The fields on which swimmers may wait from here on, and the most that wait at once."""
    if len(state.board.spots) > MOST_SPOTS:
        cause = Phrase(
            "has {spots} spots, but an exact solution allows at most {most}",
            spots=len(state.board.spots),
            most=MOST_SPOTS,
        )
        raise InvalidInput("options.board", cause)
    # Positions of one game share a table, unless a swimmer waits where none began.
    spots = state.board.spots[: state.options.swimmers]
    fields = spots if set(state.waiting) <= set(spots) else state.waiting
    return fields, len(fields)


def _anywhere(state: SeaState) -> tuple[tuple[str, ...], int]:
    """The same with obstacles. A game that is too large can still be solved once enough people are saved."""
    fields = tuple(each.id for each in state.board.fields)
    most = states = 0
    while (
        most < state.options.swimmers and (states := states + comb(len(fields), most + 1) * len(fields)) < MOST_STATES
    ):
        most += 1
    people = state.options.swimmers - state.saved
    if people > most:
        cause = Phrase(
            "with obstacles, an exact solution on this board allows at most {most} people in the water, not {value}",
            most=most,
            value=people,
        )
        raise InvalidInput("options.obstacles", cause)
    return fields, most if most == state.options.swimmers else people


@lru_cache(maxsize=4)
def _solution(options: Options, fields: tuple[str, ...], people: int) -> _Solution:
    board = options.board
    by_size = [[frozenset(each) for each in combinations(fields, size)] for size in range(people + 1)]
    numbers = {waiting: number for number, waiting in enumerate(each for sets in by_size for each in sets)}
    toggled = _toggled(board, numbers)
    # How many swimmers a rescuer escorts matters only if it can drop them.
    most_escorts = max(1, people) if options.bad_total and options.lifebuoy else 1
    table = np.zeros((len(numbers), 1 + most_escorts, len(board.order)))
    if options.bad_total:
        # Dropping and picking up lead in circles. So all rows with as many people in the water are solved together.
        groups = [
            [
                (numbers[each], escorts)
                for escorts in range(min(most_escorts, n), -1, -1)
                for each in by_size[n - escorts]
            ]
            for n in range(people + 1)
        ]
    else:
        groups = [[(number, escorts)] for number in range(len(numbers)) for escorts in range(2)]
    sea = sea_with(options)
    guess = 0.0
    for rows in (np.array(group, np.int64) for group in groups):
        table[rows[:, 0], rows[:, 1]] = guess
        solve_rows(chart_of(board), sea, table, toggled, rows)
        guess = table[rows[-1, 0], LONE, BOAT]
    return _Solution(numbers, table)


def _toggled(board: Board, numbers: dict[frozenset[str], int]) -> Numbers:
    toggled = np.full((len(numbers), len(board.order)), len(numbers), np.int64)
    for waiting, number in numbers.items():
        for field in waiting:
            smaller = numbers[waiting - {field}]
            toggled[number, board.order[field]] = smaller
            toggled[smaller, board.order[field]] = number
    return toggled


def _turns(state: SeaState, solution: _Solution) -> float:
    """The table holds the states between turns. From any other, the readable rules lead there."""
    if state.dice:
        return sum(chance * _turns(state.apply(roll), solution) for roll, chance in state.chances().items())
    best = inf
    seen = {state}
    queue = [state]
    for each in queue:
        if each.owed or each.declared:
            following = {each.apply(action) for action in each.legal_actions()} - seen
            seen |= following
            queue += following
        else:
            [rescuer] = each.rescuers
            rows = solution.table[solution.numbers[frozenset(each.waiting)]]
            best = min(best, rows[min(rescuer.escorts, len(rows) - 1), each.board.order[rescuer.at]])
    return float(best)
