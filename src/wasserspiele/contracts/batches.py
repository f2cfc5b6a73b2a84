"""What a game supplies so that learners can play many games at once in its kernel. It also needs an encoding.

`search/episodes.py` has the loop that all games share, and says what its arguments are.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from wasserspiele.contracts.encoding import Array, Encoding
from wasserspiele.core.state import State

S = TypeVar("S", bound=State)
Records = NDArray[np.void]


class BatchKernel(ABC, Generic[S]):
    """The compiled code for the games that have the options of `start`. One thread uses it at a time."""

    most_actions: int
    """No state has more legal actions."""

    def __init__(self, start: S) -> None:
        self.start = start

    @abstractmethod
    def pack(self, state: S) -> Records:
        """The state as an array of one record."""

    @abstractmethod
    def unpack(self, game: np.void) -> S:
        """The state of a record in which no roll is due."""

    @abstractmethod
    def play_on(self, terms: Any, episodes: Records, legal: NDArray[np.int32], games: Records, start: Records) -> int:
        """Run `search.episodes.play_on` with the game's own functions."""

    @abstractmethod
    def observe(self, episodes: Records, games: Records, observations: Array) -> None:
        """Fill rows of zeros with what the encoding shows each episode's seat. No roll is due in any of the games."""


def part_starts(encoding: Encoding[S], start: S, names: np.dtype[np.void]) -> Any:
    """A record that tells, for each of these parts of an observation, where it begins in the flat array."""
    parts = encoding.observe(start, 0)
    starts = dict(zip(parts, np.cumsum([0, *(part.size for part in parts.values())]), strict=False))
    return np.array([tuple(starts[name] for name in names.names or ())], names)[0]
