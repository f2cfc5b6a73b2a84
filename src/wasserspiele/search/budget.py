"""Spending a budget. Kernels know no clock: they work in slices of nodes, and the meter is asked in between."""

from dataclasses import dataclass
from time import perf_counter


@dataclass(frozen=True)
class Budget:
    """How long to think: exactly one of the two is set. With `nodes` the result is reproducible."""

    seconds: float | None = None
    nodes: int | None = None


class Meter:
    """Starts running when it is made.

    >>> meter = Meter(Budget(nodes=250))
    >>> while nodes := meter.grant(100):
    ...     meter.spend(nodes)
    ...     print(nodes)
    100
    100
    50
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.spent = 0
        self._start = perf_counter()

    def grant(self, most: int) -> int:
        """How many nodes the next slice may take: 0 once the budget is used up."""
        if self.budget.nodes is not None:
            return max(0, min(most, self.budget.nodes - self.spent))
        return most if self.used() < 1 else 0

    def spend(self, nodes: int) -> None:
        self.spent += nodes

    def used(self) -> float:
        """The share of the budget that is gone."""
        if self.budget.seconds is not None:
            return (perf_counter() - self._start) / self.budget.seconds
        return self.spent / (self.budget.nodes or 1)
