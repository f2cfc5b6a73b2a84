"""The interface that the states of all games share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Literal, Self

CHANCE: Final = "chance"

Actor = int | Literal["chance"] | None
Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Event:
    """Something that an action caused. The log, the animation and all statistics are made from events."""


class State(ABC):
    """An immutable moment of a game. Equal ones have equal hashes, and any can be copied or pickled."""

    __slots__ = ()

    game: ClassVar[str]

    @property
    @abstractmethod
    def actor(self) -> Actor:
        """The seat that decides, counted from 0. `CHANCE` while dice are due, and None after the end."""

    @property
    @abstractmethod
    def players(self) -> int: ...

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The seats that have won: none while the game runs, and all of them when a team has won."""

    @abstractmethod
    def legal_actions(self) -> list[str]:
        """All that the actor may do, in a stable order. For `CHANCE` these are the possible rolls."""

    @abstractmethod
    def advance(self, action: str) -> tuple[Self, list[Event]]:
        """Like `apply`, but also tell what happened, in order."""

    @abstractmethod
    def position(self) -> Json:
        """The state as JSON-ready data, from which `from_position` restores it."""

    @property
    @abstractmethod
    def dice(self) -> int:
        """How many dice are thrown now: 0 unless `CHANCE` acts."""

    @abstractmethod
    def outcome(self, faces: Sequence[int]) -> str:
        """The action that these faces spell. If it is not legal, the dice are thrown again."""

    @abstractmethod
    def _repr_svg_(self) -> str:
        """The state as a picture that needs nothing else. Notebooks show it."""

    def apply(self, action: str) -> Self:
        """The state after the action. Raises `IllegalAction` with the reason if it is not legal."""
        return self.advance(action)[0]

    def chances(self) -> dict[str, float]:
        """Each possible roll with its probability. Empty unless `CHANCE` acts."""
        rolls = self.legal_actions() if self.actor == CHANCE else []
        return {roll: 1 / len(rolls) for roll in rolls}

    def __repr__(self) -> str:
        return f"from_position({self.position()!r})"
