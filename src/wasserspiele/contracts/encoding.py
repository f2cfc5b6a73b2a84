"""What a game supplies to learning agents: numbers for its actions, arrays for its states, and rewards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wasserspiele.core.state import State

S = TypeVar("S", bound=State)
Array = NDArray[np.float32]


class Encoding(ABC, Generic[S]):
    """Shapes and numbers depend on a state's options alone, so they hold for a whole game."""

    version: int
    """Grows with any change to observations, action numbers or rewards, all of which docs/python.md describes."""
    parameters: tuple[tuple[str, int | bool | str], ...]
    """The options with their defaults, for tools that take only flat values. 0 leaves a number to the game."""

    @abstractmethod
    def actions(self, state: S, seat: int) -> list[str]:
        """Every action that the seat could ever take. Its index is its number. Every seat has equally many."""

    @abstractmethod
    def rolls(self, state: S) -> list[str]:
        """Every outcome of chance. Its index is its number."""

    @abstractmethod
    def observe(self, state: S, seat: int) -> dict[str, Array]:
        """The whole state as the seat sees it, in named parts with values from 0 to 1."""

    @abstractmethod
    def returns(self, state: S) -> list[float]:
        """Each seat's rewards so far, summed."""


def zeros(*shape: int) -> Array:
    return np.zeros(shape, np.float32)


def one_hot(choices: Sequence[object], value: object) -> Array:
    """All zeros if the value is none of the choices."""
    array = zeros(len(choices))
    if value in choices:
        array[choices.index(value)] = 1
    return array


def scaled(values: ArrayLike, limit: int) -> Array:
    """Values from 0 to `limit`, brought into the range from 0 to 1."""
    return np.asarray(values, np.float32) / np.float32(limit)


def seats_from(seat: int, players: int) -> list[int]:
    """All seats in the order of play, starting with this one."""
    return [(seat + step) % players for step in range(players)]


def flatten(parts: dict[str, Array]) -> Array:
    return np.concatenate([part.ravel() for part in parts.values()])
