"""The search as Python sees it: growing a tree within a budget, and reading the results off it."""

import numpy as np

from wasserspiele.games.entengruetze.kernel.convert import action_text, to_kernel
from wasserspiele.games.entengruetze.kernel.play import apply
from wasserspiele.games.entengruetze.player.lines import LONGEST_LINE, write_line
from wasserspiele.games.entengruetze.player.network import Chances, as_network
from wasserspiele.games.entengruetze.player.one_ply import new_scratch
from wasserspiele.games.entengruetze.player.storage import shipped_weights
from wasserspiele.games.entengruetze.player.tree import ACTION, ACTOR, COUNT, FIRST, VISITS, grow, new_tree
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.search.budget import Budget, BudgetTracker
from wasserspiele.search.rng import generator

SLICE_NODES = 500
"""The nodes between two looks at the clock."""
MOST_NODES = 4_000_000
"""A tree takes up to 52 bytes a node. When it is full, the search ends early."""
MOST_NODES_PER_SECOND = 10_000_000
"""No processor judges more, so a short search needs only a small tree."""


class Search:
    """Searches when it is made. Each of the root's actions is judged once, however small the budget.

    A chance above 1 is a sure win, and one below 0 a sure loss. An index counts the root's actions.
    """

    def __init__(self, state: PondState, budget: Budget, seed: int = 0, breadth: float = 1.0) -> None:
        tracker = BudgetTracker(budget)
        self._rng = generator(seed)
        self._net = as_network(shipped_weights(state.players))
        self._scratch = new_scratch()
        room = min(budget.nodes or MOST_NODES_PER_SECOND * (budget.seconds or 0), MOST_NODES)
        self._tree = tree = new_tree(to_kernel(state), int(room))
        tracker.spend(lambda nodes: grow(tree, self._net, self._scratch, nodes, breadth, self._rng), SLICE_NODES)

        first, count = tree.links[0, [FIRST, COUNT]]
        self._children = np.arange(first, first + count)
        self.visits = tree.links[self._children, VISITS]
        self.root_chances: Chances = tree.chances[0, : state.players].astype(float)

    def own_chances(self) -> Chances:
        """The actor's chance after each action."""
        return np.asarray(self._tree.chances[self._children, self._tree.links[0, ACTOR]], float)

    def action(self, index: int) -> str:
        return action_text(self._tree.root, int(self._tree.links[self._children[index], ACTION]))

    def line(self, index: int) -> tuple[str, ...]:
        """The play that the search expects, starting with this action."""
        actions = np.empty(LONGEST_LINE, np.int64)
        count = write_line(self._tree, self._net, self._scratch, self._children[index], self._rng, actions)
        pond = self._tree.root.copy()
        line = []
        for action in actions[:count].tolist():
            line.append(action_text(pond, action))
            apply(pond, action)
        return tuple(line)
