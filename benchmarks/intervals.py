"""95% confidence intervals for measured strength and speed."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy import stats


@dataclass(frozen=True)
class Interval:
    """An estimate with its bounds. A format applies to all three numbers."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def share(successes: int, trials: int) -> Interval:
    """Wilson's interval for a rate."""
    bounds = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    return Interval(successes / trials, bounds.low, bounds.high)


def mean(samples: Sequence[float]) -> Interval:
    """Student's interval for a mean."""
    centre = fmean(samples)
    reach = stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples)
    return Interval(centre, centre - reach, centre + reach)


def ratio(sums: NDArray[np.float64], counts: NDArray[np.float64]) -> Interval:
    """The interval for a mean over groups, such as games, that each have a sum and a count."""
    centre = sums.sum() / counts.sum()
    return mean((centre + (sums - centre * counts) / counts.mean()).tolist())
