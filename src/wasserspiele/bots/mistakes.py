"""Telling mistakes from moves that the coach cannot fault.

A move's loss is how much worse it is than the best one. Searches of different depths disagree about that. So a move is
a mistake only if each of them finds a loss beyond doubt, and one that any of them would advise is none.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from wasserspiele.bots.deepening import Effort, deepening
from wasserspiele.contracts.engine import Engine, Rating
from wasserspiele.core.state import State

QUICK_DEPTHS = 2
"""A quick look searches to so many of the depths. Only the suspects that may be named get the others."""
MOST_SECONDS = 20.0
"""Once confirming has taken so long, no further mistake is confirmed."""


@dataclass(frozen=True)
class Mistake:
    index: int
    """How many actions came before it."""
    ratings: list[Rating]
    """Those of the deepest search."""
    confirmed: bool = False
    """Whether it was searched to all depths. Otherwise it is counted, but never named."""


class Examiner:
    """Examines the decisions of one game. A decision is known by its index among the actions."""

    def __init__(
        self, engine: Engine[Any], states: Sequence[State], actions: Sequence[str], doubt: float, effort: Effort
    ) -> None:
        self._engine = engine
        self._states = states
        self._actions = actions
        self._doubt = doubt
        self._effort = effort
        self._seconds_left = MOST_SECONDS
        self._rate_briefly = cache(engine.rate_briefly)

    def best_value(self, state: State) -> float:
        """That of the actor's best action, by the quick searches."""
        *_, ratings = self._quick_searches(state)
        return ratings[0].value

    def mistakes(self, suspects: Iterable[int], named: int) -> list[Mistake]:
        """The suspects that are mistakes. The first ones are confirmed, until there are enough to be `named`."""
        found: list[Mistake] = []
        for index in suspects:
            mistake = self._judged(index, self._quick_searches(self._states[index]))
            if mistake and len(found) < named and self._seconds_left > 0:
                mistake = self._confirmed(index)
            if mistake:
                found.append(mistake)
        return found

    def _quick_searches(self, state: State) -> Iterator[list[Rating]]:
        return deepening(self._rate_briefly, state, replace(self._effort, depths=self._effort.depths[:QUICK_DEPTHS]))

    def _confirmed(self, index: int) -> Mistake | None:
        began = self._effort.clock()
        found = self._judged(index, deepening(self._engine.rate, self._states[index], self._effort))
        self._seconds_left -= self._effort.clock() - began
        return found and replace(found, confirmed=True)

    def _judged(self, index: int, searches: Iterable[list[Rating]]) -> Mistake | None:
        for ratings in searches:
            if loss_of(self._actions[index], ratings) <= self._doubt:
                return None
        return Mistake(index, ratings)


def loss_of(action: str, ratings: Sequence[Rating]) -> float:
    return abs(ratings[0].value - next(rating.value for rating in ratings if rating.action == action))
