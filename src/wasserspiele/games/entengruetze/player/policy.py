"""The policy: how likely each step or drive is to be the best, guessed without trying it.

Such a guess is a prior. It costs far less than judging the pond after every action, so the search tries only the
likely ones at first.

The policy has a first layer of its own, which reads the network's features and gives each animal a vector. An action's
score is a sum of terms. A term names an animal and a row that says what the action does to it, and it is the product of
that row and the animal's vector. A softmax turns the scores into priors.
"""

from math import exp

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel.layout import (
    ANIMALS,
    BLUE,
    COLOURS,
    DISC,
    FIELD,
    FOOD,
    NONE,
    PASS,
    PLAYERS,
    SIDE,
    TURN,
    WEAKER,
    Numbers,
    Pond,
    animal_of,
    at,
    colour_of,
    distance,
    heading_of,
    neighbour,
    seat_of,
    stepper_of,
)
from wasserspiele.games.entengruetze.kernel.play import decider, moves
from wasserspiele.games.entengruetze.player.features import FEATURE_ROWS, PER_ANIMAL, describe, thickness
from wasserspiele.games.entengruetze.player.network import VALUE_ROWS, Chances, Network, sum_of_rows
from wasserspiele.search.blocks import Rows, centred, row
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import broadcast, larger, load, store, total

Terms = NDArray[np.int64]
"""One line for each term, with its row and its animal."""

_STEP, _OWN_DRIVE, _RIVALS_DRIVE = range(3)

# The sizes of the blocks' axes.
_YES_NO = 2
_KINDS = 3
_GAINS = 7
_DISC_CHANGES = 11
_NEAR = 3
_TO_FOOD = 4

# The blocks of rows, which follow the network's. A change to them needs a new `network.LAYOUT_VERSION`.
_rows = Rows()
_rows.block(VALUE_ROWS)
FIRST_LAYER = _rows.block(FEATURE_ROWS)[0]
TERM_ROWS = _rows.count
# For the animal that moves:
_APPROACH = _rows.block(_KINDS, _GAINS, _TO_FOOD + 1)  # The steps that it gains toward its food, and those left.
_PLACE = _rows.block(_KINDS, SIDE, SIDE // 2)  # Its stripe's thickness there, and its distance from the edge beside it.
# For each animal of its seat: how the disc changes, and how its colour stands to that of the one that moves.
_DISC = _rows.block(_KINDS, _DISC_CHANGES, _KINDS)
# For each animal near the target, and once more for the one that moves: whether they are of one seat, whether the
# other is stronger, and their distance. The first axis also tells whether the move brings them closer.
_MET = _rows.block(_KINDS * _YES_NO, _YES_NO, _YES_NO, _NEAR)
_MEETING = _rows.block(_KINDS * _YES_NO, _YES_NO, _YES_NO, _NEAR)
POLICY_END = _rows.count


def new_terms() -> Terms:
    return np.zeros((2 + COLOURS + 2 * ANIMALS, 2), np.int64)


@jit
def rank(net: Network, pond: Pond, terms: Terms, actions: Numbers, priors: Chances) -> int:
    """List the decider's actions with their priors, likeliest first, and return their number.

    The animals' vectors are left in the first rows of the activations.
    """
    weights, activations, features = net
    count = moves(pond, actions)
    describe(pond, features)
    zeros = broadcast(0)
    for animal in range(animal_of(at(pond, PLAYERS), 0)):
        store(activations, animal, larger(sum_of_rows(weights, FIRST_LAYER, features, animal, PER_ANIMAL), zeros))
    for index in range(count):
        action = actions[index]
        products = zeros
        for term in range(list_terms(pond, action, terms)):
            products += load(weights, terms[term, 0]) * load(activations, terms[term, 1])
        score = total(products)
        place = index
        while place > 0 and priors[place - 1] < score:
            actions[place] = actions[place - 1]
            priors[place] = priors[place - 1]
            place -= 1
        actions[place] = action
        priors[place] = score

    top = priors[0]
    whole = 0.0
    for index in range(count):
        priors[index] = exp(priors[index] - top)
        whole += priors[index]
    for index in range(count):
        priors[index] /= whole
    return count


@inline
def list_terms(pond: Pond, action: int, terms: Terms) -> int:
    """Write an action's terms, and return their number."""
    mover = at(pond, WEAKER)
    if mover != NONE:
        kind = _OWN_DRIVE if seat_of(mover) == decider(pond) else _RIVALS_DRIVE
        target = action
    elif action == PASS:
        return 0
    else:
        kind = _STEP
        mover = animal_of(at(pond, TURN), stepper_of(action))
        target = neighbour(at(pond, FIELD + mover), heading_of(action))
    origin = at(pond, FIELD + mover)
    colour = colour_of(mover)

    food = at(pond, FOOD + colour)
    gain = 0 if food == NONE else distance(origin, food) - distance(target, food)
    left = _TO_FOOD if food == NONE else min(distance(target, food), _TO_FOOD)
    side = thickness(target, (colour & BLUE) ^ BLUE)
    _write(terms, 0, row(_APPROACH, kind, centred(gain, _GAINS), left), mover)
    _write(terms, 1, row(_PLACE, kind, thickness(target, colour), min(side, SIDE - 1 - side)), mover)
    for relation in range(COLOURS):
        change = thickness(target, colour ^ relation) - thickness(origin, colour ^ relation)
        _write(
            terms, 2 + relation, row(_DISC, kind, centred(change, _DISC_CHANGES), min(relation, 2)), mover ^ relation
        )

    count = 2 + COLOURS
    strength = at(pond, DISC + mover) + thickness(target, colour) - thickness(origin, colour)
    for other in range(animal_of(at(pond, PLAYERS), 0)):
        there = at(pond, FIELD + other)
        apart = distance(target, there)
        if apart < _NEAR and other != mover:
            way = _YES_NO * kind + (apart < distance(origin, there))
            mates = int(seat_of(other) == seat_of(mover))
            stronger = int(at(pond, DISC + other) > strength)
            _write(terms, count, row(_MET, way, mates, stronger, apart), other)
            _write(terms, count + 1, row(_MEETING, way, mates, stronger, apart), mover)
            count += 2
    return count


@inline
def _write(terms: Terms, term: int, weights_row: int, animal: int) -> None:
    terms[np.uint64(term), 0] = weights_row
    terms[np.uint64(term), 1] = animal
