"""A best-first search for any number of seats.

Every node holds a chance per seat. Whoever decides there looks after their own: the seat on turn, or the owner of the
stronger animal in a tussle. Where food is missing, every field that it can land on is a child.

The tree grows by one leaf at a time, all of whose children the network judges. Nodes are numbered from the root, 0,
and a node's children follow one another. Ponds are not stored, but played out on the way down.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel.layout import MOST_ACTIONS, NONE, WINNER, Numbers, Pond, at, copy
from wasserspiele.games.entengruetze.kernel.play import CHANCE, actor, apply, legal_actions
from wasserspiele.games.entengruetze.player.glance import Desk, judge
from wasserspiele.games.entengruetze.player.network import Network
from wasserspiele.search.jit import inline, lean
from wasserspiele.search.rng import Rng, below

ACTION, ACTOR, FIRST, COUNT, VISITS = range(5)
"""A node's links: the action that leads to it, who acts there, its children, and how often the search came by."""
GUESS = 4
"""A node's chances: one per seat as the search sees them now, then one per seat as the network guessed them."""

DEEPEST = 64
CURIOSITY = 0.08
"""How much a rarely visited action may lag behind the best, in log-odds, and still be looked into."""
TRUST = 0.5
"""The best action's extra weight in a node's chances, for each visit of the node."""
HURRY = 0.9
"""What lies beyond 0 and 1 marks a sure result. It shrinks by this with each ply, so that the nearest win is taken."""
UNSURE = 1e-6


class Tree(NamedTuple):
    links: NDArray[np.int32]
    chances: NDArray[np.float32]
    size: Numbers
    root: Pond
    pond: Pond
    """Where the search is."""
    path: Numbers


def plant(pond: Pond, room: int) -> Tree:
    """A tree of only its root, with room for at least so many more nodes."""
    room += 1 + MOST_ACTIONS
    links, chances = np.empty((room, 5), np.int32), np.empty((room, 8), np.float32)
    links[0] = 0
    return Tree(links, chances, np.ones(1, np.int64), pond, pond.copy(), np.zeros(DEEPEST + 1, np.int64))


@lean
def grow(tree: Tree, net: Network, desk: Desk, nodes: int, breadth: float, rng: Rng) -> int:
    """Spend about so many nodes, or fewer if the tree fills up, and return how many. `breadth` widens the root."""
    links, pond, path = tree.links, tree.pond, tree.path
    spent = 0
    while spent < nodes and tree.size[0] + MOST_ACTIONS <= len(links):
        copy(tree.root, pond)
        node = depth = 0
        while links[node, COUNT] > 0 and depth < DEEPEST:
            if links[node, ACTOR] == CHANCE:
                node = links[node, FIRST] + (links[node, VISITS] - 1) % links[node, COUNT]
            else:
                node = _most_promising(tree, node, CURIOSITY * breadth if depth == 0 else CURIOSITY)
            apply(pond, links[node, ACTION])
            depth += 1
            path[depth] = node
        # The way to a finished game is charged too, so that nodes keep standing for time.
        ended = at(pond, WINNER) != NONE or depth == DEEPEST
        spent += depth if ended else _expand(tree, net, desk, node, rng)
        for index in range(depth, -1, -1):
            node = path[index]
            links[node, VISITS] += 1
            if links[node, COUNT] > 0 and links[node, ACTOR] == CHANCE:
                _average_rolls(tree, node)
            elif links[node, COUNT] > 0:
                _weigh_moves(tree, node)
    return spent


@lean
def _expand(tree: Tree, net: Network, desk: Desk, node: int, rng: Rng) -> int:
    """The children come in random order. That breaks ties, and makes the rolls visited first a fair sample."""
    links, actions = tree.links, desk.actions
    first, count, spent = tree.size[0], legal_actions(tree.pond, actions), 0
    tree.size[0] += count
    links[node, ACTOR], links[node, FIRST], links[node, COUNT] = actor(tree.pond), first, count
    for index in range(count):
        child, drawn = first + index, index + below(rng, count - index)
        action, actions[drawn] = actions[drawn], actions[index]
        copy(tree.pond, desk.child)
        apply(desk.child, action)
        spent += judge(net, desk, desk.child)
        links[child, ACTION], links[child, COUNT], links[child, VISITS] = action, 0, 0
        for seat in range(4):
            tree.chances[child, seat] = tree.chances[child, GUESS + seat] = desk.judged[seat]
    return spent


@inline
def _most_promising(tree: Tree, node: int, curiosity: float) -> int:
    links, seat = tree.links, tree.links[node, ACTOR]
    own = tree.chances[node, seat]
    bonus = curiosity * (max(own * (1 - own), 0) + 1e-3) * sqrt(links[node, VISITS])
    best, top = 0, -np.inf
    for child in range(links[node, FIRST], links[node, FIRST] + links[node, COUNT]):
        promise = tree.chances[child, seat] + bonus / (1 + links[child, VISITS])
        if promise > top:
            best, top = child, promise
    return best


@inline
def best_child(tree: Tree, node: int) -> int:
    links, seat = tree.links, tree.links[node, ACTOR]
    best = first = links[node, FIRST]
    for child in range(first + 1, first + links[node, COUNT]):
        if tree.chances[child, seat] > tree.chances[best, seat]:
            best = child
    return int(best)


@inline
def _weigh_moves(tree: Tree, node: int) -> None:
    """Between the best child and the mean by visits, since the largest of several guesses tends to be too large."""
    links, chances, best = tree.links, tree.chances, best_child(tree, node)
    sure, trust = not 0 <= chances[best, links[node, ACTOR]] <= 1, 1 + TRUST * links[node, VISITS]
    for seat in range(4):
        if sure:
            result = 1.0 if chances[best, seat] > 1 else 0.0
            chances[node, seat] = result + HURRY * (chances[best, seat] - result)
        else:
            weighted = trust * chances[best, seat]
            for child in range(links[node, FIRST], links[node, FIRST] + links[node, COUNT]):
                weighted += np.float32(links[child, VISITS]) * chances[child, seat]
            chances[node, seat] = _unsure(weighted / (trust + links[node, VISITS] - 1))


@inline
def _average_rolls(tree: Tree, node: int) -> None:
    """The mean guess over all rolls, corrected by what the search has found for those visited so far."""
    links, chances = tree.links, tree.chances
    first, count = links[node, FIRST], links[node, COUNT]
    visited = min(links[node, VISITS] - 1, count)
    for seat in range(4):
        guessed = corrected = 0.0
        for child in range(first, first + count):
            guessed += chances[child, GUESS + seat]
            corrected += chances[child, seat] - chances[child, GUESS + seat]
        chances[node, seat] = _unsure(guessed / count + corrected / min(visited + 1, count))


@inline
def _unsure(chance: float) -> float:
    return min(max(chance, UNSURE), 1 - UNSURE)
