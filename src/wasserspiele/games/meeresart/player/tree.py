"""Best-first expectation search. The tree grows a leaf at a time, so the search can stop after any slice.

Work is shared among rolls by their probability, and among actions by how close they are to the best. A chain of
encounters is thus cut off wherever it has become unlikely, and the network's value stands in for the rest.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import MOST_ACTIONS, MOVE, Sea, Seas, as_int64
from wasserspiele.games.meeresart.kernel.play import apply, chance_of, dice_act
from wasserspiele.games.meeresart.player.candidates import sensible_actions, without_absurd_moves
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.network import Network, evaluate
from wasserspiele.games.meeresart.player.objective import ENCOUNTER_COST, cost
from wasserspiele.games.meeresart.player.one_ply import Scratch
from wasserspiele.games.meeresart.player.recall import ENTRIES, key_of
from wasserspiele.search.jit import inline, jit

Nodes: TypeAlias = Any
NODE = np.dtype(
    [
        ("value", "f4"),  # The expected cost of the node's state.
        ("encounters", "f4"),  # How many of them that cost includes.
        ("chance", "f4"),  # Of the roll that leads here, or 0 after a decision.
        ("work", "f4"),  # How many states were judged below it.
        ("cost", "f4"),  # What any action of the state adds to the value.
        ("action", "i4"),
        ("parent", "i4"),
        ("first", "i4"),  # The children lie side by side.
        ("children", "i4"),
    ]
)
UNKNOWN = -1e9
"""The value of a state between roll and move, which the network does not judge, until its moves are valued."""
BROAD = (0.3, 0.3)
"""Temperatures at the root and below it. An action that is so many turns behind the best gets 1/e of its work."""
NARROW = (0.15, 0.07)
"""For the familiar board, whose network errs less. They are as good as the broad ones with three times the nodes."""
HEAD_START = 8
"""The work that a child counts as having had already, so that new children take turns by their shares."""


@jit
def grow(
    guide: Guide, seas: Seas, net: Network, scratch: Scratch, nodes: Nodes, size: int, work: int, plain: int
) -> int:
    """Expand leaves for about this much work, and until the root has a value. Returns the tree's new size.

    `seas` holds the root and two spares, and `scratch` the temperatures. With `plain`, absurd moves are left out.
    """
    while (work > 0 or nodes[0].value == UNKNOWN) and size + MOST_ACTIONS < len(nodes):
        seas[1] = seas[0]
        node = 0
        while nodes[node].children:
            node = _neediest_child(nodes, node, scratch.temperatures[int(node > 0)])
            apply(guide.chart, seas[1], as_int64(nodes[node].action))
        count = _expand(guide, seas, net, scratch, nodes, node, size, plain)
        size += count
        work -= max(count, 1)
        _back_up(nodes, node, count if count else HEAD_START)
    return size


@inline
def _neediest_child(nodes: Nodes, node: int, temperature: float) -> int:
    """The child that has had the least work for its share."""
    parent = nodes[node]
    neediest, most = 0, -1.0
    for index in range(parent.first, parent.first + parent.children):
        child = nodes[index]
        if child.value == UNKNOWN:
            return index
        share = child.chance if child.chance else np.exp((parent.value - parent.cost - child.value) / temperature)
        need = share / (child.work + HEAD_START)
        if need > most:
            neediest, most = index, need
    return neediest


@inline
def _expand(
    guide: Guide, seas: Seas, net: Network, scratch: Scratch, nodes: Nodes, node: int, size: int, plain: int
) -> int:
    sea = seas[1]
    count = sensible_actions(guide.chart, sea, scratch.choices)
    if plain:
        count = without_absurd_moves(guide.chart, sea, scratch.choices, count)
    nodes[node].first = size
    nodes[node].children = count
    nodes[node].cost = cost(sea)
    for index in range(count):
        child = nodes[size + index]
        action = as_int64(scratch.choices.actions[index])
        seas[2] = seas[1]
        apply(guide.chart, seas[2], action)
        child.value, child.encounters = _judge(guide, seas[2], net, scratch)
        child.chance = chance_of(sea, action) if dice_act(sea) else 0
        child.action = action
        child.parent = node
        child.work = child.first = child.children = 0
    return count


@inline
def _judge(guide: Guide, sea: Sea, net: Network, scratch: Scratch) -> tuple[float, float]:
    """The state's cost and encounters."""
    if sea.phase == MOVE:
        return UNKNOWN, 0.0
    recall, key = scratch.recall, key_of(sea)
    entry = key % np.uint64(ENTRIES)
    if recall.keys[entry] != key:
        recall.keys[entry] = key
        recall.values[entry] = evaluate(guide, sea, net, scratch.activations, scratch.spare)
        recall.encounters[entry] = scratch.activations.encounters
    return float(recall.values[entry]), float(recall.encounters[entry])


@inline
def _back_up(nodes: Nodes, node: int, work: float) -> None:
    """Update the values from the node up to the root.

    This stops at a roll whose outcomes are not all known. The next descent then comes the same way, and judges them.
    """
    while True:
        parent = nodes[node]
        lowest = np.inf
        mean = mean_encounters = best_encounters = 0.0
        for index in range(parent.first, parent.first + parent.children):
            child = nodes[index]
            if child.value < lowest:
                lowest, best_encounters = child.value, child.encounters
            mean += child.chance * child.value
            mean_encounters += child.chance * child.encounters
        if lowest == UNKNOWN:
            return
        if parent.children and nodes[parent.first].chance:
            parent.value = parent.cost + mean
            parent.encounters = parent.cost / ENCOUNTER_COST + mean_encounters
            below = 0.0
            for index in range(parent.first, parent.first + parent.children):
                below += nodes[index].work
            work = max(work, below - parent.work)
        elif parent.children:
            parent.value = parent.cost + lowest
            parent.encounters = best_encounters
        parent.work += work
        if node == 0:
            return
        node = parent.parent
