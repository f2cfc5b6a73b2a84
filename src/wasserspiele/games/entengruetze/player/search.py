"""The search as Python sees it: growing a tree within a budget, and reading the results off it."""

import numpy as np

from wasserspiele.games.entengruetze.kernel.convert import action_text, to_kernel
from wasserspiele.games.entengruetze.kernel.layout import NONE, PLAYERS, WEAKER, WINNER
from wasserspiele.games.entengruetze.kernel.play import CHANCE, apply
from wasserspiele.games.entengruetze.player.leaves import new_scratch
from wasserspiele.games.entengruetze.player.network import Chances, as_network
from wasserspiele.games.entengruetze.player.storage import shipped_weights
from wasserspiele.games.entengruetze.player.tree import (
    ACTION,
    ACTOR,
    CHILD,
    COUNT,
    FIRST,
    OPEN,
    VISITS,
    best_edge,
    clear,
    grow,
    new_tree,
)
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.search.budget import Budget, BudgetTracker
from wasserspiele.search.rng import generator

SLICE_NODES = 200
"""The nodes between two looks at the clock."""
MOST_NODES = 2_000_000
"""A larger budget is left unused, since a tree takes up to 132 bytes a node."""
MOST_NODES_PER_SECOND = 3_000_000
"""No processor judges more, so a short search needs only a small tree."""
LINE_ROUNDS = 5


class Search:
    """Searches when it is made. Each of the root's actions is judged once, however small the budget.

    A chance above 1 is a sure win, and one below 0 a sure loss. An index counts the root's actions.
    """

    def __init__(
        self, state: PondState, budget: Budget, seed: int = 0, breadth: float = 1.0, most_nodes: int = MOST_NODES
    ) -> None:
        tracker = BudgetTracker(budget)
        self._rng = generator(seed)
        self._net = as_network(shipped_weights(state.players))
        self._scratch = new_scratch()
        self._left = int(min(budget.nodes or 1 + MOST_NODES_PER_SECOND * (budget.seconds or 0), most_nodes))
        self._tree = tree = new_tree(to_kernel(state), self._left)
        tracker.spend(lambda nodes: self._grow(nodes, breadth), SLICE_NODES)

        edges = tree.edges[: tree.nodes[0, COUNT]]
        self._visits = edges[:, VISITS]
        self.root_chances: Chances = tree.chances[0, : state.players].astype(float)
        self.chances: Chances = tree.chances[edges[:, CHILD], : state.players].astype(float)
        """Each seat's chance after each action."""

    def _grow(self, nodes: int, breadth: float) -> int:
        spent = grow(self._tree, self._net, self._scratch, min(nodes, self._left), breadth, self._rng)
        self._left -= spent
        return spent

    def ranking(self) -> list[str]:
        """The actions as a bot prefers them: sure wins, then by how often the search came back to them."""
        own = self.own_chances()
        merit = own if own.max() > 1 else np.where(own < 0, own, own + self._visits)
        return [self.action(index) for index in np.argsort(-merit, kind="stable").tolist()]

    def own_chances(self) -> Chances:
        """The actor's chance after each action."""
        return self.chances[:, self._tree.nodes[0, ACTOR]]

    def action(self, index: int) -> str:
        return action_text(self._tree.root, int(self._tree.edges[index, ACTION]))

    def line(self, index: int) -> tuple[str, ...]:
        """The play that the search expects, starting with this action. It ends with a whole move.

        Beyond the tree each seat looks one move ahead. Food lands on any one of its fields.
        """
        tree = self._tree
        beyond = new_tree(tree.root, 0)
        pond = beyond.root
        moves_left = LINE_ROUNDS * int(pond[PLAYERS])
        rolled = tree.nodes[0, ACTOR] == CHANCE
        edge = index
        line = []
        while True:
            action, node, _ = tree.edges[edge].tolist()
            line.append(action_text(pond, action))
            apply(pond, action)
            moves_left -= int(not rolled and pond[WEAKER] == NONE)
            if moves_left == 0 or pond[WINNER] != NONE:
                return tuple(line)
            if tree.nodes[node, OPEN] == 0:
                tree, node = beyond, 0
                clear(tree)
                grow(tree, self._net, self._scratch, 1, 1.0, self._rng)
            rolled = tree.nodes[node, ACTOR] == CHANCE
            edge = tree.nodes[node, FIRST] if rolled else best_edge(tree, node)
