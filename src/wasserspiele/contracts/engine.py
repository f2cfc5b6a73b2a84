"""What a game supplies for the higher bot levels and the coach. Importing this does not load Numba."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from wasserspiele.core.cast import Cast
from wasserspiele.core.state import State
from wasserspiele.locales import Words
from wasserspiele.search.budget import Budget

S = TypeVar("S", bound=State)

TOP_RUNG = 8
"""The bots form a ladder. Its rungs count from 1, which is gentler than `easy`, up to this one, which is `strong`."""


@dataclass(frozen=True)
class Rating:
    """What the search thinks of one action."""

    action: str
    value: float
    """On the scale of `Engine.values`, for the actor."""
    line: tuple[str, ...]
    """The play that the search expects, starting with `action`."""


@dataclass(frozen=True)
class Playouts:
    """How many actions (rolls too) were made, and how many games were finished."""

    actions: int
    games: int


class Engine(ABC, Generic[S]):
    medium_rung: int
    """The rung that `medium` plays."""

    @abstractmethod
    def warm(self) -> None:
        """Compile or load all that the other methods need, so that their budgets hold."""

    @abstractmethod
    def choose(self, state: S, rung: int, budget: Budget | None, seed: int) -> str:
        """The action that a bot on this rung of the ladder takes.

        The top rung spends the whole budget. A lower one has its own number of nodes, so that it plays alike on every
        device, and a budget can only cut those short.
        """

    def choose_in_company(self, state: S, rung: int, seed: int, rolls_waited: int) -> str:
        """The same at a table where people have waited for so many rolls. A game with long turns may cut one short."""
        return self.choose(state, rung, None, seed)

    @abstractmethod
    def rate(self, state: S, budget: Budget) -> list[Rating]:
        """Every legal action of the acting seat, best first."""

    def rate_briefly(self, state: S, budget: Budget) -> list[Rating]:
        """The same values as `rate` gives. A line may hold only its first action, if that saves time."""
        return self.rate(state, budget)

    @abstractmethod
    def explain(self, state: S, rating: Rating, ratings: Sequence[Rating], cast: Cast, t: Words) -> str:
        """A sentence in the game's own terms that is true of the rating's line, and not of all the others."""

    @abstractmethod
    def values(self, state: S) -> tuple[float, ...]:
        """Each seat's winning chance or, for a team, the expected turns left. It is quick, and works on any state."""

    @abstractmethod
    def playouts(self, state: S, actions: int, seed: int) -> Playouts:
        """Play random games from `state` until this many actions are made."""

    @abstractmethod
    def solve(self, state: S) -> float:
        """The exact value, or a `ValueError` that says why there is none."""

    def network(self, state: S) -> str | None:
        """The name of the weights that play this state, if the engine has several sets."""
        return None

    def pars(self, start: S) -> dict[str, float]:
        """For a team game, the mean turns that each bot level needs from `start`. Takes a few seconds at most."""
        return {}

    def par(self, start: S, rung: int = TOP_RUNG) -> float | None:
        """One rung's entry in `pars`, without the work for the others."""
        return None
