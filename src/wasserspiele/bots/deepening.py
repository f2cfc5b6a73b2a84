"""The coach's searches. Hints and reviews make the very same ones, so that they cannot contradict each other.

A search's depth is its budget in nodes, which gives the same result every time. A slow computer or a large board only
ends the series earlier.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from time import perf_counter

from wasserspiele.contracts.engine import Rating
from wasserspiele.core.state import State
from wasserspiele.search.budget import Budget


@dataclass(frozen=True)
class Effort:
    depths: tuple[int, ...] = (1000, 6000, 36_000, 200_000)
    seconds: float = 1.5
    """A further search is left out if it would probably take longer than this."""
    clock: Callable[[], float] = field(default=perf_counter, repr=False)


FOR_A_HINT = Effort()
FOR_A_GLANCE = Effort(FOR_A_HINT.depths[:2], seconds=0.2)
FOR_A_REVIEW = Effort(seconds=3 * FOR_A_HINT.seconds)
"""It is more patient than a hint, so that it reaches each depth that a hint can have had."""


def deepening(rate: Callable[[State, Budget], list[Rating]], state: State, effort: Effort) -> Iterator[list[Rating]]:
    """The ratings of one search after another, each deeper than the last."""
    seconds_per_node = 0.0
    for number, nodes in enumerate(effort.depths):
        if nodes * seconds_per_node > effort.seconds:
            return
        began = effort.clock()
        ratings = rate(state, Budget(nodes=nodes))
        # The first search also prepares the board, and so says nothing about the pace.
        seconds_per_node = (effort.clock() - began) / nodes if number else 0.0
        yield ratings
