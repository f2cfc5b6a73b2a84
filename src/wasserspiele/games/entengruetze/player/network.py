"""The evaluation: each seat's winning chance in a pond where no drive is awaited.

The first layer adds up each animal's rows. A seat's second layer reads the sum and the maximum over its four animals,
the sum over its rivals' animals, and its own rows. That gives one score per seat, and a softmax turns the scores into
chances. All weights are rows of one matrix.
"""

from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel.layout import ANIMALS, COLOURS, PLAYERS, SEATS, Pond, animal_of, at
from wasserspiele.games.entengruetze.player.features import (
    COLUMNS,
    FEATURE_ROWS,
    LEFT,
    LINES,
    PER_ANIMAL,
    PER_SEAT,
    SEAT_LINES,
    Features,
    describe,
)
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import WIDTH, Lanes, Matrix, broadcast, larger, load, matrix, plus_row, store, total

Chances = NDArray[np.float64]

LAYOUT_VERSION = 2
"""Stored with the weights. It goes up with any change to what a row means, here or in the features."""

# The rows of the weights. The features' come first, and the second layer has one row for each unit that it reads.
FROM_SUM = FEATURE_ROWS
FROM_MAX = FROM_SUM + WIDTH
FROM_RIVALS = FROM_MAX + WIDTH
FROM_LEAD = FROM_RIVALS + WIDTH
OUTPUT = FROM_LEAD + 1
VALUE_ROWS = OUTPUT + 1

# The rows of the activations. The animals' come first, and each of the following has one row for each seat.
SUM = ANIMALS
MAX = SUM + SEATS
RIVALS = MAX + SEATS
HIDDEN = RIVALS + SEATS
SUM_GRADIENT = HIDDEN + SEATS
MAX_GRADIENT = SUM_GRADIENT + SEATS
RIVALS_GRADIENT = MAX_GRADIENT + SEATS
ACTIVATION_ROWS = RIVALS_GRADIENT + SEATS

LEAD_UNIT = 16
"""A lead of so many fields is an input of 1."""


class Network(NamedTuple):
    """The weights, and what the last evaluation left behind. It serves one thread."""

    weights: Matrix
    activations: Matrix
    features: Features


def as_network(weights: Matrix) -> Network:
    return Network(weights, matrix(ACTIVATION_ROWS), np.zeros((LINES, COLUMNS), np.uint16))


@jit
def evaluate(net: Network, pond: Pond, chances: Chances) -> None:
    weights, activations, features = net
    describe(pond, features)
    players = at(pond, PLAYERS)
    zeros = broadcast(0)
    everyone = zeros
    for seat in range(players):
        summed = largest = zeros
        for animal in range(animal_of(seat, 0), animal_of(seat, COLOURS)):
            active = larger(sum_of_rows(weights, 0, features, animal, PER_ANIMAL), zeros)
            store(activations, animal, active)
            summed += active
            largest = larger(largest, active)
        store(activations, SUM + seat, summed)
        store(activations, MAX + seat, largest)
        everyone += summed

    top = -np.inf
    for seat in range(players):
        rivals = plus_row(everyone, activations, SUM + seat, -1)
        store(activations, RIVALS + seat, rivals * broadcast(1 / (players - 1)))
        # Three sums run side by side, so that no addition waits for the one before.
        a = sum_of_rows(weights, 0, features, SEAT_LINES + seat, PER_SEAT)
        b = load(weights, FROM_LEAD) * broadcast(lead(features, seat, players))
        c = zeros
        for lane in range(WIDTH):
            a = plus_row(a, weights, FROM_SUM + lane, activations[SUM + seat, lane])
            b = plus_row(b, weights, FROM_MAX + lane, activations[MAX + seat, lane])
            c = plus_row(c, weights, FROM_RIVALS + lane, activations[RIVALS + seat, lane])
        hidden = larger(a + b + c, zeros)
        store(activations, HIDDEN + seat, hidden)
        chances[seat] = total(hidden * load(weights, OUTPUT))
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
        mean += features[SEAT_LINES + each, LEFT]
    return float(mean / players - features[SEAT_LINES + seat, LEFT]) / LEAD_UNIT


@inline
def sum_of_rows(weights: Matrix, first: int, features: Features, line: int, count: int) -> Lanes:
    """The sum of the rows that a line's features name. They count from the row `first`."""
    summed = load(weights, first + features[line, 0])
    for column in range(1, count):
        summed += load(weights, first + features[line, column])
    return summed
