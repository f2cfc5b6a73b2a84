"""The search as Python sees it: growing a tree within a budget, and reading the results off it."""

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import MOST_ACTIONS, Sea, new_seas
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.network import Network
from wasserspiele.games.meeresart.player.objective import ENCOUNTER_COST
from wasserspiele.games.meeresart.player.one_ply import new_scratch
from wasserspiele.games.meeresart.player.tree import BROAD, NARROW, NODE, UNKNOWN, grow
from wasserspiele.search.budget import Budget, BudgetTracker

SLICE_NODES = 200
"""The nodes between two looks at the clock."""
MOST_NODES = 1_000_000
"""When the tree is full, the search ends early."""
CLEAR_LEAD = 1.5
"""An action that is this many turns ahead of all others needs no more search. The lead shrinks as the tree grows."""
_SPARE_NODES = 13 * MOST_ACTIONS
"""Room beyond any budget for judging each move after each roll."""


class Search:
    """Searches when it is made, from a state between the opening and the end."""

    def __init__(
        self,
        guide: Guide,
        sea: Sea,
        net: Network,
        tracker: BudgetTracker,
        doubt: float,
        *,
        until_clear: bool = False,
        with_absurd: bool = False,
    ) -> None:
        """With `until_clear` the search ends as soon as one action has a clear lead.

        Absurd moves are looked at on the familiar board, or `with_absurd`. Elsewhere the network cannot be trusted to
        tell a clever one from marking time.
        """
        plain = int(not (with_absurd or guide["chart"]["familiar"]))
        self._nodes = nodes = np.empty(min(tracker.budget.nodes or MOST_NODES, MOST_NODES) + _SPARE_NODES, NODE)
        nodes[0] = 0
        nodes[0]["value"] = UNKNOWN
        seas = new_seas(sea, count=3)
        scratch = new_scratch(doubt)
        scratch["temperatures"] = NARROW if guide["chart"]["familiar"] else BROAD
        self.size = 1

        def grow_by(work: int) -> int:
            before = self.size
            self.size = grow(guide, seas, net, scratch, nodes, before, work, plain)
            if self.size + MOST_ACTIONS >= len(nodes) or (until_clear and self._has_clear_lead()):
                return 0
            return max(work, self.size - before)

        tracker.spend(grow_by, SLICE_NODES)

    def turns(self) -> float:
        """The expected turns left, which is the cost less that of the encounters."""
        return _turns(self._nodes[0])

    def turns_after(self, action: int) -> float:
        """The same after one of the root's actions or rolls."""
        return _turns(self._nodes[1 + self._nodes["action"][1 : 1 + self._nodes[0]["children"]].tolist().index(action)])

    def ranked_actions(self) -> list[int]:
        """The sensible actions, best first."""
        actions: list[int] = self._nodes["action"][self._ranked(0)].tolist()
        return actions

    def lines(self) -> list[tuple[float, list[int]]]:
        """For each sensible action, best first: its cost above the best one's, and the line up to the next roll."""
        ranked = self._ranked(0)
        values = self._nodes["value"]
        return [(float(values[child] - values[ranked[0]]), self._line(child)) for child in ranked]

    def _has_clear_lead(self) -> bool:
        """The root's children are the nodes that follow it."""
        values = sorted(self._nodes["value"][1 : 1 + self._nodes[0]["children"]].tolist())
        return len(values) < 2 or bool(values[1] - values[0] > CLEAR_LEAD / (1 + self.size / 100) ** 0.5)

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


def first_look(guide: Guide, sea: Sea, net: Network, *, with_absurd: bool = False) -> Search:
    """The smallest search, which judges each action once, or each move after each roll."""
    return Search(guide, sea, net, BudgetTracker(Budget(nodes=1)), 0.0, with_absurd=with_absurd)


def nodes_for(work: int, sea: Sea) -> int:
    """How many nodes take as long as `work` nodes do in a usual game. More rescuers and swimmers take longer."""
    rescuers = int(sea["players"] * sea["figures"])
    effort = 0.3 + rescuers / 25 + (rescuers + 5) * (rescuers + int(sea["swimmers"])) / 700
    return max(1, int(work / max(1.0, effort)))


def _turns(node: np.void) -> float:
    return float(node["value"]) - ENCOUNTER_COST * float(node["encounters"])
