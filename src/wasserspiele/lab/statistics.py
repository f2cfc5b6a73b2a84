"""Estimates with 95% intervals.

The games of a block share their dice, so only whole blocks are independent. Every interval therefore comes from how
much the blocks differ. Where a block is one game, these are the usual intervals of Student and Wilson.

They are made from exact running sums, which need no more memory in a long run.
"""

from fractions import Fraction
from math import inf, sqrt

from scipy.special import ndtri, stdtrit

CONFIDENCE = 0.95
NORMAL_QUANTILE = float(ndtri((1 + CONFIDENCE) / 2))
PRIOR_BLOCKS = 2
"""A few blocks can agree by chance. So the spread of wins also counts so many blocks of independent games, where that
makes it larger."""

Estimate = dict[str, float | None]
"""`mean`, `low` and `high`. A number is None if there were too few games to tell it."""


def estimate(
    mean: float | None = None, low: float | None = None, high: float | None = None, *, digits: int = 4
) -> Estimate:
    # Rounding hides the last bits, in which computers may differ. Adding zero takes the sign from a zero.
    numbers = {"mean": mean, "low": low, "high": high}
    return {key: None if number is None else round(float(number), digits) + 0.0 for key, number in numbers.items()}


def student_quantile(blocks: float) -> float:
    """By how many standard errors an interval from so many blocks reaches to each side."""
    return float(stdtrit(blocks - 1, (1 + CONFIDENCE) / 2))


def cautious_variance(scatter: float, independent: float, blocks: float) -> float:
    """A sum's variance, from the scatter of its blocks. `independent` is what independent games would give."""
    with_prior = (blocks * scatter + PRIOR_BLOCKS * independent) / (blocks - 1 + PRIOR_BLOCKS)
    return max(with_prior, blocks * scatter / (blocks - 1))


class Sums:
    """Running sums of values that come block by block."""

    def __init__(self) -> None:
        self.n = 0
        self.total: int | Fraction = 0
        self._block: int | None = None
        self._block_n = 0
        self._block_total: int | Fraction = 0
        # Over all blocks: the square of a block's count, the square of its total, and the product of the two.
        self._n_squares = 0
        self._total_squares: int | Fraction = 0
        self._products: int | Fraction = 0

    def add(self, block: int, total: int | Fraction, n: int = 1) -> None:
        """Add `n` values with this total."""
        if block != self._block:
            self._block = block
            self._block_n = self._block_total = 0
        self._n_squares += n * (2 * self._block_n + n)
        self._total_squares += total * (2 * self._block_total + total)
        self._products += total * self._block_n + n * self._block_total + total * n
        self._block_n += n
        self._block_total += total
        self.n += n
        self.total += total

    @property
    def blocks(self) -> float:
        """Kish's effective number of blocks. It is less than their count if they differ in size."""
        return self.n**2 / self._n_squares if self.n else 0

    def mean(self, least: float = -inf, *, digits: int = 4) -> Estimate:
        """The mean with Student's interval. The interval is cut off at `least`, below which no mean can lie."""
        if self.blocks < 2:
            return estimate(float(self.total / self.n) if self.n else None, digits=digits)
        mean = float(self.total / self.n)
        margin = self._margin(self._scatter())
        return estimate(mean, max(least, mean - margin), mean + margin, digits=digits)

    def change_of_share(self) -> Estimate:
        """The mean of values that are 1 for a win that was gained, and -1 for one that was lost.

        Often few games change their winner. So the interval allows for one more of each kind, as Bonett and Price's.
        """
        if self.blocks < 2:
            return self.mean()
        mean = float(self.total / self.n)
        margin = self._margin(self._scatter() + 2)
        return estimate(mean, max(-1, mean - margin), min(1, mean + margin))

    def share(self) -> Estimate:
        """The mean of values that are 0 or 1, with Wilson's interval for as many independent games as they are worth.

        A block is worth at least one game. It counts as no more where all values are alike, and so show no spread.
        """
        if not self.n:
            return estimate()
        rate = float(self.total / self.n)
        games = blocks = self.blocks
        if blocks >= 2 and 0 < rate < 1:
            independent = self.n * rate * (1 - rate)
            design_effect = cautious_variance(self._scatter(), independent, blocks) / independent
            games = max(blocks, self.n / design_effect * (NORMAL_QUANTILE / student_quantile(blocks)) ** 2)
        pull = NORMAL_QUANTILE**2 / games
        centre = (rate + pull / 2) / (1 + pull)
        margin = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return estimate(rate, centre - margin, centre + margin)

    def _scatter(self) -> float:
        """The sum of the squares by which the blocks' totals miss what the mean expects of them."""
        mean = Fraction(self.total, self.n)
        return float(self._total_squares - 2 * mean * self._products + mean**2 * self._n_squares)

    def _margin(self, scatter: float) -> float:
        return student_quantile(self.blocks) * sqrt(scatter * self.blocks / (self.blocks - 1)) / self.n
