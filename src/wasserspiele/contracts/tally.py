"""What a game supplies to be measured: which of its events the lab counts, and how its length can be foretold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from wasserspiele.core.state import Event, Json
from wasserspiele.locales import Words

CAP = 4000
"""After this many actions, rolls included, simulations and adapters cut a game off."""


@dataclass(frozen=True)
class Measure:
    """The number of events of some kind in a game."""

    key: str
    """Its name in JSON and CSV."""
    label: str
    """Its name for people, as a message of the catalogue."""
    counts: Callable[[Event], bool]


@dataclass(frozen=True)
class DerivedMeasure:
    """A number of 0 or more that takes all of a game's events to tell. `key` and `label` are those of a `Measure`."""

    key: str
    label: str
    value: Callable[[Sequence[Event], int], int]
    """Is given the events and the number of players."""


@dataclass(frozen=True)
class SeatMeasure:
    """A sum for each seat. `key` and `label` are those of a `Measure`."""

    key: str
    label: str
    amount: Callable[[Event, int], int]
    """What an event adds for a seat."""


@dataclass(frozen=True)
class Forecast:
    """How the new-game form foretells a game's length.

    A trait is a number that describes a start, such as the logarithm of the distance to the goal. The expected length
    is the exponential of a weighted sum of the traits.
    """

    traits: Callable[[Any], dict[str, float] | None]
    """Gives the traits of a start state by name, or None if its length cannot be foretold."""
    weights: Path
    """The JSON file to which `python -m tools.lengths` writes the weights that it has fitted."""
    sample: Callable[[Random], Json]
    """Gives random options for the games that the weights are fitted to. Every trait must come up."""
    about: Callable[[int, Words], str]
    """Puts an expected length into words."""
    seconds: float
    """About how long the page takes to act out one seat's turn, at normal speed."""


@dataclass(frozen=True)
class Tally:
    length: Measure
    incidents: tuple[Measure, ...] = ()
    in_rounds: bool = False
    """Whether the length is given in rounds: its count is divided by the number of players, and rounded up."""
    forecast: Forecast | None = None
    derived: tuple[DerivedMeasure, ...] = ()
    by_seat: tuple[SeatMeasure, ...] = ()

    @property
    def measures(self) -> tuple[Measure, ...]:
        return (self.length, *self.incidents)
