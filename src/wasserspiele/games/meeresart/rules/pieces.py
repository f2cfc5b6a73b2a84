"""Rescuers, and what they may still have to settle in the middle of a turn."""

from dataclasses import dataclass
from enum import StrEnum

from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.routes import Way

SEAT_LETTERS = "ABCDE"


def seat_of(rescuer: str) -> int:
    """The owner of a rescuer, by its name.

    >>> seat_of("B1")
    1
    """
    return SEAT_LETTERS.index(rescuer[0])


class Declaration(StrEnum):
    """What a seat says before it rolls: whether it will move a rescuer without a swimmer, or one with."""

    ALONE = "alone"
    TOGETHER = "together"


@dataclass(frozen=True, slots=True)
class Rescuer:
    name: str
    at: str = BOAT
    came_from: str | None = None
    escorts: int = 0
    """How many swimmers it is bringing to the boat."""

    @property
    def seat(self) -> int:
        return seat_of(self.name)

    @property
    def aboard(self) -> bool:
        return self.at == BOAT


@dataclass(frozen=True, slots=True)
class Opening:
    """The seats that roll for the first turn, and what the first of them have rolled."""

    seats: tuple[int, ...]
    rolls: tuple[int, ...] = ()

    @property
    def roller(self) -> int:
        return self.seats[len(self.rolls)]


@dataclass(frozen=True, slots=True)
class Encounter:
    """Two rescuers on one field. The resident was there first."""

    arriver: str
    resident: str


@dataclass(frozen=True, slots=True)
class Swim:
    """A move that a rescuer may make or owes, before its destination is chosen."""

    rescuer: str
    steps: int
    way: Way = Way.ANY
    partner: str | None = None
    """The rescuer that it has just met. Landing on that one starts no new encounter."""
