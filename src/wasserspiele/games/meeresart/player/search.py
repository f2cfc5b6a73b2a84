"""The search as Python sees it: growing a tree within a budget, and reading the results off it."""

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import MOST_ACTIONS, Chart, Sea, blank, new_seas
from wasserspiele.games.meeresart.player.network import Network
from wasserspiele.games.meeresart.player.one_ply import SCRATCH
from wasserspiele.games.meeresart.player.tree import NODE, grow, lead
from wasserspiele.search.budget import BudgetTracker

SLICE_NODES = 100
"""The nodes between two looks at the clock."""
MOST_NODES = 1_000_000
"""When the tree is full, the search ends early."""
CLEAR_LEAD = 1.5
"""An action that is this many turns ahead of all others needs no more search."""


class Search:
    """Searches when it is made, from a state in which a seat acts."""

    def __init__(self, chart: Chart, sea: Sea, net: Network, tracker: BudgetTracker, *, until_clear: bool) -> None:
        """With `until_clear` the search ends as soon as one action has a clear lead."""
        self._nodes = nodes = np.empty(min(tracker.budget.nodes or MOST_NODES, MOST_NODES) + 2 * MOST_ACTIONS, NODE)
        nodes[0] = 0
        seas = new_seas(sea, count=3)
        scratch = blank(SCRATCH)
        size = 1

        def grow_by(work: int) -> int:
            nonlocal size
            before, size = size, grow(chart, seas, net, scratch, nodes, size, work)
            if size + MOST_ACTIONS >= len(nodes) or (until_clear and lead(nodes) > CLEAR_LEAD):
                return 0
            return max(work, size - before)

        tracker.spend(grow_by, SLICE_NODES)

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
