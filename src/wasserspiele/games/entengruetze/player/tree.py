"""A best-first search for any number of seats.

A node stands for a pond, and holds a chance per seat. Whoever decides there seeks the highest chance for themselves.
That is the seat on turn or, in a tussle, the owner of the stronger animal. An edge stands for an action, or for a field
where missing food can land. A node's edges follow one another, in the order of their priors.

An edge is open once the network has judged the pond behind it. The more often a node is visited, the less likely are
the edges that it opens. All of the root's are open.

Steps can be made in many orders, so edges that lead to the same pond share one node. The root is node 0. Ponds are not
stored, but played out on the way down.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel import layout
from wasserspiele.games.entengruetze.kernel.layout import MOST_ACTIONS, SEATS, Numbers, Pond, at, copy
from wasserspiele.games.entengruetze.kernel.play import CHANCE, actor, apply, legal_actions
from wasserspiele.games.entengruetze.player.leaves import Scratch, judge
from wasserspiele.games.entengruetze.player.network import Network
from wasserspiele.games.entengruetze.player.policy import rank
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below, scramble

# The columns of a node.
ACTOR = 0  # Who acts there.
FIRST = 1  # Its first edge.
COUNT = 2  # The number of its edges, or 0 until they are listed.
OPEN = 3  # How many of them are open.
PASSES = 4  # How often the search has gone on along one of them.
NEXT = 5  # The latest node before it whose key has the same slot, or 0.
NODE_COLUMNS = 6

# The columns of an edge.
ACTION = 0
CHILD = 1
VISITS = 2
EDGE_COLUMNS = 3

# A node's chances have one column for each seat as the search sees them now, and then as the network first guessed.
GUESS = SEATS
CHANCE_COLUMNS = 2 * SEATS

EDGES_PER_NODE = 4
"""A tree has room for so many edges for each node. Most nodes are leaves, which have none."""
DEEPEST = 64
EXPLORATION = 1.0
"""How much a rarely visited action may lag behind the best, in log-odds for a prior of 1, and still be looked into."""
EXTRA_PRIOR = 0.025
"""Exploration adds this to every prior, since the policy can be wrong."""
LEAST_PRIOR = 0.15
"""A leaf opens the edges with at least this prior. After two passes half of it is enough, after four a third."""
UNLIKELY = 0.005
"""An edge with a smaller prior is opened as if it had this one."""
ALL_ROLLS = 8
"""Where food is missing, each pass opens one roll. After so many passes all are opened."""
BEST_CHILD_WEIGHT = 0.5
"""The best action's extra weight in a node's chances, for each pass."""
GUESS_WEIGHT = 1.5
"""The network's guess for a node counts in its chances like so many passes."""
SURE_DECAY = 0.9
"""A chance above 1 or below 0 marks a sure result. Each ply shrinks the excess by this, so near wins rank first."""
UNSURE = 1e-6
"""A chance that is not sure keeps this distance from 0 and 1."""

_KEY_FACTORS: NDArray[np.uint64] = scramble(np.arange(1, layout.SIZE + 1, dtype=np.uint64))  # type: ignore[arg-type, assignment]


class Tree(NamedTuple):
    nodes: NDArray[np.int32]
    chances: NDArray[np.float32]
    keys: NDArray[np.uint64]
    """For each node, a hash of its pond."""
    slots: NDArray[np.int32]
    """A hash table, with the latest node for each range of keys. Entries from before `clear` do no harm."""
    edges: NDArray[np.int32]
    priors: NDArray[np.float32]
    used: Numbers
    """The numbers of nodes and of edges."""
    root: Pond
    pond: Pond
    """Where the search is."""
    path: Numbers
    """The edges that led there."""


def new_tree(pond: Pond, room: int) -> Tree:
    """A tree of only its root, with room for about so many more nodes."""
    room += 4 * MOST_ACTIONS
    tree = Tree(
        np.empty((room, NODE_COLUMNS), np.int32),
        np.empty((room, CHANCE_COLUMNS), np.float32),
        np.empty(room, np.uint64),
        np.zeros(room, np.int32),
        np.empty((EDGES_PER_NODE * room, EDGE_COLUMNS), np.int32),
        np.empty(EDGES_PER_NODE * room, np.float32),
        np.empty(2, np.int64),
        pond.copy(),
        pond.copy(),
        np.zeros(DEEPEST, np.int64),
    )
    clear(tree)
    return tree


@inline
def clear(tree: Tree) -> None:
    """Forget all but the root's pond."""
    tree.used[0] = 1
    tree.used[1] = tree.nodes[0, COUNT] = tree.nodes[0, OPEN] = tree.nodes[0, PASSES] = 0
    for seat in range(SEATS):
        tree.chances[0, GUESS + seat] = 0


@jit
def grow(tree: Tree, net: Network, scratch: Scratch, budget: int, breadth: float, rng: Rng) -> int:
    """Spend about so many nodes, or fewer if the tree fills up, and return how many. `breadth` widens the root."""
    nodes = tree.nodes
    edges = tree.edges
    pond = tree.pond
    spent = 0
    while spent < budget and _has_room(tree):
        copy(tree.root, pond)
        node = depth = cost = 0
        while at(pond, layout.WINNER) == layout.NONE and depth < DEEPEST and _has_room(tree):
            leaf = nodes[node, COUNT] == 0
            if leaf:
                cost += _list_edges(tree, net, scratch, node, rng)
            while _should_open(tree, node):
                cost += _open_edge(tree, net, scratch, node)
            if nodes[node, ACTOR] == CHANCE:
                edge = nodes[node, FIRST] + nodes[node, PASSES] % nodes[node, COUNT]
            elif leaf:
                break
            else:
                edge = _most_promising(tree, node, EXTRA_PRIOR * breadth if depth == 0 else EXTRA_PRIOR)
            nodes[node, PASSES] += 1
            edges[edge, VISITS] += 1
            apply(pond, edges[edge, ACTION])
            node = edges[edge, CHILD]
            tree.path[depth] = edge
            depth += 1
        # A descent to a finished game judges nothing. It is charged by its depth, so that nodes still measure time.
        spent += cost if cost else 1 + depth // 2
        for index in range(depth - 1, -2, -1):
            node = edges[tree.path[index], CHILD] if index >= 0 else 0
            if nodes[node, OPEN] > 0 and nodes[node, ACTOR] == CHANCE:
                _average_rolls(tree, node)
            elif nodes[node, OPEN] > 0:
                _weigh_moves(tree, node)
    return spent


@inline
def _has_room(tree: Tree) -> bool:
    """Whether one more node could list and open all its edges."""
    return bool(tree.used[0] + MOST_ACTIONS <= len(tree.nodes) and tree.used[1] + MOST_ACTIONS <= len(tree.edges))


@inline
def _list_edges(tree: Tree, net: Network, scratch: Scratch, node: int, rng: Rng) -> int:
    """Return the nodes spent. Rolls come in random order, so that those visited first are a fair sample."""
    actions = scratch.actions
    pond = tree.pond
    rolls = actor(pond) == CHANCE
    count = legal_actions(pond, actions) if rolls else rank(net, pond, scratch.terms, actions, scratch.priors)
    first = tree.used[1]
    tree.used[1] += count
    tree.nodes[node, ACTOR] = actor(pond)
    tree.nodes[node, FIRST] = first
    tree.nodes[node, COUNT] = count
    for index in range(count):
        drawn = index + below(rng, count - index) if rolls else index
        tree.edges[first + index, ACTION] = actions[drawn]
        actions[drawn] = actions[index]
        tree.edges[first + index, VISITS] = 0
        tree.priors[first + index] = scratch.priors[index]
    return 0 if rolls else 1


@inline
def _should_open(tree: Tree, node: int) -> bool:
    """Whether the node's next edge is due. A seat whose open edges all lose for sure tries every other one."""
    opened = tree.nodes[node, OPEN]
    passes = tree.nodes[node, PASSES]
    if opened == tree.nodes[node, COUNT]:
        return False
    if opened == 0 or node == 0:
        return True
    if tree.nodes[node, ACTOR] == CHANCE:
        return bool(opened <= passes or passes >= ALL_ROLLS)
    if max(tree.priors[tree.nodes[node, FIRST] + opened], UNLIKELY) * (1 + passes / 2) >= LEAST_PRIOR:
        return True
    return bool(tree.chances[tree.edges[best_edge(tree, node), CHILD], tree.nodes[node, ACTOR]] < 0)


@inline
def _open_edge(tree: Tree, net: Network, scratch: Scratch, node: int) -> int:
    """Open the node's next edge, and return the nodes spent."""
    edge = tree.nodes[node, FIRST] + tree.nodes[node, OPEN]
    tree.nodes[node, OPEN] += 1
    copy(tree.pond, scratch.leaf)
    apply(scratch.leaf, tree.edges[edge, ACTION])
    key = _key(scratch.leaf)
    slot = (key >> np.uint64(32)) * np.uint64(len(tree.slots)) >> np.uint64(32)
    child = latest = tree.slots[slot] if tree.slots[slot] < tree.used[0] else 0
    while child > 0:
        if tree.keys[child] == key:
            tree.edges[edge, CHILD] = child
            return 0
        child = tree.nodes[child, NEXT]
    child = tree.used[0]
    tree.used[0] += 1
    tree.edges[edge, CHILD] = tree.slots[slot] = child
    tree.keys[child] = key
    tree.nodes[child, NEXT] = latest
    tree.nodes[child, COUNT] = tree.nodes[child, OPEN] = tree.nodes[child, PASSES] = 0
    spent = judge(net, scratch, 0.0 if node == 0 else LEAST_PRIOR)
    for seat in range(SEATS):
        tree.chances[child, seat] = tree.chances[child, GUESS + seat] = scratch.judged[seat]
    return spent


@inline
def _key(pond: Pond) -> np.uint64:
    """A hash of the entries that actions change. The occupants follow from them."""
    key = np.uint64(0)
    for index in range(layout.FIELD, layout.PLAYERS):
        key += _KEY_FACTORS[index] * np.uint64(pond[index])
    return key


@inline
def _most_promising(tree: Tree, node: int, extra_prior: float) -> int:
    seat = tree.nodes[node, ACTOR]
    first = tree.nodes[node, FIRST]
    own = tree.chances[node, seat]
    bonus = EXPLORATION * (max(own * (1 - own), 0) + 1e-3) * sqrt(1 + tree.nodes[node, PASSES])
    best, top = 0, -np.inf
    for edge in range(first, first + tree.nodes[node, OPEN]):
        share = tree.priors[edge] + extra_prior
        promise = tree.chances[tree.edges[edge, CHILD], seat] + bonus * share / (1 + tree.edges[edge, VISITS])
        if promise > top:
            best, top = edge, promise
    return best


@inline
def best_edge(tree: Tree, node: int) -> int:
    seat = tree.nodes[node, ACTOR]
    first = tree.nodes[node, FIRST]
    best, top = 0, -np.inf
    for edge in range(first, first + tree.nodes[node, OPEN]):
        if tree.chances[tree.edges[edge, CHILD], seat] > top:
            best, top = edge, tree.chances[tree.edges[edge, CHILD], seat]
    return best


@inline
def _weigh_moves(tree: Tree, node: int) -> None:
    """Set the node's chances between its best child's and the mean of its children's, weighted by their visits.

    The best child alone would not do, since the largest of several guesses tends to be too large.
    """
    nodes = tree.nodes
    chances = tree.chances
    best = tree.edges[best_edge(tree, node), CHILD]
    own = chances[best, nodes[node, ACTOR]]
    if own < 0 and nodes[node, OPEN] < nodes[node, COUNT]:
        return
    weight = 1 + BEST_CHILD_WEIGHT * (1 + nodes[node, PASSES])
    guess_weight = 0.0 if node == 0 else GUESS_WEIGHT
    for seat in range(SEATS):
        if 0 <= own <= 1:
            weighted = weight * chances[best, seat] + guess_weight * chances[node, GUESS + seat]
            for edge in range(nodes[node, FIRST], nodes[node, FIRST] + nodes[node, OPEN]):
                weighted += np.float32(tree.edges[edge, VISITS]) * chances[tree.edges[edge, CHILD], seat]
            chances[node, seat] = _unsure(weighted / (weight + guess_weight + nodes[node, PASSES]))
        else:
            result = 1.0 if chances[best, seat] > 1 else 0.0
            chances[node, seat] = result + SURE_DECAY * (chances[best, seat] - result)


@inline
def _average_rolls(tree: Tree, node: int) -> None:
    """Set the node's chances to the mean guess over all rolls, corrected by what the visited ones have shown.

    Until all rolls are open, the network's guess for the node itself stands in for that mean.
    """
    chances = tree.chances
    first = tree.nodes[node, FIRST]
    count = tree.nodes[node, COUNT]
    opened = tree.nodes[node, OPEN]
    for seat in range(SEATS):
        guessed = corrected = 0.0
        for edge in range(first, first + opened):
            child = tree.edges[edge, CHILD]
            guessed += chances[child, GUESS + seat]
            corrected += chances[child, seat] - chances[child, GUESS + seat]
        mean = guessed / count if opened == count else chances[node, GUESS + seat]
        chances[node, seat] = _unsure(mean + corrected / min(tree.nodes[node, PASSES] + 1, count))


@inline
def _unsure(chance: float) -> float:
    return min(max(chance, UNSURE), 1 - UNSURE)
