"""Uniformly random play.

A move is the one that a draw from `play.legal_actions` would give. But it is read straight from the chart, since
listing all the others would take a quarter of the time. Indices are unsigned, which spares the test for negative ones.
"""

import numpy as np

from wasserspiele.games.meeresart.kernel import layout, play
from wasserspiele.games.meeresart.kernel.chart import routes
from wasserspiele.games.meeresart.kernel.layout import BOAT, ORDINARY, Chart, Choices, Sea, Seas
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below


@jit
def play_randomly(chart: Chart, seas: Seas, choices: Choices, actions: int, rng: Rng) -> int:
    """Make so many actions on `seas[1]`, going back to `seas[0]` when a game is over. Return the games finished."""
    sea = seas[1]
    games = 0
    left = actions
    # The phases stand in the order of a turn, so that the processor foresees the branches.
    while left > 0:
        if sea.phase == layout.DECLARE:
            play.declare(sea, _any(choices, play.declarations(sea, choices), rng))
            left -= 1
        if sea.phase == layout.ROLL and left > 0:
            play.take_roll(sea, play.throw(sea, rng))
            left -= 1
        if sea.phase == layout.MOVE and left > 0:
            play.move_freely(chart, sea, _any_free_move(chart, sea, choices, rng))
            left -= 1
        while sea.phase != layout.DECLARE and left > 0:
            if sea.phase == layout.OWED:
                play.move_as_owed(sea, _any_owed_move(chart, sea, choices, rng))
            elif sea.phase == layout.ENCOUNTER:
                play.meet(chart, sea, play.throw(sea, rng))
            elif sea.phase == layout.OPENING:
                play.roll_to_begin(sea, play.throw(sea, rng))
            else:
                break
            left -= 1
        if sea.phase == layout.OVER:
            games += 1
            seas[1] = seas[0]
    return games


@inline
def _any(choices: Choices, count: int, rng: Rng) -> int:
    return int(choices.actions[below(rng, count)])


@inline
def _any_free_move(chart: Chart, sea: Sea, choices: Choices, rng: Rng) -> int:
    movers, kind, launchers = play.free_movers(sea)
    count = passes = int(movers == 0)
    last = 0
    while movers:
        rescuer = play.first_rescuer(sea, movers)
        count += _note_mover(chart, sea, choices, last, count, rescuer, kind, sea.at[np.uint64(rescuer)])
        movers &= movers - 1
        last += 1
    launches = _note_mover(chart, sea, choices, last, count, play.first_rescuer(sea, launchers), ORDINARY, BOAT)
    drawn = below(rng, count + launches * (launchers != 0))
    if drawn < passes:
        return layout.PASS
    # The processor could not foresee where a search stops. So this counts the movers before the drawn one.
    before = 0
    for later in range(1, layout.FIGURES + 1):
        before += (later <= last) & (choices.listed[later] <= drawn)
    slot = np.uint64(before)
    move = chart.arrivals[np.uint64(choices.charted[slot] + drawn - choices.listed[slot])]
    return layout.with_rescuer(move, choices.mover[slot])


@inline
def _note_mover(
    chart: Chart, sea: Sea, choices: Choices, slot: int, listed: int, rescuer: int, kind: int, start: int
) -> int:
    """Note where a rescuer's moves are, and count them."""
    first, count = routes(chart, kind, start, sea.total)
    choices.mover[np.uint64(slot)] = rescuer
    choices.listed[np.uint64(slot)] = listed
    choices.charted[np.uint64(slot)] = first
    return count


@inline
def _any_owed_move(chart: Chart, sea: Sea, choices: Choices, rng: Rng) -> int:
    debt = np.uint64(sea.debts - 1)
    if sea.route[debt] > layout.HOMEWARD:
        return _any(choices, play.owed_moves(chart, sea, choices, sea.debts - 1), rng)
    rescuer = sea.debtor[debt]
    first, count = routes(chart, sea.route[debt], sea.at[np.uint64(rescuer)], sea.steps[debt])
    return layout.with_rescuer(chart.arrivals[np.uint64(first + below(rng, count))], rescuer)
