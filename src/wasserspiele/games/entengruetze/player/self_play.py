"""Games of the search with itself, and the lessons that training draws from them."""

from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel import layout
from wasserspiele.games.entengruetze.kernel.layout import NONE, SEATS, at
from wasserspiele.games.entengruetze.kernel.play import CHANCE, actor, apply
from wasserspiele.games.entengruetze.player.leaves import Scratch
from wasserspiele.games.entengruetze.player.network import Chances, Network
from wasserspiele.games.entengruetze.player.tree import (
    ACTION,
    ACTOR,
    CHILD,
    COUNT,
    GUESS,
    UNSURE,
    Tree,
    best_edge,
    clear,
    grow,
)
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below, uniform

Ponds = NDArray[np.uint16]

LONGEST_GAME = 400
"""A game is cut off after so many actions, and the search's estimate then stands in for its result."""
TRACE_DECAY = 0.7
"""The λ of TD(λ): how much of a pond's target comes from the next pond's, rather than from its own search."""
BREADTH = 4.0
"""The root is searched more widely than in play, so that the policy learns of the moves that it overlooks."""
POLICY_SPREAD = 0.06
"""An action that is so much worse than another, in log-odds, should get a prior that is e times smaller."""


class Lessons(NamedTuple):
    """One line for each pond of some games."""

    ponds: Ponds
    searched: Chances
    """Each seat's chance as the search found it."""
    targets: Chances
    """What the network should say."""
    results: Chances
    """How the game ended, less the luck of the rolls that were still to come."""
    priors: NDArray[np.float32]
    """What the policy should say, by the action's number. They are all 0 where food is placed."""


def new_lessons(count: int) -> Lessons:
    searched, targets, results = np.zeros((3, count, SEATS))
    ponds = np.zeros((count, layout.SIZE), np.uint16)
    return Lessons(ponds, searched, targets, results, np.zeros((count, layout.FIELDS), np.float32))


@jit
def play_game(
    tree: Tree, net: Network, scratch: Scratch, nodes: int, random_share: float, rng: Rng, lessons: Lessons
) -> int:
    """Play on from the tree's root, write the game's lessons, and return their number.

    A share of the moves is random, so that the network also gets to know ponds that good play avoids.
    """
    _, searched, targets, results, _ = lessons
    length = 0
    while at(tree.root, layout.WINNER) == NONE and length < LONGEST_GAME:
        layout.copy(tree.root, lessons.ponds[length])
        clear(tree)
        rolls = actor(tree.root) == CHANCE
        grow(tree, net, scratch, 1 if rolls else nodes, BREADTH, rng)
        _write_priors(tree, lessons.priors[length])
        explores = not rolls and uniform(rng) < random_share
        edge = below(rng, tree.nodes[0, COUNT]) if rolls or explores else best_edge(tree, 0)

        # Until the game is over, `results` holds each action's luck, and `targets` the weight of what follows it.
        for seat in range(SEATS):
            searched[length, seat] = min(max(tree.chances[0, seat], 0), 1)
            results[length, seat] = _luck(tree, edge, seat) if rolls else 0
            targets[length, seat] = 0 if explores else 1 if rolls else TRACE_DECAY
        apply(tree.root, tree.edges[edge, ACTION])
        length += 1

    winner = at(tree.root, layout.WINNER)
    for seat in range(SEATS):
        target = result = searched[length - 1, seat] if winner == NONE else 1.0 * (seat == winner)
        for index in range(length - 1, -1, -1):
            luck = results[index, seat]
            trace = targets[index, seat]
            targets[index, seat] = target = trace * (target - luck) + (1 - trace) * searched[index, seat]
            results[index, seat] = result = result - luck
    return length


@inline
def _luck(tree: Tree, edge: int, seat: int) -> float:
    """How much better one of the root's rolls is for the seat than their mean."""
    count = tree.nodes[0, COUNT]
    mean = 0.0
    for each in range(count):
        mean += tree.chances[tree.edges[each, CHILD], GUESS + seat] / count
    return float(tree.chances[tree.edges[edge, CHILD], GUESS + seat] - mean)


@inline
def _write_priors(tree: Tree, priors: NDArray[np.float32]) -> None:
    for action in range(len(priors)):
        priors[action] = 0
    if tree.nodes[0, ACTOR] == CHANCE:
        return
    top = _log_odds(tree, best_edge(tree, 0))
    whole = 0.0
    for edge in range(tree.nodes[0, COUNT]):
        priors[tree.edges[edge, ACTION]] = exp((_log_odds(tree, edge) - top) / POLICY_SPREAD)
        whole += priors[tree.edges[edge, ACTION]]
    for action in range(len(priors)):
        priors[action] /= whole


@inline
def _log_odds(tree: Tree, edge: int) -> float:
    """A sure win stands out even from chances that are all but sure."""
    own = tree.chances[tree.edges[edge, CHILD], tree.nodes[0, ACTOR]]
    bounded = min(max(own, UNSURE), 1 - UNSURE)
    return log(bounded / (1 - bounded)) + (1000 * (own - 1) if own > 1 else 0)
