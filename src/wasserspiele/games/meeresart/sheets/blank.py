"""A sea without fields, to draw on in pencil and to trace from a photo afterwards.

The middles of its four corner marks are the corners of the editor's sheet. `editor/marks.js` finds the marks in a photo
by their shape, and tells the top by the dark hull.
"""

from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at, dot, line
from wasserspiele.drawing.svg import Svg, el
from wasserspiele.games.meeresart.art.boat import boat
from wasserspiele.games.meeresart.art.figures import swimmer
from wasserspiele.games.meeresart.art.palette import NAVY, label
from wasserspiele.locales import Words

SIZE = 210, 297
BOAT = 105, 40
"""These two are as in the editor's empty sea."""
SCALE = 0.72
CORNER = 20.4, 5.0
"""Where on the sheet the sea's top left corner is."""
MARK_RADIUS = 4.6

_FIELD_RADIUS = 7.0
_HINTS = 234.0
"""How far down the sheet the middle of the hints' pictures is."""
_PALE = "#c9dfe6"


def blank_sea(t: Words) -> Svg:
    width, height = (length * SCALE for length in SIZE)
    corners = [(x, y) for x in (0, width) for y in (0, height)]
    gap = MARK_RADIUS + 3
    edges = f"M{gap} 0H{width - gap}M{gap} {height}H{width - gap}M0 {gap}V{height - gap}M{width} {gap}V{height - gap}"
    sea = at(
        *CORNER,
        line(edges, craft.GREY, 0.25),
        line(_ripples(), _PALE, 0.3),
        at(BOAT[0] * SCALE, BOAT[1] * SCALE, boat(66), scale=0.68),
        (at(*corner, _mark()) for corner in corners),
        craft.caption(t("Name:"), 10, height - 6, 3.6, "start"),
        line(f"M22 {height - 4.4}h60", craft.GREY, 0.2),
    )
    # Line art would turn the marks and the hull white.
    return el("g", sea, _hints(t), class_="craft")


def _mark() -> Svg:
    """A thick ring around a dot, which no pencil drawing is like."""
    return (
        dot(0, 0, MARK_RADIUS, "#000") + dot(0, 0, 0.64 * MARK_RADIUS, "#fff") + dot(0, 0, 0.32 * MARK_RADIUS, "#000")
    )


def _ripples() -> str:
    """They lie as far apart as fields should, so a child can draw a field around any of them."""
    return "".join(
        f"M{x - 2:g} {58 + 19.5 * row:g}q1 1 2 0q1 1 2 0"
        for row in range(8)
        for x in (SIZE[0] * SCALE / 2 + 21 * (column + row % 2 / 2) for column in range(-3, 4 - row % 2))
    )


def _hints(t: Words) -> Svg:
    """What to draw, in pictures. The first two fields have their true size."""
    r = _FIELD_RADIUS
    pair = line("M-10.5 0h21", NAVY, 0.5) + _field(-10.5, 0, r) + _field(10.5, 0, r)
    moored = line("M0-2V5", NAVY, 0.5) + at(0, -3.4, boat(38), scale=0.15) + _field(0, 5, 2.6)
    spot = (
        _field(-8, 0, 5.5) + label(1, -8, 0, 6.5, NAVY) + label("=", 0.5, 0, 5, NAVY) + at(9, 1, swimmer(0), scale=0.6)
    )
    crowded = "".join(_field(x, y, 2.6) for x, y in ((-4, 2), (-0.5, -1.5), (3, 1.5), (5.5, -2)))
    crossing = line("M-6-5L6 5M-6 5L6-5", NAVY, 0.5) + Svg().join(_field(x, y, 2.4) for x in (-6, 6) for y in (-5, 5))
    hints = (
        (24, 21, pair, True, t("This large, this far apart")),
        (69, 10, moored, True, t("A path to the boat")),
        (102, 20, spot, True, t("Somebody waits here")),
        (143, 12, Svg(crowded), False, t("Not crowded")),
        (173, 12, crossing, False, t("No crossing")),
    )
    return el(
        "g",
        (
            at(x, _HINTS, picture, at(reach, -4.5, _verdict(is_good)), craft.caption(text, 0, 10.8, 3))
            for x, reach, picture, is_good, text in hints
        ),
    )


def _field(x: float, y: float, radius: float) -> Svg:
    return at(x, y, craft.drawn(craft.circle(radius), stroke=NAVY, stroke_width=0.5))


def _verdict(is_good: bool) -> Svg:
    return (
        line("M-2 0l1.5 1.8L2.4-2", "#1b8a45", 0.9)
        if is_good
        else line("M-1.8-1.8l3.6 3.6m0-3.6l-3.6 3.6", "#c9261c", 0.9)
    )
