"""Spending a budget. Compiled code knows no clock and hears no Ctrl-C, so it works in short slices."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from time import perf_counter

PLAYOUT_SLICE = 10**7


@dataclass(frozen=True)
class Budget:
    """How long to think: exactly one of `seconds` and `nodes` is set. With `nodes` the result is reproducible."""

    seconds: float | None = None
    nodes: int | None = None
    clock: Callable[[], float] = field(default=perf_counter, repr=False)


class BudgetTracker:
    """Spends a budget on one search. The time runs from when the tracker is made."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._start = budget.clock()

    def spend(self, search: Callable[[int], int], slice_nodes: int) -> None:
        """Call `search` with the nodes of one slice after another, until the budget is used up.

        It returns the nodes that it took, or 0 to stop early. The first slice is one node, however small the budget.

        >>> slices = []
        >>> BudgetTracker(Budget(nodes=250)).spend(lambda nodes: slices.append(nodes) or nodes, 100)
        >>> slices
        [1, 100, 100, 49]
        """
        spent = 0
        nodes = 1
        while nodes > 0 and (taken := search(nodes)):
            spent += taken
            if self.budget.nodes is not None:
                nodes = min(slice_nodes, self.budget.nodes - spent)
            else:
                nodes = slice_nodes if self.budget.clock() - self._start < (self.budget.seconds or 0) else 0


def playout_slices(actions: int) -> Iterator[int]:
    """So many actions of random play, in slices that each take a fraction of a second."""
    return (min(PLAYOUT_SLICE, actions - done) for done in range(0, actions, PLAYOUT_SLICE))
