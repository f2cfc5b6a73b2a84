"""What a game supplies to be printed, cut and glued. All lengths are millimetres on paper.

Pictures are drawn in colour. For line art the kit leaves out what has the class `shade`, fills what has the class
`solid` with ink, and keeps what has the class `craft` as it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from wasserspiele.core.state import State
from wasserspiele.drawing.svg import Point, Svg
from wasserspiele.locales import Words

S = TypeVar("S", bound=State)

WIDTH, HEIGHT = 192.0, 248.0
"""The room on a sheet. Together with the footer it fits both A4 and Letter, so parts have one size on both."""

BOARD_WIDTH, BOARD_HEIGHT = 186.0, 242.0
"""The largest board on one sheet, which also needs room for cut marks."""

FLAP = 10.0
"""A part of a larger board reaches this far under its neighbours to the right and below."""


def enlargement(width: float, height: float) -> float:
    """The scale at which a board fills two sheets by two."""
    short, long = sorted((width, height))
    return 2 * min((BOARD_WIDTH - FLAP) / short, (BOARD_HEIGHT - FLAP) / long)


@dataclass(frozen=True)
class Sheet:
    """A page of parts to cut out."""

    title: str
    art: Svg
    """Elements between the origin and (`WIDTH`, `HEIGHT`)."""
    is_cut: bool = True
    """If not, its foot leaves out the key to the lines."""


@dataclass(frozen=True)
class Poster:
    """A board of any size. The kit spreads it over as many sheets as it needs."""

    title: str
    art: Svg
    """Elements between the origin and (`width`, `height`)."""
    width: float
    height: float
    used: tuple[tuple[Point, Point], ...] = ()
    """If only some of the board is played on, lines that run along that. Sheets far from them are not printed."""


@dataclass(frozen=True)
class Step:
    """One step of the instructions for making the kit."""

    title: str
    text: str
    picture: Svg
    """A whole picture that shows `drawing.craft.STEP_BOX`."""


@dataclass(frozen=True)
class Kit:
    """Everything that a printed kit holds, except the rules."""

    tagline: str
    edition: str
    """The name of the board, if it is not the usual one. This is users' text."""
    picture: Svg
    """For the title page, about 9 wide to 5 high. The page may show only the middle half of its height."""
    accent: str
    """The colour of headings."""
    players: str
    """For how many players it is, in a few words."""
    dice: int
    """How many the players need."""
    steps: tuple[Step, ...]
    board: Poster
    parts: tuple[Sheet, ...]
    rules_pages: int = 2
    """The rules are set to fill so many pages. So the pages of a kit can be counted without the typesetter."""


@dataclass(frozen=True)
class SmallBoard:
    """A whole board that shares one page with its name and its QR code."""

    poster: Poster
    """Its title is users' text."""
    facts: str
    warning: str = ""
    """Says so if the kit's pieces are too large for it."""


class Sheets(ABC, Generic[S]):
    @abstractmethod
    def kit(self, start: S, looks: Sequence[str], t: Words, *, large: bool) -> Kit:
        """The kit for games from this start. `large` asks for a roomier board, on more sheets.

        `looks` are all of the game's, beginning with those of the seats in order.
        """

    def blank(self, t: Words) -> Sheet | None:
        """A sheet to draw a board of one's own on, if the game has one."""
        return None

    def small_board(self, start: S, width: float, height: float, t: Words) -> SmallBoard | None:
        """The board of this start within a rectangle. None if the game's boards cannot be printed so."""
        return None
