"""The exact expected turns of a single rescuer without obstacles, by value iteration.

A table holds the turns left before a declaration. It has an entry for each set of waiting swimmers and each field,
once for a lone rescuer and once for an escorting one. The set can only shrink, so the sets are solved smallest first.
"""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.layout import BEGIN, BOAT, END, ORDINARY, Chart, field_of, origin_of
from wasserspiele.games.meeresart.kernel.play import ONE_DIE_BONUS
from wasserspiele.search.jit import inline, jit_allocating

Turns = NDArray[np.float64]
Numbers = NDArray[np.int64]

LONE, ESCORTING = 0, 1
TOLERANCE = 1e-9
# What a field holds, unless it is a swimmer's number.
EMPTY, SWIMMER_TO_TAKE = -1, -2


@jit_allocating
def solve_set(chart: Chart, table: Turns, fields: Numbers, waiting: int, one_die: bool, lifebuoy: bool) -> None:
    """Fill `table[waiting]`, where bit n stands for a swimmer on `fields[n]`. Its subsets must be solved."""
    lone, escorting = table[waiting, LONE], table[waiting, ESCORTING]
    swimmer = np.empty(chart.places, np.int64)
    onward = np.empty((len(fields), chart.places))
    smaller = waiting & (waiting - 1)
    for field in range(chart.places):
        swimmer[field] = EMPTY
        lone[field] = table[smaller, LONE, field]
    # Nobody stands on a waiting swimmer's field, so its entry holds the value of picking that swimmer up.
    for index in range(len(fields)):
        if waiting >> index & 1:
            swimmer[fields[index]] = index
            lone[fields[index]] = table[waiting ^ 1 << index, ESCORTING, fields[index]]
    while _sweep_lone(chart, lone, swimmer, waiting) > TOLERANCE:
        pass
    for field in range(chart.places):
        guess = lone[BOAT] + chart.depth[field] / 6
        escorting[field] = lone[field] if swimmer[field] >= 0 else guess
        if lifebuoy and swimmer[field] >= 0:
            swimmer[field] = SWIMMER_TO_TAKE
    while True:
        _step_onward(chart, escorting, swimmer, onward)
        if _sweep_escorting(chart, escorting, swimmer, onward, one_die) <= TOLERANCE:
            return


@inline
def _sweep_lone(chart: Chart, lone: Turns, swimmer: Numbers, waiting: int) -> float:
    change = 0.0
    for field in range(chart.places - 1, -1 if waiting else BOAT, -1):
        if swimmer[field] == EMPTY:
            turns = 1.0
            for roll in range(1, 7):
                best = lone[BOAT] if field == BOAT else np.inf
                for entry in range(chart.span[ORDINARY, field, roll, BEGIN], chart.span[ORDINARY, field, roll, END]):
                    best = min(best, lone[field_of(chart.arrivals[np.uint64(entry)])])
                turns += best / 6
            change = max(change, abs(turns - lone[field]))
            lone[field] = turns
    return change


@inline
def _sweep_escorting(chart: Chart, escorting: Turns, swimmer: Numbers, onward: Turns, one_die: bool) -> float:
    change = 0.0
    for field in range(1, chart.places):
        if swimmer[field] == EMPTY:
            turns = 1.0
            for total in range(1 + ONE_DIE_BONUS, 7 + ONE_DIE_BONUS) if one_die else range(2, 13):
                best = np.inf
                for entry in range(chart.span[ORDINARY, field, total, BEGIN], chart.span[ORDINARY, field, total, END]):
                    move = chart.arrivals[np.uint64(entry)]
                    best = min(best, _landing(escorting, swimmer, onward, field_of(move), origin_of(move)))
                turns += best * (1 / 6 if one_die else (6 - abs(total - 7)) / 36)
            change = max(change, abs(turns - escorting[field]))
            escorting[field] = turns
    return change


@inline
def _landing(escorting: Turns, swimmer: Numbers, onward: Turns, field: int, origin: int) -> float:
    return float(onward[swimmer[field], origin] if swimmer[field] >= 0 else escorting[field])


@inline
def _step_onward(chart: Chart, escorting: Turns, swimmer: Numbers, onward: Turns) -> None:
    """Fill `onward` with the fewest turns that onward steps lead to, by swimmer and by the field of entry.

    The entries start at infinity, so that steps in a circle never pass for a way out.
    """
    for field in range(chart.places):
        if swimmer[field] >= 0:
            for link in range(chart.degree[field]):
                onward[swimmer[field], chart.links[field, link]] = np.inf
    improved = True
    while improved:
        improved = False
        for field in range(chart.places):
            for entry in range(chart.degree[field] if swimmer[field] >= 0 else 0):
                origin = chart.links[field, entry]
                for link in range(chart.degree[field]):
                    turns = _landing(escorting, swimmer, onward, chart.links[field, link], field)
                    if (link != entry or chart.degree[field] == 1) and turns < onward[swimmer[field], origin]:
                        onward[swimmer[field], origin] = turns
                        improved = True
