"""What a game supplies to be measured: which of its events to count, and how long it was."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from wasserspiele.core.state import Event, Json
from wasserspiele.locales import Words

CAP = 4000
"""After this many actions, rolls included, simulations and adapters cut a game off."""


@dataclass(frozen=True)
class Measure:
    key: str
    """Its name in JSON and CSV."""
    label: str
    """A message for the catalogue."""
    counts: Callable[[Event], bool]


@dataclass(frozen=True)
class Tally:
    length: Measure
    incidents: tuple[Measure, ...]
    traits: Callable[[Any], dict[str, float] | None]
    """Figures of a start state in which the logarithm of its length is about linear. None if there is no telling."""
    sample: Callable[[Random], Json]
    """Random options, from all that `traits` covers."""
    about: Callable[[int, Words], str]
    """An expected length in words."""
    seconds: float
    """About how long the page takes to act out one seat's turn, at normal speed."""
    in_rounds: bool = False
    """The length is its count over the number of players, rounded up."""

    @property
    def measures(self) -> tuple[Measure, ...]:
        return (self.length, *self.incidents)
