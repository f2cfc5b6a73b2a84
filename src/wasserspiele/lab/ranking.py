"""Who beats whom, and the Bradley–Terry ratings that follow.

A game counts as a win of the winner's seat over each seat of another bot. Between equal bots these wins are even,
however many seats each has.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import log

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from wasserspiele.core.state import Json
from wasserspiele.lab.lineups import Lineup
from wasserspiele.lab.statistics import NORMAL_QUANTILE, Estimate, Sums, cautious_variance, estimate, student_quantile

ELO = 400 / log(10)
"""Elo points for one unit of log odds: 400 points are odds of ten to one."""
MOST_STEPS = 500

Array = NDArray[np.float64]
Outcome = tuple[Lineup, tuple[int, ...]]
"""A finished game's line-up and the seats that won it."""


class Ranking:
    """Running sums of whole blocks. Arrays have a row for each pair of bots."""

    def __init__(self, bots: Sequence[str]) -> None:
        self._bots = list(bots)
        self._pairs = {pair: row for row, pair in enumerate(combinations(bots, 2))}
        self._games: Counter[tuple[str, str]] = Counter()
        self._games_won: Counter[tuple[str, str]] = Counter()
        self._shares: defaultdict[tuple[str, str], Sums] = defaultdict(Sums)
        self._sizes = Sums()
        self._wins = np.zeros((len(self._pairs), 2))
        """The wins of the pair's first bot, and those of its second."""
        self._products = np.zeros((self._wins.size, self._wins.size))
        """Over all blocks, the products of any two of a block's wins."""
        self.blocks = 0

    def add(self, block: Sequence[Outcome]) -> None:
        wins: Counter[tuple[str, str]] = Counter()
        for lineup, winners in block:
            self._games.update(combinations(sorted(set(lineup)), 2))
            beaten = [bot for seat, bot in enumerate(lineup) if seat not in winners]
            won = [(lineup[seat], loser) for seat in winners for loser in beaten if loser != lineup[seat]]
            wins.update(won)
            self._games_won.update(set(won))
        for first, second in self._pairs:
            self._shares[first, second].add(self.blocks, wins[first, second], wins[first, second] + wins[second, first])
        counts = np.array([(wins[pair], wins[pair[::-1]]) for pair in self._pairs], float)
        self._wins += counts
        self._products += np.outer(counts, counts)
        self._sizes.add(self.blocks, 0, wins.total())
        self.blocks += 1

    def pairs(self) -> list[Json]:
        """Each pair with the first bot's share of the wins between the two."""
        return [
            {
                "bots": [first, second],
                "games": self._games[min(first, second), max(first, second)],
                "wins": [self._games_won[first, second], self._games_won[second, first]],
                **self._shares[first, second].share(),
            }
            for first, second in self._pairs
        ]

    def ratings(self) -> dict[str, Estimate]:
        """Each bot's distance from the bots' mean, in Elo points. There are none unless games link all bots."""
        if not self._linked("weak"):
            return {bot: estimate() for bot in self._bots}
        sides = np.array([[(bot == first) - (bot == second) for bot in self._bots] for first, second in self._pairs])
        strengths = _fit(sides, self._wins)
        margins = self._margins(sides, expit(sides @ strengths))
        return {
            bot: estimate(ELO * strength, ELO * (strength - margin), ELO * (strength + margin), digits=1)
            for bot, strength, margin in zip(self._bots, strengths, margins, strict=True)
        }

    @property
    def one_sided(self) -> bool:
        """Whether some bots never lost to the rest. The games then set no upper limit to their lead."""
        return self._linked("weak") and not self._linked("strong")

    def _linked(self, connection: str) -> bool:
        beats = np.array([[self._games_won[winner, loser] for loser in self._bots] for winner in self._bots])
        return bool(connected_components(beats, connection=connection, return_labels=False) == 1)

    def _margins(self, sides: Array, chances: Array) -> Array:
        """Half of each interval, from the sandwich estimate of the variance with blocks as its units.

        From very few blocks that is wider than it could be even if each block were a single game, which caps it.
        """
        decided = self._wins.sum(axis=1)
        information = decided * chances * (1 - chances)
        inverse, leverage = _inverse_and_leverage(sides, information)
        pulls = inverse @ sides.T  # How far one unexpected win within a pair moves each strength.
        blocks = self._sizes.blocks
        pair_blocks = np.array([max(1, self._shares[pair].blocks) for pair in self._pairs])
        widest: Array = NORMAL_QUANTILE * np.abs(pulls) @ np.sqrt(information * decided / pair_blocks)
        if blocks < 2:
            return widest
        surprises = np.column_stack([1 - chances, -chances])
        effects = (pulls[:, :, None] * surprises).reshape(len(self._bots), -1)
        seen = ((effects @ self._products) * effects).sum(axis=1)
        # The added wins of the fit scatter too. Where one bot wins everything, nothing else does.
        added = pulls**2 @ (leverage / 2 * (surprises**2).sum(axis=1))
        variance = np.vectorize(cautious_variance)(seen, pulls**2 @ information, blocks) + added
        margins: Array = np.minimum(widest, student_quantile(blocks) * np.sqrt(variance))
        return margins


def _fit(sides: Array, wins: Array) -> Array:
    """The strengths in log odds, by Firth's penalised likelihood, which keeps them finite.

    The penalty acts as a few added games, half won by each side: between two bots it is one game.
    `sides` has 1 for a pair's first bot and -1 for its second.
    """
    decided = wins.sum(axis=1)
    strengths = np.zeros(sides.shape[1])
    for _ in range(MOST_STEPS):
        chances = expit(sides @ strengths)
        _, leverage = _inverse_and_leverage(sides, decided * chances * (1 - chances))
        inverse, _ = _inverse_and_leverage(sides, (decided + leverage) * chances * (1 - chances))
        step = inverse @ sides.T @ (wins[:, 0] + leverage / 2 - (decided + leverage) * chances)
        size = np.abs(step).max()
        strengths += step / max(1, size)
        if size < 1e-7:
            break
    return strengths


def _inverse_and_leverage(sides: Array, information: Array) -> tuple[Array, Array]:
    """The inverse of the information about strengths that add up to 0, and each pair's part in deciding them."""
    evenly = 1 / sides.shape[1]
    inverse = np.linalg.inv(sides.T @ (information[:, None] * sides) + evenly) - evenly
    return inverse, information * ((sides @ inverse) * sides).sum(axis=1)
