"""Telling mistakes from moves that the coach cannot fault.

A move's loss is how much worse it is than the best one. Searches of different depths disagree about that. So a move is
a mistake only if each of them finds a loss beyond doubt, and one that any of them would advise is none.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from wasserspiele.bots.deepening import Effort, deepening
from wasserspiele.contracts.engine import Engine, Rating
from wasserspiele.core.state import State

QUICK_DEPTHS = 2
"""Every decision is searched to so many of the depths. Only the suspects that may be named get the others."""
MOST_SECONDS = 25
"""After so long, no further suspect is examined."""


@dataclass(frozen=True)
class Mistake:
    index: int
    """How many actions came before it."""
    loss: float
    ratings: list[Rating]
    """Those of the deepest search, which also gives the loss."""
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
        self._end = effort.clock() + MOST_SECONDS

    def mistakes(self, decisions: Iterable[int], named: int) -> list[Mistake]:
        """The costliest first. They are confirmed until there are enough to be `named`."""
        brief = replace(self._effort, depths=self._effort.depths[:QUICK_DEPTHS])
        quick = (self._judged(n, deepening(self._engine.rate_briefly, self._states[n], brief)) for n in decisions)
        found: list[Mistake] = []
        for suspect in sorted(filter(None, quick), key=lambda each: -each.loss):
            if len(found) >= named or self._effort.clock() > self._end:
                found.append(suspect)
            elif mistake := self._confirmed(suspect.index):
                found.append(mistake)
        return sorted(found, key=lambda each: -each.loss)

    def _confirmed(self, index: int) -> Mistake | None:
        found = self._judged(index, deepening(self._engine.rate, self._states[index], self._effort))
        return found and replace(found, confirmed=True)

    def _judged(self, index: int, searches: Iterable[list[Rating]]) -> Mistake | None:
        for ratings in searches:
            if (loss := loss_of(self._actions[index], ratings)) <= self._doubt:
                return None
        return Mistake(index, loss, ratings)


def loss_of(action: str, ratings: Sequence[Rating]) -> float:
    return abs(ratings[0].value - next(rating.value for rating in ratings if rating.action == action))
