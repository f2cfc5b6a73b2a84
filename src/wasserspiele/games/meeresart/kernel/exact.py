"""The exact expected turns of a single rescuer, by value iteration.

A table holds the turns left before a declaration. It has a row for each set of waiting swimmers and each number of
escorted ones, and a row has an entry for each place. The sets are numbered, smallest first. `toggled[n, field]` is the
number of set n with that field added or taken out. So a field is in the set if that number is lower than n.
"""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import BEGIN, BOAT, END, HOMEWARD, ORDINARY, Chart, Sea, field_of
from wasserspiele.games.meeresart.kernel.play import OBSTACLE_ALONE, ONE_DIE_BONUS
from wasserspiele.search.jit import inline, jit_allocating

Turns = NDArray[np.float64]
Numbers = NDArray[np.int64]

LONE = 0
TOLERANCE = 1e-9


@jit_allocating
def solve_rows(chart: Chart, options: Sea, table: Turns, toggled: Numbers, rows: Numbers) -> None:
    """Solve some rows together. Each is a set's number and the escorted swimmers. All that they lead to is solved."""
    onward = np.empty((chart.places, chart.places))
    change = np.inf
    while change > TOLERANCE:
        change = 0.0
        for index in range(len(rows)):
            waiting, escorts = rows[index, 0], rows[index, 1]
            # Nobody rests on a waiting swimmer's field, so its entry holds the value of picking that swimmer up.
            for field in range(1, chart.places):
                if toggled[waiting, field] < waiting:
                    more = min(escorts + 1, table.shape[1] - 1)
                    table[waiting, escorts, field] = table[toggled[waiting, field], more, field]
            if escorts == LONE:
                change = max(change, _sweep_lone(chart, options, table[waiting, LONE], toggled[waiting], waiting))
            else:
                table[waiting, escorts, BOAT] = table[waiting, LONE, BOAT]
                if not options.lifebuoy:
                    _step_onward(chart, table[waiting, escorts], toggled[waiting], waiting, onward)
                change = max(change, _sweep_escorting(chart, options, table, toggled, waiting, escorts, onward))


@inline
def _sweep_lone(chart: Chart, options: Sea, row: Turns, toggled: Numbers, waiting: int) -> float:
    change = 0.0
    if not waiting:
        row[BOAT] = 0.0
    for field in range(chart.places - 1, -1 if waiting else BOAT, -1):
        if toggled[field] > waiting:
            turns = 1.0
            for roll in range(1, 7):
                kind = HOMEWARD if options.bad_total and roll == OBSTACLE_ALONE and field != BOAT else ORDINARY
                best = _best_end(chart, row, kind, field, roll)
                turns += (min(best, row[BOAT]) if field == BOAT else best) / 6
            change = max(change, abs(turns - row[field]))
            row[field] = turns
    return change


@inline
def _sweep_escorting(
    chart: Chart, options: Sea, table: Turns, toggled: Numbers, waiting: int, escorts: int, onward: Turns
) -> float:
    row = table[waiting, escorts]
    change = 0.0
    for field in range(1, chart.places):
        if toggled[waiting, field] < waiting:
            continue
        turns = 1.0
        for total in range(1 + ONE_DIE_BONUS, 7 + ONE_DIE_BONUS) if options.one_die else range(2, 13):
            best = np.inf
            if total == options.bad_total:
                lone = table[_set_down(chart, toggled, waiting, escorts, field), LONE]
                best = _best_end(chart, lone, HOMEWARD, field, total)
            else:
                for entry in range(chart.span[ORDINARY, field, total, BEGIN], chart.span[ORDINARY, field, total, END]):
                    move = chart.arrivals[np.uint64(entry)]
                    end = field_of(move)
                    goes_on = toggled[waiting, end] < waiting and not options.lifebuoy
                    best = min(best, onward[end, layout.origin_of(move)] if goes_on else row[end])
            turns += best * (1 / 6 if options.one_die else (6 - abs(total - 7)) / 36)
        change = max(change, abs(turns - row[field]))
        row[field] = turns
    return change


@inline
def _best_end(chart: Chart, row: Turns, kind: int, start: int, steps: int) -> float:
    best = np.inf
    for entry in range(chart.span[kind, start, steps, BEGIN], chart.span[kind, start, steps, END]):
        best = min(best, row[field_of(chart.arrivals[np.uint64(entry)])])
    return best


@inline
def _set_down(chart: Chart, toggled: Numbers, waiting: int, escorts: int, field: int) -> int:
    """The set after a rescuer on this field has let go of its swimmers."""
    index = 0
    while escorts:
        larger = toggled[waiting, chart.nearby[field, index]]
        index += 1
        if larger > waiting:
            waiting = larger
            escorts -= 1
    return waiting


@inline
def _step_onward(chart: Chart, row: Turns, toggled: Numbers, waiting: int, onward: Turns) -> None:
    """Fill `onward` with the fewest turns that onward steps lead to, by a swimmer's field and the field of entry.

    The entries start at infinity, so that steps in a circle never pass for a way out.
    """
    for field in range(chart.places):
        for link in range(chart.degree[field] if toggled[field] < waiting else 0):
            onward[field, chart.links[field, link]] = np.inf
    improved = True
    while improved:
        improved = False
        for field in range(chart.places):
            for entry in range(chart.degree[field] if toggled[field] < waiting else 0):
                origin = chart.links[field, entry]
                for link in range(chart.degree[field]):
                    there = chart.links[field, link]
                    turns = onward[there, field] if toggled[there] < waiting else row[there]
                    if (link != entry or chart.degree[field] == 1) and turns < onward[field, origin]:
                        onward[field, origin] = turns
                        improved = True
