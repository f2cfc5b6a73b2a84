"""Best-first expectation search. The tree grows a leaf at a time, so the search can stop after any slice.

Work is shared among rolls by their probability, and among actions by how close they are to the best. A chain of
encounters is thus cut off wherever it has become unlikely, and the network's value stands in for the rest.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import MOST_ACTIONS, MOVE, Chart, Sea, blank, wide
from wasserspiele.games.meeresart.kernel.play import apply, chance_of, dice_act
from wasserspiele.games.meeresart.player.network import Net, evaluate
from wasserspiele.games.meeresart.player.policy import DESK, Desk, Seas, cost, list_sensible, new_seas
from wasserspiele.search.budget import Meter
from wasserspiele.search.jit import inline, lean

Nodes: TypeAlias = Any
NODE = np.dtype(
    [
        ("value", "f4"),  # Of the node's state.
        ("chance", "f4"),  # Of the roll that leads here, or 0 after a decision.
        ("work", "f4"),  # The states valued below.
        ("cost", "f4"),
        ("action", "i4"),
        ("parent", "i4"),
        ("first", "i4"),  # The children lie side by side.
        ("children", "i4"),
    ]
)
MOST_NODES = 1_000_000
SLICE = 100
UNKNOWN = -1e9
"""The value of a state between roll and move, which the network does not judge, until its moves are valued."""
DOUBT = 0.3
"""An action that seems this many turns worse than the best gets 1/e of its work."""
CLEAR_LEAD = 1.5
HEAD_START = 8


class Tree:
    """The search from one state in which a seat acts."""

    def __init__(self, chart: Chart, sea: Sea, net: Net, meter: Meter, *, until_clear: bool) -> None:
        """Grow while the budget lasts or, with `until_clear`, until one action is far ahead."""
        self._nodes = np.empty(min(meter.budget.nodes or MOST_NODES, MOST_NODES) + 2 * MOST_ACTIONS, NODE)
        self._nodes[0] = 0
        seas, desk, size, work = new_seas(sea, count=3), blank(DESK), 1, 1
        while work and size + MOST_ACTIONS < len(self._nodes):
            before, size = size, _grow(chart, seas, net, desk, self._nodes, size, work)
            meter.spend(max(work, size - before))
            if until_clear and _lead(self._nodes) > CLEAR_LEAD:
                break
            work = meter.grant(SLICE)

    def best(self) -> int:
        return int(self._nodes[self._ranked(0)[0]]["action"])

    def lines(self) -> list[tuple[float, list[int]]]:
        """For each sensible action, best first: its value, and the decisions expected before the next roll."""
        cost = float(self._nodes[0]["cost"])
        return [(cost + max(0.0, float(self._nodes[child]["value"])), self._line(child)) for child in self._ranked(0)]

    def _ranked(self, node: int) -> list[int]:
        first, count = int(self._nodes[node]["first"]), int(self._nodes[node]["children"])
        order: list[int] = (first + np.argsort(self._nodes["value"][first : first + count], kind="stable")).tolist()
        return order

    def _line(self, node: int) -> list[int]:
        line = [int(self._nodes[node]["action"])]
        while (children := self._ranked(node)) and not self._nodes[children[0]]["chance"]:
            node = children[0]
            line.append(int(self._nodes[node]["action"]))
        return line


@lean
def _grow(chart: Chart, seas: Seas, net: Net, desk: Desk, nodes: Nodes, size: int, work: int) -> int:
    """Expand leaves for about this much work, and return the tree's new size."""
    while work > 0 and size + MOST_ACTIONS < len(nodes):
        seas[1] = seas[0]
        node = 0
        while nodes[node].children:
            node = _neediest_child(nodes, node)
            apply(chart, seas[1], wide(nodes[node].action))
        count = _expand(chart, seas, net, desk, nodes, node, size)
        size += count
        work -= max(count, 1)
        _back_up(nodes, node, count if count else HEAD_START)
    return size


@inline
def _neediest_child(nodes: Nodes, node: int) -> int:
    parent, neediest, most = nodes[node], 0, -1.0
    for index in range(parent.first, parent.first + parent.children):
        child = nodes[index]
        if child.value == UNKNOWN:
            return index
        share = child.chance if child.chance else np.exp((parent.value - parent.cost - child.value) / DOUBT)
        need = share / (child.work + HEAD_START)
        if need > most:
            neediest, most = index, need
    return neediest


@inline
def _expand(chart: Chart, seas: Seas, net: Net, desk: Desk, nodes: Nodes, node: int, size: int) -> int:
    sea = seas[1]
    count = list_sensible(chart, sea, desk.choices)
    nodes[node].first, nodes[node].children, nodes[node].cost = size, count, cost(chart, sea)
    for index in range(count):
        child, action = nodes[size + index], wide(desk.choices.actions[index])
        seas[2] = seas[1]
        apply(chart, seas[2], action)
        child.value = UNKNOWN if seas[2].phase == MOVE else evaluate(chart, seas[2], net, desk.mind, desk.spare)
        child.chance = chance_of(sea, action) if dice_act(sea) else 0
        child.action, child.parent, child.work, child.first, child.children = action, node, 0, 0, 0
    return count


@inline
def _back_up(nodes: Nodes, node: int, work: float) -> None:
    """Stops at a roll with outcomes still unknown, which is why the next descent comes the same way."""
    while True:
        parent, lowest, mean = nodes[node], np.inf, 0.0
        for index in range(parent.first, parent.first + parent.children):
            lowest = min(lowest, nodes[index].value)
            mean += nodes[index].chance * nodes[index].value
        if lowest == UNKNOWN:
            return
        if parent.children and nodes[parent.first].chance:
            parent.value, below = parent.cost + mean, 0.0
            for index in range(parent.first, parent.first + parent.children):
                below += nodes[index].work
            work = max(work, below - parent.work)
        elif parent.children:
            parent.value = parent.cost + lowest
        parent.work += work
        if node == 0:
            return
        node = parent.parent


@lean
def _lead(nodes: Nodes) -> float:
    """By how many turns the best action is ahead of the second."""
    best, second = np.inf, np.inf
    for index in range(nodes[0].first, nodes[0].first + nodes[0].children):
        second = min(second, max(best, nodes[index].value))
        best = min(best, nodes[index].value)
    return float(second - best)
