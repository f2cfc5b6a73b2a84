"""The two scales on which the coach measures, and how finely it can: winning chances, and a team's turns.

`python -m benchmarks.coach` measures the doubts, and the error of a graph of chances.
"""

from dataclasses import dataclass
from math import floor


@dataclass(frozen=True)
class Scale:
    per_value: int
    """People are shown points of chance, or turns. An engine's value of 1 is so many of them."""
    step: int
    """Estimates are rounded to multiples of this."""
    doubt: float
    """A deeper search seldom shrinks the least loss that the coach's searches find by more than this value."""
    graph_error: int
    """How far a point of the graph can be off, in points or turns."""

    def rounded(self, value: float) -> int:
        """
        >>> CHANCES.rounded(0.574), CHANCES.rounded(-0.125), TURNS.rounded(2.5)
        (55, -15, 3)
        """
        size = self.step * floor(abs(value) * self.per_value / self.step + 0.5)
        return size if value > 0 else -size


CHANCES = Scale(per_value=100, step=5, doubt=0.05, graph_error=10)
TURNS = Scale(per_value=1, step=1, doubt=0.4, graph_error=2)


def percent(chance: float) -> int:
    """A rounded chance. Only what is sure gets 0 or 100.

    >>> [percent(chance) for chance in (0, 0.001, 0.52, 0.999, 1)]
    [0, 1, 50, 99, 100]
    """
    return CHANCES.rounded(chance) if chance in (0, 1) else min(max(CHANCES.rounded(chance), 1), 99)
