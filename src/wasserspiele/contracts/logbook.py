"""What a game supplies to the logbook: its achievements, and what to say about a start."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from wasserspiele.core.state import Event, Json, State
from wasserspiele.drawing.svg import Svg
from wasserspiele.locales import Words

S = TypeVar("S", bound=State)
E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Story(Generic[S]):
    """A finished game, as one seat went through it."""

    seat: int
    start: S
    last: S
    moves: Sequence[Sequence[Event]]
    """What each action caused."""
    own_dice: bool
    rival_level: int
    """The place on the ladder of the strongest bot in another seat, or 0."""

    @property
    def is_won(self) -> bool:
        """By the rules, and not because somebody resigned."""
        return self.seat in self.last.winners

    def events(self, kind: type[E]) -> list[E]:
        return [event for events in self.moves for event in events if isinstance(event, kind)]


@dataclass(frozen=True)
class Achievement(Generic[S]):
    key: str
    """Logbooks store it, so it never changes."""
    title: str
    task: str
    """What earns it, in a sentence. Both texts are messages of the catalogue."""
    picture: Callable[[], Svg]
    """Gives a whole square picture without ids."""
    is_earned: Callable[[Story[S]], bool]


@dataclass(frozen=True)
class NextStart:
    """What a team might try next."""

    label: str
    options: Json


class Chronicle(Protocol[S]):
    @property
    def achievements(self) -> Sequence[Achievement[S]]: ...

    def favours(self, start: S, seat: int) -> bool:
        """Whether a start gives the seat a head start."""

    def describe(self, start: S, t: Words) -> tuple[str, str]:
        """A start's name, and its details in a line."""

    def next_starts(self, start: S, t: Words) -> Sequence[NextStart]:
        """What the same team could play after it has finished this start, the most fitting first."""
