"""Figures as strips that roll into standing tubes."""

from collections.abc import Sequence
from math import pi

from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at, box, flat, line, ripple, shape
from wasserspiele.drawing.svg import Svg, el, num
from wasserspiele.games.meeresart.art.figures import rescuer, swimmer
from wasserspiele.games.meeresart.art.looks import LOOKS, pattern
from wasserspiele.games.meeresart.art.palette import CREAM, DEEP, WATER, inked

DIAMETER = 13.0
LENGTH = pi * DIAMETER
HEIGHT = 22.0
TAB = 8.0


def rescuer_strip(look: str, number: int) -> Svg:
    """The pattern goes all around, so that a figure is known from every side."""
    style = LOOKS[look]
    middle = LENGTH / 2
    arch = f"M{num(middle - 8.4)} {num(HEIGHT)}V9.2a8.4 8.2 0 0 1 16.8 0V{num(HEIGHT)}z"
    return el(
        "g",
        flat(box(0, 0, LENGTH, HEIGHT, style.colour), pattern(look, 0, 0, LENGTH, HEIGHT, cell=3.7)),
        inked(shape(arch, style.tint), width=0.3),
        at(middle, 14.3, rescuer(look, number), scale=0.72),
    )


def swimmer_strip(number: int) -> Svg:
    waves = f"M0 15{ripple(LENGTH, 6, 1.6)}"
    return el(
        "g",
        flat(box(0, 0, LENGTH, HEIGHT, CREAM), shape(f"{waves}V{num(HEIGHT)}H0z", WATER)),
        line(waves, DEEP, 0.35),
        at(LENGTH / 2, 11.5, swimmer(number), scale=0.86),
    )


def column(strips: Sequence[Svg]) -> Svg:
    """Strips one under the other, each with its glue tab. Neighbours share a cut."""
    end = LENGTH + TAB
    tab = f"M{num(LENGTH)} 0L{num(end)} 1.5V{num(HEIGHT - 1.5)}L{num(LENGTH)} {num(HEIGHT)}"
    return el(
        "g",
        (
            at(0, row * HEIGHT, strip, craft.glue(tab + "z", (LENGTH + TAB / 2, HEIGHT / 2)), craft.cut(tab + "H0V0z"))
            for row, strip in enumerate(strips)
        ),
        craft.cut_marks(0, 0, end, len(strips) * HEIGHT),
    )
