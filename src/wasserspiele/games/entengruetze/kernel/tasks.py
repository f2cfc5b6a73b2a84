"""The tasks of puzzles on the kernel, for the miner to sift positions with. `teach/tasks.py` says what they mean."""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel import layout, play
from wasserspiele.games.entengruetze.kernel.layout import NONE, Numbers, Pond, at, seat_of
from wasserspiele.search.jit import inline, jit

WIN, MEAL, SPOIL = range(3)
FAILED, SOLVED, OPEN = range(3)
DEEPEST = 64
"""More than the longest line of a puzzle."""
# A row of `path` tells, for one pond on the way: its actions, those tried, the steps made, and what its actor wants.
_COUNT, _TRIED, _MADE, _WANTED = range(4)


def search(pond: Pond, kind: int, solver: int, steps: int, worth: int, limit: int) -> tuple[int, int]:
    """The outcome of a task with so many steps left, and the nodes that it took. It is `OPEN` beyond the limit."""
    ponds = np.empty((DEEPEST, layout.SIZE), np.uint16)
    ponds[0] = pond
    actions = np.empty((DEEPEST, layout.MOST_ACTIONS + 1), np.int64)
    return _search(ponds, actions, np.empty((DEEPEST, 4), np.int64), kind, solver, steps, worth, limit)


@jit
def _search(
    ponds: NDArray[np.uint16],
    actions: Numbers,
    path: Numbers,
    kind: int,
    solver: int,
    steps: int,
    worth: int,
    limit: int,
) -> tuple[int, int]:
    depth = 0
    nodes = 0
    _enter(ponds[0], actions[0], path[0], solver, 0)
    while nodes < limit:
        here = path[depth]
        if here[_TRIED] == here[_COUNT]:
            outcome = 1 - here[_WANTED]
            depth -= 1
        else:
            before, after = ponds[depth], ponds[depth + 1]
            layout.copy(before, after)
            play.apply(after, actions[depth, here[_TRIED]])
            here[_TRIED] += 1
            nodes += 1
            made = here[_MADE] + (here[_WANTED] == SOLVED and at(before, layout.WEAKER) == NONE)
            outcome = _outcome(before, after, kind, solver, made == steps, worth)
            if outcome == OPEN:
                depth += 1
                _enter(after, actions[depth], path[depth], solver, made)
        while depth >= 0 and outcome == path[depth, _WANTED]:
            depth -= 1
        if depth < 0:
            return outcome, nodes
    return OPEN, nodes


@inline
def _enter(pond: Pond, actions: Numbers, row: Numbers, solver: int, made: int) -> None:
    row[_COUNT] = play.legal_actions(pond, actions)
    row[_TRIED] = 0
    row[_MADE] = made
    row[_WANTED] = SOLVED if play.actor(pond) == solver else FAILED


@inline
def _outcome(before: Pond, after: Pond, kind: int, solver: int, all_made: bool, worth: int) -> int:
    for colour in range(layout.COLOURS):
        field = at(before, layout.FOOD + colour)
        if kind != WIN and field != NONE and at(after, layout.FOOD + colour) == NONE:
            eater = at(after, layout.OCCUPANT + field)
            counts = (seat_of(eater) == solver) == (kind == MEAL)
            if counts and 2 * at(after, layout.DISC + eater) - layout.DISC_TOTAL >= worth:
                return SOLVED if kind == MEAL else FAILED
    if at(after, layout.WINNER) != NONE:
        return SOLVED if kind != MEAL and at(after, layout.WINNER) == solver else FAILED
    if not all_made or at(after, layout.WEAKER) != NONE:
        return OPEN
    if kind != SPOIL:
        return FAILED
    return SOLVED if at(after, layout.TURN) == solver else OPEN
