"""A best-first search for any number of seats.

Every node holds a chance per seat. Whoever decides there looks after their own: the seat on turn, or the owner of the
stronger animal in a tussle. Where food is missing, every field that it can land on is a child.

The tree grows by one leaf at a time, all of whose children are judged by the network. Nodes are numbered from the
root, 0, and a node's children follow one another. Ponds are not stored, but played out on the way down.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel.layout import MOST_ACTIONS, NONE, WINNER, Numbers, Pond, at, copy
from wasserspiele.games.entengruetze.kernel.play import CHANCE, actor, apply, legal_actions
from wasserspiele.games.entengruetze.player.glance import Desk, judge
from wasserspiele.games.entengruetze.player.network import Chances, Network
from wasserspiele.search.jit import inline, lean
from wasserspiele.search.rng import Rng, below

ACTION, ACTOR, FIRST, COUNT, VISITS = range(5)
"""A node's links: the action that leads to it, who acts there, its children, and how often the search came by."""
GUESS = 4
"""A node's chances: one per seat as the search sees them now, then one per seat as the network guessed them."""

DEEPEST = 64
UNSURE = 1e-6


class Tree(NamedTuple):
    links: NDArray[np.int32]
    chances: NDArray[np.float32]
    size: Numbers
    root: Pond
    pond: Pond
    """Where the search is."""
    path: Numbers
    P: Chances


def plant(pond: Pond, room: int, P) -> Tree:
    """A tree of only its root, with room for so many more nodes."""
    room += 1 + 2 * MOST_ACTIONS
    links, chances = np.empty((room, 5), np.int32), np.empty((room, 8), np.float32)
    links[0] = 0
    return Tree(links, chances, np.ones(1, np.int64), pond, pond.copy(), np.zeros(DEEPEST + 1, np.int64), P)


@lean
def grow(tree: Tree, net: Network, desk: Desk, nodes: int, breadth: float, rng: Rng) -> int:
    links, pond, path = tree.links, tree.pond, tree.path
    spent = 0
    while spent < nodes and tree.size[0] + MOST_ACTIONS <= len(links):
        copy(tree.root, pond)
        node = depth = path[0] = 0
        while links[node, COUNT] > 0 and depth < DEEPEST:
            node = (
                _next_roll(tree, node)
                if links[node, ACTOR] == CHANCE
                else _most_promising(tree, node, breadth if depth == 0 else 1.0)
            )
            apply(pond, links[node, ACTION])
            depth += 1
            path[depth] = node
        spent += (
            _expand(tree, net, desk, node, pond, rng)
            if at(pond, WINNER) == NONE and depth < DEEPEST
            else 1 + depth // 4
        )
        for index in range(depth, -1, -1):
            node = path[index]
            links[node, VISITS] += 1
            if links[node, COUNT] == 0:
                continue
            if links[node, ACTOR] == CHANCE:
                _average_rolls(tree, node)
            else:
                _weigh_moves(tree, node)
    return spent


@lean
def _expand(tree: Tree, net: Network, desk: Desk, node: int, pond: Pond, rng: Rng) -> int:
    links, child_pond, actions = tree.links, desk.child, desk.actions
    first, count, spent = tree.size[0], legal_actions(pond, actions), 0
    tree.size[0] += count
    links[node, ACTOR], links[node, FIRST], links[node, COUNT] = actor(pond), first, count
    for index in range(count):
        child, drawn = first + index, index + below(rng, count - index)
        action, actions[drawn] = actions[drawn], actions[index]
        copy(pond, child_pond)
        apply(child_pond, action)
        spent += judge(net, desk, child_pond)
        links[child, ACTION], links[child, COUNT], links[child, VISITS] = action, 0, 0
        for seat in range(4):
            tree.chances[child, seat] = tree.chances[child, GUESS + seat] = desk.judged[seat]
    return spent


@inline
def _most_promising(tree: Tree, node: int, breadth: float) -> int:
    links, seat = tree.links, tree.links[node, ACTOR]
    own = tree.chances[node, seat]
    curiosity = breadth * tree.P[0] * (max(own * (1 - own), 0) + 1e-3) * sqrt(links[node, VISITS])
    best, top = 0, -np.inf
    for child in range(links[node, FIRST], links[node, FIRST] + links[node, COUNT]):
        promise = tree.chances[child, seat] + curiosity / (tree.P[3] + links[child, VISITS])
        if promise > top:
            best, top = child, promise
    return best


@inline
def _next_roll(tree: Tree, node: int) -> int:
    links = tree.links
    return int(links[node, FIRST] + (links[node, VISITS] - 1) % min(links[node, COUNT], int(tree.P[2])))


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
    links, chances, best = tree.links, tree.chances, best_child(tree, node)
    if not 0 <= chances[best, links[node, ACTOR]] <= 1:
        for seat in range(4):
            sure = chances[best, seat] > 1
            chances[node, seat] = sure + 0.9 * (chances[best, seat] - sure)
        return
    whole = 1.0 + tree.P[1] * links[node, VISITS]
    a, b, c, d = whole * chances[best, 0], whole * chances[best, 1], whole * chances[best, 2], whole * chances[best, 3]
    for child in range(links[node, FIRST], links[node, FIRST] + links[node, COUNT]):
        w = links[child, VISITS]
        whole += w
        a += w * chances[child, 0]
        b += w * chances[child, 1]
        c += w * chances[child, 2]
        d += w * chances[child, 3]
    chances[node, 0] = _open(a / whole)
    chances[node, 1] = _open(b / whole)
    chances[node, 2] = _open(c / whole)
    chances[node, 3] = _open(d / whole)


@inline
def _average_rolls(tree: Tree, node: int) -> None:
    links, chances = tree.links, tree.chances
    first, count = links[node, FIRST], links[node, COUNT]
    searched = max(min(links[node, VISITS] - 1, count, int(tree.P[2])), 1)
    for seat in range(4):
        guessed = corrected = 0.0
        for child in range(first, first + count):
            guessed += chances[child, GUESS + seat]
            corrected += chances[child, seat] - chances[child, GUESS + seat]
        chances[node, seat] = _open(guessed / count + corrected / (searched + tree.P[4] * (1 - searched / count)))


@inline
def _open(chance: float) -> float:
    return min(max(chance, UNSURE), 1 - UNSURE)
