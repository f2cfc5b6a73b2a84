"""TD(λ) by self-play."""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel.layout import (
    NONE,
    PLAYERS,
    SIZE,
    WEAKER,
    WINNER,
    Numbers,
    at,
    copy,
)
from wasserspiele.games.entengruetze.kernel.play import missing_food, move, moves
from wasserspiele.games.entengruetze.kernel.playouts import place_food
from wasserspiele.games.entengruetze.player.features import PER_ANIMAL, PER_SEAT, SEATS
from wasserspiele.games.entengruetze.player.glance import Desk, best_move, copy_chances
from wasserspiele.games.entengruetze.player.network import (
    FROM_LEAD,
    FROM_MAX,
    FROM_RIVALS,
    FROM_SUM,
    HIDDEN,
    MAX,
    OUTPUT,
    RIVALS,
    SPARE,
    SUM,
    Chances,
    Network,
    evaluate,
    lead,
)
from wasserspiele.search.jit import inline, lean, njit
from wasserspiele.search.lanes import WIDTH, Lanes, Matrix, load, plus, spread, store, times, total, where_above
from wasserspiele.search.rng import Rng, below, uniform

Ponds = NDArray[np.uint16]

LONGEST = 400
"""The ponds kept of one game. A longer game is cut off, and the network's own estimate stands in for its result."""
EXPLORATION = 0.04
DENSE_RATE = 0.25
"""Weights that every pond touches learn this much more slowly than the features' rows."""


@njit
def self_play(net: Network, desk: Desk, starts: Ponds, decay: float, rng: Rng, ponds: Ponds, targets: Chances) -> int:
    """Play a game from each start, and write its ponds with their λ-returns. Return how many were written."""
    pond, outcome = np.empty(SIZE, np.uint16), np.zeros(4)
    best, strayed = np.zeros((LONGEST, 4)), np.zeros(LONGEST, np.bool_)
    written = 0
    for game in range(len(starts)):
        copy(starts[game], pond)
        length = 0
        while at(pond, WINNER) == NONE and length < LONGEST:
            copy(pond, ponds[written + length])
            strayed[length] = False
            if missing_food(pond) != NONE:
                place_food(pond, rng)
                evaluate(net, pond, best[length])
            else:
                action = best_move(net, desk, pond)
                copy_chances(desk.best, best[length])
                if uniform(rng) < EXPLORATION:
                    strayed[length] = True
                    action = desk.actions[below(rng, moves(pond, desk.actions))]
                move(pond, action)
                if at(pond, WEAKER) != NONE:
                    move(pond, best_move(net, desk, pond))
            length += 1

        # What follows a random move says nothing about the pond before it, so the trace is cut there.
        for index in range(length - 1, -1, -1):
            trace = 0.0 if strayed[index] or index == length - 1 else decay
            for seat in range(4):
                outcome[seat] = trace * outcome[seat] + (1 - trace) * best[index, seat]
            copy_chances(outcome, targets[written + index])
        written += length
    return written


@lean
def learn(net: Network, ponds: Ponds, targets: Chances, order: Numbers, rate: float, chances: Chances) -> float:
    """One step of gradient descent on the cross-entropy for each pond in `order`. Return the mean squared error."""
    weights, activations, features = net
    zeros, squared = spread(0), 0.0
    for index in order:
        players = at(ponds[index], PLAYERS)
        evaluate(net, ponds[index], chances)
        from_rivals = zeros
        for seat in range(players):
            error = targets[index, seat] - chances[seat]
            squared += error * error
            hidden = load(activations, HIDDEN + seat)
            push = where_above(hidden, zeros, times(load(weights, OUTPUT), spread(rate * error)))
            _nudge(weights, OUTPUT, hidden, DENSE_RATE * rate * error)
            _nudge(weights, FROM_LEAD, push, DENSE_RATE * lead(features, seat, players))
            for column in range(PER_SEAT):
                _nudge(weights, features[SEATS + seat, column], push, 1.0)
            _back(net, FROM_SUM, SUM + seat, push, SPARE + seat)
            _back(net, FROM_MAX, MAX + seat, push, SPARE + 4 + seat)
            _back(net, FROM_RIVALS, RIVALS + seat, push, SPARE + 8 + seat)
            from_rivals = plus(from_rivals, load(activations, SPARE + 8 + seat))

        for seat in range(players):
            from_others = plus(from_rivals, times(load(activations, SPARE + 8 + seat), spread(-1)))
            shared = plus(load(activations, SPARE + seat), times(from_others, spread(1 / (players - 1))))
            nearly_largest = times(load(activations, MAX + seat), spread(0.99999))
            for animal in range(4 * seat, 4 * seat + 4):
                active = load(activations, animal)
                own = where_above(active, nearly_largest, load(activations, SPARE + 4 + seat))
                push = where_above(active, zeros, plus(shared, own))
                for column in range(PER_ANIMAL):
                    _nudge(weights, features[animal, column], push, 1.0)
    return squared / len(order)


@inline
def _back(net: Network, block: int, source: int, push: Lanes, result: int) -> None:
    """Pass a push back through one block of the second layer, and let the block learn from it."""
    for lane in range(WIDTH):
        net.activations[result, lane] = total(times(load(net.weights, block + lane), push))
        _nudge(net.weights, block + lane, push, DENSE_RATE * net.activations[source, lane])


@inline
def _nudge(weights: Matrix, row: int, direction: Lanes, by: float) -> None:
    store(weights, row, plus(load(weights, row), times(direction, spread(by))))
