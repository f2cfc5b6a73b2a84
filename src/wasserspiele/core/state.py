"""The interface that the states of all games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final, Literal, Self, TypeVar

CHANCE: Final = "chance"

Actor = int | Literal["chance"] | None
Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Event:
    """Something that an action caused, with the values after it.

    The log, the animation, the reasons of hints and all statistics read events. They run no rule again.
    """


class State(ABC):
    """An immutable moment of a game. Equal ones have equal hashes, and any can be copied or pickled."""

    __slots__ = ()

    game: ClassVar[str]

    identities: tuple[int, ...] = ()
    """Which piece is which, where the rules only count pieces but a picture tells them apart.

    Actions pass it on. It is no part of a state's equality, position or pickle. So whoever stores a position to show
    it later stores this beside it, and a cache of pictures needs it in its key.
    """

    _restore: ClassVar[Callable[[Json], "State"]]
    _draw: ClassVar[Callable[["State"], str]]

    @staticmethod
    def _connect(restore: Callable[[Json], "State"], draw: Callable[["State"], str]) -> None:
        """Unpickling and drawing need the registry of games, which the rules must not import. It hands both in here."""
        State._restore = restore
        State._draw = draw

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

    def apply(self, action: str) -> Self:
        """The state after the action. Raises `IllegalAction` with the reason if it is not legal."""
        return self.advance(action)[0]

    def with_identities(self, identities: Sequence[int]) -> Self:
        """An equal state with the `identities` that were stored beside its position."""
        return self

    def chances(self) -> dict[str, float]:
        """Each possible roll with its probability. Empty unless `CHANCE` acts."""
        rolls = self.legal_actions() if self.actor == CHANCE else []
        return {roll: 1 / len(rolls) for roll in rolls}

    def __repr__(self) -> str:
        return f"from_position({self.position()!r})"

    def _repr_svg_(self) -> str:
        """The state as a picture that needs nothing else. Notebooks show it."""
        return State._draw(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A state is pickled as its position, so that the pickle names no private module."""
        return State._restore, (self.position(),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


S = TypeVar("S", bound=State)


def play_through(state: S, actions: Iterable[str]) -> tuple[S, list[Event]]:
    """The state after all the actions, and all that happened on the way."""
    events: list[Event] = []
    for action in actions:
        state, caused = state.advance(action)
        events += caused
    return state, events
