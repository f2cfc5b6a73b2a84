"""Animals, markers and goal stones, which stand, and food, which lies under them.

A standing piece is a strip folded into an upside-down T. Its feet are flat and slide over those of others, so that
several pieces share one stone, and each can still be picked up.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at, shape
from wasserspiele.drawing.svg import Pose, Svg, el, num, placed
from wasserspiele.games.entengruetze.art.animals import animal, medallion
from wasserspiele.games.entengruetze.art.circle import goal_stone
from wasserspiele.games.entengruetze.art.emblems import duckweed, emblem
from wasserspiele.games.entengruetze.art.palette import COATS, CREAM, INK, TINTS, Coat
from wasserspiele.games.entengruetze.art.wildlife import stone

FOOD = 16.0


@dataclass(frozen=True)
class Stand:
    """The measures of a standing piece."""

    width: float
    height: float
    foot: float

    @property
    def length(self) -> float:
        return 2 * (self.height + self.foot)


ANIMAL = Stand(15, 18, 5.5)
MARKER = Stand(10, 17, 4)


def animal_half(look: str, colour: str) -> Svg:
    """A face and its foot. The origin is the middle of the top fold."""
    sign = emblem(colour, 0, ANIMAL.height + ANIMAL.foot / 2, 1.9, CREAM, 0.2)
    return _half(ANIMAL, COATS[colour], at(0, 9.8, animal(look, colour), scale=0.138) + sign)


def marker_half(look: str) -> Svg:
    rock = at(0, 13.3, stone(width=66), scale=0.12)
    return _half(MARKER, TINTS[look], rock + at(0, 6.6, medallion(look), scale=0.094))


def goal_half(look: str) -> Svg:
    squares = "".join(
        craft.rectangle(2 * column - 5, MARKER.height + 2 * row, 2, 2) for row in (0, 1) for column in range(row, 5, 2)
    )
    return _half(
        MARKER,
        Coat("#fff", "#fff", INK),
        at(0, 4.7, goal_stone(look), scale=0.115)
        + at(0, 12.6, animal(look), scale=0.078)
        + shape(squares, INK, class_="solid"),
    )


def _half(stand: Stand, coat: Coat, picture: Svg) -> Svg:
    left = -stand.width / 2
    face = shape(craft.rectangle(left, 0, stand.width, stand.height), coat.light)
    foot = shape(craft.rectangle(left, stand.height, stand.width, stand.foot), coat.main)
    return el("g", face, foot, class_="shade") + picture


def strips(stand: Stand, halves: Sequence[Svg]) -> Svg:
    """Strips side by side, to be folded and glued as one and then cut apart. The origin is at the left of the fold."""
    width = stand.width * len(halves)
    reach = stand.length / 2
    return el(
        "g",
        (placed(Pose((n + 0.5) * stand.width, 0, turn), half) for n, half in enumerate(halves) for turn in (0, 180)),
        craft.fold("".join(f"M0 {num(y)}h{num(width)}" for y in (-stand.height, 0, stand.height))),
        (craft.cut(craft.rectangle(n * stand.width, -reach, stand.width, stand.length)) for n in range(len(halves))),
        craft.cut_marks(0, -reach, width, stand.length),
    )


def food(colour: str) -> Svg:
    """A piece of food. It is as large as a field, so that it still shows under an animal's feet."""
    edge = craft.rectangle(-FOOD / 2, -FOOD / 2, FOOD, FOOD)
    corners = (emblem(colour, x, y, 1.1, edge=0.15) for x in (-6.2, 6.2) for y in (-6.2, 6.2))
    return el(
        "g", shape(edge, COATS[colour].light), placed(Pose(scale=0.16), duckweed(colour)), corners, craft.cut(edge)
    )
