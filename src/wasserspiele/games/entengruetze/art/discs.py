"""A seat's two discs. Each is a wheel that turns behind a window with the values of two opposite colours."""

from wasserspiele.drawing.strokes import at, dot, line, plate, shade, shape
from wasserspiele.drawing.svg import Pose, Svg, el, placed
from wasserspiele.games.entengruetze.art.emblems import emblem
from wasserspiele.games.entengruetze.art.palette import COATS, CREAM, INK, inked, label

PAIRS = (("red", "green"), ("blue", "yellow"))
NOTCH = 12
"""Degrees that a wheel turns for each point."""
ROW = 13.8
"""How far above and below the middle the two values stand."""


def wheel(first: str, second: str) -> Svg:
    """A wheel of radius 49. A colour's arrows show the way it turns as that colour grows: clockwise for the first."""
    teeth = (
        dot(0, -44.5, 4, COATS[first if turn < 0 else second].dark, transform=f"rotate({turn})")
        for turn in range(-170, 180, 20)
    )
    arrows = (line("M-3-42.5L2-38.5L-3-34.5", transform=f"rotate({turn})") for turn in range(-150, -10, 24))
    half = el("g", arrows, stroke_width=2.8)
    return inked(
        teeth,
        shape("M0 45A45 45 0 0 1 0-45Z", COATS[first].main),
        shape("M0-45A45 45 0 0 1 0 45Z", COATS[second].main),
        el("g", half, stroke=CREAM),
        el("g", half, stroke=INK, transform="scale(-1 1)"),
        dot(0, -41, 5, CREAM),
        width=1.8,
    )


def window(first: str, second: str) -> Svg:
    """The window without its numbers."""
    return inked(
        shade(plate(0, 2, 66, 64, INK, 16), opacity=0.3),
        plate(0, 0, 64, 62, CREAM, 15),
        line("M-32 0H32", width=1.2),
        emblem(first, -19.5, 0.5 - ROW, 7.5, edge=1.2),
        emblem(second, -19.5, ROW - 1, 7.5, edge=1.2),
        width=2,
    )


def numeral(value: int) -> Svg:
    return label(value, 7.5, 0, 25, letter_spacing=-1.2)


def wheel_turn(value: int) -> float:
    """How far a wheel is turned when its first colour has this value."""
    return (value - 14) * NOTCH


def disc(first: str, second: str, values: tuple[int, int]) -> Svg:
    """A disc at rest."""
    numerals = (at(0, y, numeral(value)) for y, value in zip((-ROW, ROW), values, strict=True))
    return el("g", placed(Pose(turn=wheel_turn(values[0])), wheel(first, second)), window(first, second), numerals)
