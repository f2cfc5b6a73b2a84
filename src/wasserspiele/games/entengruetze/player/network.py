"""The evaluation: each seat's winning chance in a pond where no drive is awaited.

The first layer adds up each animal's rows. A seat's second layer reads the sum and the maximum over its four animals,
the sum over its rivals' animals, and its own rows. That gives one score per seat, and a softmax turns the scores into
chances. All weights are rows of one matrix.
"""

from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel.layout import PLAYERS, Pond, at
from wasserspiele.games.entengruetze.player.features import (
    COLUMNS,
    FEATURE_ROWS,
    LEFT,
    LINES,
    PER_ANIMAL,
    PER_SEAT,
    SEATS,
    Features,
    describe,
)
from wasserspiele.search.jit import inline, lean
from wasserspiele.search.lanes import WIDTH, Lanes, Matrix, larger, load, matrix, plus, spread, store, times, total

Chances = NDArray[np.float64]

FROM_SUM, FROM_MAX, FROM_RIVALS, FROM_LEAD = (FEATURE_ROWS + WIDTH * block for block in range(4))
OUTPUT = FROM_LEAD + 1
ROWS = OUTPUT + 1

# Rows of the activations. The animals' come first, and each of these is followed by one row per seat.
SUM, MAX, RIVALS, HIDDEN, SPARE = range(16, 36, 4)


class Network(NamedTuple):
    """The weights, and what the last evaluation left behind. It serves one thread."""

    weights: Matrix
    activations: Matrix
    features: Features


def network(weights: Matrix) -> Network:
    return Network(weights, matrix(SPARE + 12), np.zeros((LINES, COLUMNS), np.uint16))


@lean
def evaluate(net: Network, pond: Pond, chances: Chances) -> None:
    weights, activations, features = net
    describe(pond, features)
    players, zeros = at(pond, PLAYERS), spread(0)
    everyone = zeros
    for seat in range(players):
        summed = largest = zeros
        for animal in range(4 * seat, 4 * seat + 4):
            active = larger(_sum_of_rows(weights, features, animal, PER_ANIMAL), zeros)
            store(activations, animal, active)
            summed, largest = plus(summed, active), larger(largest, active)
        store(activations, SUM + seat, summed)
        store(activations, MAX + seat, largest)
        everyone = plus(everyone, summed)

    top = -np.inf
    for seat in range(players):
        rivals = plus(everyone, times(load(activations, SUM + seat), spread(-1)))
        store(activations, RIVALS + seat, times(rivals, spread(1 / (players - 1))))
        a = _sum_of_rows(weights, features, SEATS + seat, PER_SEAT)
        b, c = times(load(weights, FROM_LEAD), spread(lead(features, seat, players))), zeros
        for lane in range(WIDTH):
            a = plus(a, times(load(weights, FROM_SUM + lane), spread(activations[SUM + seat, lane])))
            b = plus(b, times(load(weights, FROM_MAX + lane), spread(activations[MAX + seat, lane])))
            c = plus(c, times(load(weights, FROM_RIVALS + lane), spread(activations[RIVALS + seat, lane])))
        hidden = larger(plus(plus(a, b), c), zeros)
        store(activations, HIDDEN + seat, hidden)
        chances[seat] = total(times(hidden, load(weights, OUTPUT)))
        top = max(top, chances[seat])

    whole = 0.0
    for seat in range(players):
        chances[seat] = 1.0 if chances[seat] == top else exp(chances[seat] - top)
        whole += chances[seat]
    for seat in range(players):
        chances[seat] /= whole


@inline
def lead(features: Features, seat: int, players: int) -> float:
    """How much nearer to its goal stone the seat is than the average one. Unlike the features, it is not rounded."""
    mean = 0.0
    for each in range(players):
        mean += features[SEATS + each, LEFT]
    return float(mean / players - features[SEATS + seat, LEFT]) / 16


@inline
def _sum_of_rows(weights: Matrix, features: Features, line: int, count: int) -> Lanes:
    summed = load(weights, features[line, 0])
    for column in range(1, count):
        summed = plus(summed, load(weights, features[line, column]))
    return summed
