"""The exact expected turns left for one player with one rescuer."""

from functools import lru_cache
from math import inf

import numpy as np

from wasserspiele.core.errors import InvalidInput
from wasserspiele.games.meeresart.kernel.convert import chart_of
from wasserspiele.games.meeresart.kernel.exact import ESCORTING, LONE, Turns, solve_set
from wasserspiele.games.meeresart.rules.board import Board
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import Phrase

MOST_SPOTS = 12


def solve(state: SeaState) -> float:
    options = state.options
    _check(options)
    # Positions of one game share a table, unless a swimmer waits where none began.
    spots = options.board.spots[: options.swimmers]
    fields = spots if set(state.waiting) <= set(spots) else state.waiting
    return _turns(state, fields, _table(options.board, fields, options.one_die, options.lifebuoy))


def _check(options: Options) -> None:
    for key, count in ("players", options.players), ("figures", options.figures):
        if count != 1:
            cause = Phrase("must be 1 for an exact solution, not {value}", value=count)
            raise InvalidInput(f"options.{key}", cause)
    if options.bad_total:
        cause = Phrase("must be 'off' for an exact solution, not {value}", value=repr(options.obstacles))
        raise InvalidInput("options.obstacles", cause)
    if len(options.board.spots) > MOST_SPOTS:
        cause = Phrase(
            "has {spots} spots, but an exact solution allows at most {most}",
            spots=len(options.board.spots),
            most=MOST_SPOTS,
        )
        raise InvalidInput("options.board", cause)


@lru_cache(maxsize=4)
def _table(board: Board, fields: tuple[str, ...], one_die: bool, lifebuoy: bool) -> Turns:
    chart = chart_of(board)
    numbers = np.array([board.order[field] for field in fields], np.int64)
    table = np.zeros((2 ** len(fields), 2, len(board.order)))
    for waiting in range(len(table)):
        solve_set(chart, table, numbers, waiting, one_die, lifebuoy)
    return table


def _turns(state: SeaState, fields: tuple[str, ...], table: Turns) -> float:
    """The table holds the states between turns. From any other, the readable rules lead there."""
    if state.dice:
        return sum(chance * _turns(state.apply(roll), fields, table) for roll, chance in state.chances().items())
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
            waiting = sum(1 << fields.index(field) for field in each.waiting)
            best = min(best, table[waiting, ESCORTING if rescuer.escorts else LONE, each.board.order[rescuer.at]])
    return float(best)
