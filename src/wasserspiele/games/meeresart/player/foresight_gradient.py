"""The gradient through the layers of `foresight`. Each function here undoes the one of the like name there.

`slopes` has the layout of `memory`. Each of its rows gets the slope of the error along that row of `memory`.
"""

from typing import Any

import numpy as np

from wasserspiele.games.meeresart.kernel.chart import routes
from wasserspiele.games.meeresart.kernel.layout import ORDINARY, Sea, field_of
from wasserspiele.games.meeresart.player import foresight, totals
from wasserspiele.games.meeresart.player.features import FAMILIAR_PLACES, MEETING, NEXT_SEATS, Features
from wasserspiele.games.meeresart.player.foresight import (
    FROM_UNITS,
    HOPS,
    STATE,
    TEAM_STATE,
    UNITS,
    Memory,
    Weights,
    best_row,
    odds_of,
    offer_row,
    state_row,
)
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.layers import backward, before_rectifier, pair, store_pair
from wasserspiele.games.meeresart.player.totals import OWED, TOTALS
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import Lanes, Matrix, add_to_row, broadcast, load, store, where_above

THRIFT = 3e-5
"""A slope that pulls every unit toward 0. The fewer units are live, the faster the network is."""


@jit
def look_back(
    guide: Guide, sea: Sea, features: Features, weights: Weights, gradient: Weights, memory: Memory, slopes: Memory
) -> None:
    """From the slopes of the last hop's units and of `team_after`, find those of the first hop's and of `team`."""
    a, b = before_rectifier(memory.team_after, slopes.team_after, 0)
    _begin_with(slopes.team, 0, a, b, TEAM_STATE)
    backward(a, b, weights.team_update, gradient.team_update, 0, memory.team, slopes.team, 0, TEAM_STATE)
    for hop in range(HOPS):
        for row in range(best_row(hop, 0, 0), best_row(hop, features.rescuers, 0)):
            store(slopes.best, row, broadcast(0))
    _let_seats_choose(guide, features, weights, gradient, memory, slopes)
    for hop in range(HOPS - 1, -1, -1):
        for row in range(offer_row(hop, 0), offer_row(hop + 1, 0)):
            store(slopes.offers, row, broadcast(0))
        for index in range(features.rescuers):
            row, first = state_row(hop, index), foresight.update_row(features, hop, index)
            for part in range(UNITS):
                add_to_row(slopes.states, state_row(hop + 1, index) + part, broadcast(THRIFT), 1.0)
            a, b = before_rectifier(memory.states, slopes.states, state_row(hop + 1, index))
            _begin_with(slopes.states, row, a, b, STATE)
            backward(a, b, weights.update, gradient.update, first, memory.states, slopes.states, row, STATE)
            _take_offers(guide, features, memory, slopes, hop, index)
        _make_offers(sea, features, weights, gradient, memory, slopes, hop)


@inline
def _begin_with(slopes: Matrix, row: int, a: Lanes, b: Lanes, rows: int) -> None:
    """An update is added to the units, so these begin with its slopes. The sights begin with none."""
    store_pair(slopes, row, a, b)
    for sight in range(row + UNITS, row + rows):
        store(slopes, sight, broadcast(0))


@inline
def _make_offers(
    sea: Sea, features: Features, weights: Weights, gradient: Weights, memory: Memory, slopes: Memory, hop: int
) -> None:
    for field in range(FAMILIAR_PLACES):
        row, own = offer_row(hop, field), foresight.field_offer_row(sea, hop, field)
        add_to_row(gradient.field_offer, own, load(slopes.offers, row), 1.0)
        add_to_row(gradient.field_offer, own + 1, load(slopes.offers, row + 1), 1.0)
    for index in range(features.rescuers):
        if features.role[index] < MEETING:
            a, b = pair(slopes.offers, offer_row(hop, features.place[index]))
            first, row = (2 * hop + features.role[index]) * FROM_UNITS, state_row(hop, index)
            backward(
                a, b, weights.rescuer_offer, gradient.rescuer_offer, first, memory.states, slopes.states, row, UNITS
            )


@inline
def _take_offers(guide: Guide, features: Features, memory: Memory, slopes: Memory, hop: int, index: int) -> None:
    first_offer = offer_row(hop, 0) + (features.role[index] & 1)
    one, two = pair(slopes.states, state_row(hop, index) + UNITS)
    for steps in range(TOTALS):
        odds_one, odds_two = odds_of(guide, memory, index, steps)
        if odds_one + odds_two == 0:
            continue
        row = best_row(hop, index, steps)
        best = load(memory.best, row)
        slope = load(slopes.best, row) + one * broadcast(odds_one) + two * broadcast(odds_two)
        if steps == OWED:
            _best_offer(memory, slopes, best, slope, first_offer, memory.owed[index], 0, memory.owed_count[index])
        else:
            first, count = routes(guide.chart, ORDINARY, features.place[index], steps)
            _best_offer(memory, slopes, best, slope, first_offer, guide.chart.arrivals, first, count)


@inline
def _best_offer(
    memory: Memory, slopes: Memory, best: Lanes, slope: Lanes, first_offer: int, moves: Any, first: int, count: int
) -> None:
    for entry in range(first, first + count):
        row = first_offer + 2 * field_of(moves[np.uint64(entry)])
        taken, slope = _if_best(load(memory.offers, row), best, slope)
        add_to_row(slopes.offers, row, taken, 1.0)


@inline
def _if_best(candidate: Lanes, best: Lanes, slope: Lanes) -> tuple[Lanes, Lanes]:
    """The slope in the lanes where the candidate is the best, and what is left of it for the later candidates."""
    left = where_above(best, candidate, slope)
    return slope + left * broadcast(-1), left


@inline
def _let_seats_choose(
    guide: Guide, features: Features, weights: Weights, gradient: Weights, memory: Memory, slopes: Memory
) -> None:
    for sight in range(2 * NEXT_SEATS):
        for steps in range(TOTALS):
            odds = broadcast(guide.odds[totals.ALONE + sight % 2, steps])
            store(slopes.seat_best, sight * TOTALS + steps, load(slopes.team, UNITS + sight) * odds)
    for index in range(features.rescuers):
        if not foresight.moves_soon(features, index):
            continue
        escorting = features.role[index] & 1
        scale = shift = broadcast(0)
        for steps in range(TOTALS):
            if odds_of(guide, memory, index, steps)[1]:
                row, own = (2 * features.wait[index] + escorting) * TOTALS + steps, best_row(HOPS - 1, index, steps)
                worth = foresight.worth_of_moving(memory, index, steps)
                taken, left = _if_best(worth, load(memory.seat_best, row), load(slopes.seat_best, row))
                store(slopes.seat_best, row, left)
                store(slopes.best, own, taken * load(memory.leaving, 2 * index))
                scale += taken * load(memory.best, own)
                shift += taken
        first, row = escorting * FROM_UNITS, state_row(HOPS, index)
        backward(scale, shift, weights.leaving, gradient.leaving, first, memory.states, slopes.states, row, UNITS)
