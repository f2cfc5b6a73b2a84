"""95% confidence intervals for measured strength and speed."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Interval:
    """An estimate with its bounds. A format applies to all three numbers."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def share(successes: float, trials: int) -> Interval:
    """Wilson's interval for a rate.

    >>> f"{share(360, 400):.1%}"
    '90.0% (86.7% to 92.6%)'
    """
    rate = successes / trials
    pull = _Z**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = _Z * sqrt((rate * (1 - rate) + pull / 4) / trials) / (1 + pull)
    return Interval(rate, max(0.0, centre - reach), min(1.0, centre + reach))


def mean(samples: Sequence[float]) -> Interval:
    """Student's interval for a mean. From five samples on, the series for his quantile is within 1%.

    >>> f"{mean([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]):.2f}"
    '5.50 (3.33 to 7.67)'
    """
    centre = fmean(samples)
    freedom = len(samples) - 1
    quantile = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    quantile += (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    reach = quantile * stdev(samples) / sqrt(len(samples))
    return Interval(centre, centre - reach, centre + reach)
