"""A best-first search for any number of seats.

Every node holds a chance per seat. Whoever decides there seeks the highest chance for themselves. That is the seat on
turn or, in a tussle, the owner of the stronger animal. Where food is missing, each field it can land on is a child.

The tree grows by one leaf at a time, all of whose children the network judges. Nodes are numbered from the root, 0,
and a node's children follow one another. Ponds are not stored, but played out on the way down.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel import layout
from wasserspiele.games.entengruetze.kernel.layout import MOST_ACTIONS, SEATS, Numbers, Pond, at, copy
from wasserspiele.games.entengruetze.kernel.play import CHANCE, actor, apply, legal_actions
from wasserspiele.games.entengruetze.player.network import Network
from wasserspiele.games.entengruetze.player.one_ply import Scratch, judge
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below

# The columns of a node's links.
ACTION = 0  # The action that leads to the node.
ACTOR = 1  # Who acts there.
FIRST = 2  # Its first child.
COUNT = 3  # The number of its children.
VISITS = 4
LINK_COLUMNS = 5

# A node's chances have one column for each seat as the search sees them now, and then as the network first guessed.
GUESS = SEATS
CHANCE_COLUMNS = 2 * SEATS

DEEPEST = 64
EXPLORATION = 0.08
"""How much a rarely visited action may lag behind the best, in log-odds, and still be looked into."""
BEST_CHILD_WEIGHT = 0.5
"""The best action's extra weight in a node's chances, for each visit of the node."""
SURE_DECAY = 0.9
"""A chance above 1 or below 0 marks a sure result. Each ply shrinks the excess by this, so near wins rank first."""
UNSURE = 1e-6
"""A chance that is not sure keeps this distance from 0 and 1."""


class Tree(NamedTuple):
    links: NDArray[np.int32]
    chances: NDArray[np.float32]
    size: Numbers
    root: Pond
    pond: Pond
    """Where the search is."""
    path: Numbers


def new_tree(pond: Pond, room: int) -> Tree:
    """A tree of only its root, with room for at least so many more nodes."""
    room += 1 + MOST_ACTIONS
    links = np.empty((room, LINK_COLUMNS), np.int32)
    chances = np.empty((room, CHANCE_COLUMNS), np.float32)
    links[0] = 0
    return Tree(links, chances, np.ones(1, np.int64), pond, pond.copy(), np.zeros(DEEPEST + 1, np.int64))


@jit
def grow(tree: Tree, net: Network, scratch: Scratch, nodes: int, breadth: float, rng: Rng) -> int:
    """Spend about so many nodes, or fewer if the tree fills up, and return how many. `breadth` widens the root."""
    links = tree.links
    pond = tree.pond
    path = tree.path
    spent = 0
    while spent < nodes and tree.size[0] + MOST_ACTIONS <= len(links):
        copy(tree.root, pond)
        node = depth = 0
        while links[node, COUNT] > 0 and depth < DEEPEST:
            if links[node, ACTOR] == CHANCE:
                node = links[node, FIRST] + (links[node, VISITS] - 1) % links[node, COUNT]
            else:
                node = _most_promising(tree, node, EXPLORATION * breadth if depth == 0 else EXPLORATION)
            apply(pond, links[node, ACTION])
            depth += 1
            path[depth] = node
        # A descent to a finished game judges nothing. It is charged by its depth, so that nodes still measure time.
        ended = at(pond, layout.WINNER) != layout.NONE or depth == DEEPEST
        spent += depth if ended else _expand(tree, net, scratch, node, rng)
        for index in range(depth, -1, -1):
            node = path[index]
            links[node, VISITS] += 1
            if links[node, COUNT] > 0 and links[node, ACTOR] == CHANCE:
                _average_rolls(tree, node)
            elif links[node, COUNT] > 0:
                _weigh_moves(tree, node)
    return spent


@jit
def _expand(tree: Tree, net: Network, scratch: Scratch, node: int, rng: Rng) -> int:
    """The children come in random order. That breaks ties, and makes the rolls visited first a fair sample."""
    links = tree.links
    actions = scratch.actions
    first = tree.size[0]
    count = legal_actions(tree.pond, actions)
    spent = 0
    tree.size[0] += count
    links[node, ACTOR] = actor(tree.pond)
    links[node, FIRST] = first
    links[node, COUNT] = count
    for index in range(count):
        child = first + index
        drawn = index + below(rng, count - index)
        action, actions[drawn] = actions[drawn], actions[index]
        copy(tree.pond, scratch.child)
        apply(scratch.child, action)
        spent += judge(net, scratch, scratch.child)
        links[child, ACTION] = action
        links[child, COUNT] = links[child, VISITS] = 0
        for seat in range(SEATS):
            tree.chances[child, seat] = tree.chances[child, GUESS + seat] = scratch.judged[seat]
    return spent


@inline
def _most_promising(tree: Tree, node: int, exploration: float) -> int:
    links = tree.links
    seat = links[node, ACTOR]
    own = tree.chances[node, seat]
    bonus = exploration * (max(own * (1 - own), 0) + 1e-3) * sqrt(links[node, VISITS])
    best, top = 0, -np.inf
    for child in range(links[node, FIRST], links[node, FIRST] + links[node, COUNT]):
        promise = tree.chances[child, seat] + bonus / (1 + links[child, VISITS])
        if promise > top:
            best, top = child, promise
    return best


@inline
def best_child(tree: Tree, node: int) -> int:
    links = tree.links
    seat = links[node, ACTOR]
    best = first = links[node, FIRST]
    for child in range(first + 1, first + links[node, COUNT]):
        if tree.chances[child, seat] > tree.chances[best, seat]:
            best = child
    return int(best)


@inline
def _weigh_moves(tree: Tree, node: int) -> None:
    """Set the node's chances between its best child's and the mean of its children's, weighted by their visits.

    The best child alone would not do, since the largest of several guesses tends to be too large.
    """
    links = tree.links
    chances = tree.chances
    best = best_child(tree, node)
    sure = not 0 <= chances[best, links[node, ACTOR]] <= 1
    weight = 1 + BEST_CHILD_WEIGHT * links[node, VISITS]
    for seat in range(SEATS):
        if sure:
            result = 1.0 if chances[best, seat] > 1 else 0.0
            chances[node, seat] = result + SURE_DECAY * (chances[best, seat] - result)
        else:
            weighted = weight * chances[best, seat]
            for child in range(links[node, FIRST], links[node, FIRST] + links[node, COUNT]):
                weighted += np.float32(links[child, VISITS]) * chances[child, seat]
            chances[node, seat] = _unsure(weighted / (weight + links[node, VISITS] - 1))


@inline
def _average_rolls(tree: Tree, node: int) -> None:
    """Set the node's chances to the mean guess over all rolls, corrected by what the visited ones have shown."""
    links = tree.links
    chances = tree.chances
    first, count = links[node, FIRST], links[node, COUNT]
    visited = min(links[node, VISITS] - 1, count)
    for seat in range(SEATS):
        guessed = corrected = 0.0
        for child in range(first, first + count):
            guessed += chances[child, GUESS + seat]
            corrected += chances[child, seat] - chances[child, GUESS + seat]
        chances[node, seat] = _unsure(guessed / count + corrected / min(visited + 1, count))


@inline
def _unsure(chance: float) -> float:
    return min(max(chance, UNSURE), 1 - UNSURE)
