"""Estimates with 95% intervals.

They are made from running sums of whole numbers. Those are exact in any order, and need no more memory in a long run.
"""

from dataclasses import dataclass
from math import inf, sqrt

from scipy import stats

CONFIDENCE = 0.95

Estimate = dict[str, float | None]
"""`mean`, `low` and `high`. A number is None if there were too few games to tell it."""


def _estimate(mean: float | None = None, low: float | None = None, high: float | None = None) -> Estimate:
    # Rounding hides the last bits, in which computers may differ.
    numbers = {"mean": mean, "low": low, "high": high}
    return {key: None if number is None else round(float(number), 4) for key, number in numbers.items()}


@dataclass
class Sums:
    """How many values were added, their sum, and the sum of their squares."""

    n: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.n += 1
        self.total += value
        self.squares += value * value

    def mean(self, least: float = -inf) -> Estimate:
        """The mean with Student's interval. The interval is cut off at `least`, below which no mean can lie."""
        if self.n < 2:
            return _estimate(self.total if self.n else None)
        mean = self.total / self.n
        variance = (self.n * self.squares - self.total**2) / (self.n * (self.n - 1))
        # `stats.t.interval` has no answer for a variance of 0.
        margin = stats.t.ppf((1 + CONFIDENCE) / 2, self.n - 1) * sqrt(variance / self.n)
        return _estimate(mean, max(least, mean - margin), mean + margin)


def share(successes: int, trials: int) -> Estimate:
    """A rate with Wilson's interval."""
    if not trials:
        return _estimate()
    interval = stats.binomtest(successes, trials).proportion_ci(CONFIDENCE, method="wilson")
    return _estimate(successes / trials, interval.low, interval.high)
