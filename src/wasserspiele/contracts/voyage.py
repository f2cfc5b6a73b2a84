"""What a team game supplies for a voyage: starts that are played one after another, and a map that shows them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol, TypeVar

from wasserspiele.core.state import State
from wasserspiele.drawing.svg import Box, Point, Svg
from wasserspiele.locales import Words

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Leg:
    """One stage of a voyage. Its texts are messages of the catalogue."""

    key: str
    """It is in addresses and in stored results, so it never changes."""
    name: str
    idea: str
    """What is new or special here, in a few words."""
    line: str
    """The same in a sentence or two."""
    line_for_one: str = ""
    """What stands in for `line` where a single player has other rules."""


@dataclass(frozen=True)
class Map:
    box: Box
    backdrop: Svg
    """SVG elements without ids, which fill the box."""
    places: Sequence[Point]
    """One for each leg. It has 75 units of room on either side and below, and 50 above."""
    ways: Sequence[str]
    """Path data for the way from each place to the next."""
    marker: Svg
    """SVG elements that show where the team is, if they are drawn at its place."""


class Voyage(Protocol[S]):
    @property
    def legs(self) -> Sequence[Leg]: ...

    def start(self, leg: Leg, players: int) -> S:
        """There is one for each of the game's numbers of players."""

    def leg_of(self, start: S) -> Leg | None:
        """The leg that has exactly this start."""

    def pars(self, leg: Leg, players: int) -> Mapping[str, float]:
        """The mean lengths of two levels' games, by the level. The weaker level comes first."""

    def emblem(self, leg: Leg) -> Svg:
        """SVG elements without ids, within 40 units of the origin."""

    def map(self, columns: int) -> Map:
        """With the legs in rows of this many."""

    def start_of_day(self, day: date) -> S:
        """A start for one player. It follows from the date alone, and is the same in every release."""

    def title(self, start: S, t: Words) -> str:
        """The name of a leg's start or a day's."""
