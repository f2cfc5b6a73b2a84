"""Estimates with 95% intervals, from sums of whole numbers: exact in any order, and of one size for any run."""

from dataclasses import dataclass
from math import inf, sqrt

from scipy.special import stdtrit

from wasserspiele.search import intervals

Estimate = dict[str, float | None]
"""`mean`, `low` and `high`. What too few games cannot tell is None."""


def _estimate(mean: float | None = None, low: float | None = None, high: float | None = None) -> Estimate:
    # Rounding hides the last bits, in which computers may differ.
    numbers = {"mean": mean, "low": low, "high": high}
    return {key: None if number is None else round(float(number), 4) for key, number in numbers.items()}


@dataclass
class Sums:
    n: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.n += 1
        self.total += value
        self.squares += value * value

    def mean(self, least: float = -inf) -> Estimate:
        """With Student's interval, which ends at the least that the mean can be."""
        if self.n < 2:
            return _estimate(self.total if self.n else None)
        mean, variance = self.total / self.n, (self.n * self.squares - self.total**2) / (self.n * (self.n - 1))
        reach = stdtrit(self.n - 1, 0.975) * sqrt(variance / self.n)
        return _estimate(mean, max(least, mean - reach), mean + reach)


def share(successes: int, trials: int) -> Estimate:
    """With Wilson's interval."""
    if not trials:
        return _estimate()
    interval = intervals.share(successes, trials)
    return _estimate(interval.value, interval.low, interval.high)
