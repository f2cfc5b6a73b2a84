"""TD(λ): games of the network with itself, and gradient steps toward what they showed."""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel import layout
from wasserspiele.games.entengruetze.kernel.layout import COLOURS, NONE, SEATS, Numbers, animal_of, at
from wasserspiele.games.entengruetze.kernel.play import missing_food, move, moves
from wasserspiele.games.entengruetze.kernel.playouts import place_food
from wasserspiele.games.entengruetze.player import network
from wasserspiele.games.entengruetze.player.features import PER_ANIMAL, PER_SEAT, SEAT_LINES
from wasserspiele.games.entengruetze.player.network import Chances, Network, evaluate, lead
from wasserspiele.games.entengruetze.player.one_ply import Scratch, copy_chances, one_ply_move
from wasserspiele.search.jit import inline, jit, jit_allocating
from wasserspiele.search.lanes import WIDTH, Lanes, add_to_row, broadcast, load, plus_row, total, where_above
from wasserspiele.search.rng import Rng, below, uniform

Ponds = NDArray[np.uint16]

LONGEST_GAME = 400
"""A game is cut off after so many ponds, and the network's own estimate then stands in for its result."""
RANDOM_MOVE_SHARE = 0.04
DENSE_RATE = 0.25
"""Weights that every pond touches learn this much more slowly than the features' rows."""


@jit_allocating
def play_games(
    net: Network, scratch: Scratch, starts: Ponds, trace_decay: float, rng: Rng, ponds: Ponds, targets: Chances
) -> int:
    """Play a game from each start, and write its ponds with their λ-returns. Return how many were written."""
    pond = np.empty(layout.SIZE, np.uint16)
    outcome = np.zeros(SEATS)
    best = np.zeros((LONGEST_GAME, SEATS))
    explored = np.zeros(LONGEST_GAME, np.bool_)
    written = 0
    for game in range(len(starts)):
        layout.copy(starts[game], pond)
        length = 0
        while at(pond, layout.WINNER) == NONE and length < LONGEST_GAME:
            layout.copy(pond, ponds[written + length])
            explored[length] = False
            if missing_food(pond) != NONE:
                place_food(pond, rng)
                evaluate(net, pond, best[length])
            else:
                action = one_ply_move(net, scratch, pond)
                copy_chances(scratch.best, best[length])
                if uniform(rng) < RANDOM_MOVE_SHARE:
                    explored[length] = True
                    action = scratch.actions[below(rng, moves(pond, scratch.actions))]
                move(pond, action)
                if at(pond, layout.WEAKER) != NONE:
                    move(pond, one_ply_move(net, scratch, pond))
            length += 1

        # What follows a random move says nothing about the pond before it, so the trace is cut there.
        for index in range(length - 1, -1, -1):
            trace = 0.0 if explored[index] or index == length - 1 else trace_decay
            for seat in range(SEATS):
                outcome[seat] = trace * outcome[seat] + (1 - trace) * best[index, seat]
            copy_chances(outcome, targets[written + index])
        written += length
    return written


@jit
def learn(net: Network, ponds: Ponds, targets: Chances, order: Numbers, rate: float, chances: Chances) -> float:
    """One step of gradient descent on the cross-entropy for each pond in `order`. Return the mean squared error."""
    weights, activations, features = net
    zeros = broadcast(0)
    squared = 0.0
    for index in order:
        players = at(ponds[index], layout.PLAYERS)
        evaluate(net, ponds[index], chances)
        from_rivals = zeros
        for seat in range(players):
            error = targets[index, seat] - chances[seat]
            squared += error * error
            hidden = load(activations, network.HIDDEN + seat)
            gradient = where_above(hidden, zeros, load(weights, network.OUTPUT) * broadcast(rate * error))
            add_to_row(weights, network.OUTPUT, hidden, DENSE_RATE * rate * error)
            add_to_row(weights, network.FROM_LEAD, gradient, DENSE_RATE * lead(features, seat, players))
            for column in range(PER_SEAT):
                add_to_row(weights, features[SEAT_LINES + seat, column], gradient, 1.0)
            _backpropagate(net, network.FROM_SUM, network.SUM + seat, gradient, network.SUM_GRADIENT + seat)
            _backpropagate(net, network.FROM_MAX, network.MAX + seat, gradient, network.MAX_GRADIENT + seat)
            _backpropagate(net, network.FROM_RIVALS, network.RIVALS + seat, gradient, network.RIVALS_GRADIENT + seat)
            from_rivals += load(activations, network.RIVALS_GRADIENT + seat)

        for seat in range(players):
            from_others = plus_row(from_rivals, activations, network.RIVALS_GRADIENT + seat, -1)
            shared = load(activations, network.SUM_GRADIENT + seat) + from_others * broadcast(1 / (players - 1))
            nearly_largest = load(activations, network.MAX + seat) * broadcast(0.99999)
            for animal in range(animal_of(seat, 0), animal_of(seat, COLOURS)):
                active = load(activations, animal)
                own = where_above(active, nearly_largest, load(activations, network.MAX_GRADIENT + seat))
                gradient = where_above(active, zeros, shared + own)
                for column in range(PER_ANIMAL):
                    add_to_row(weights, features[animal, column], gradient, 1.0)
    return squared / len(order)


@inline
def _backpropagate(net: Network, block: int, source: int, gradient: Lanes, result: int) -> None:
    """Pass a gradient back through one block of the second layer, and let the block learn from it."""
    for lane in range(WIDTH):
        net.activations[result, lane] = total(load(net.weights, block + lane) * gradient)
        add_to_row(net.weights, block + lane, gradient, DENSE_RATE * net.activations[source, lane])
