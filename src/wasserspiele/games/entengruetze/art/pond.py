"""The pond without its pieces: bank, water, fields, stripes and coordinates.

The fields cover the square from 0 to 800. Field 0/0 is at the lower left.
"""

from math import cos, sin, tau

from wasserspiele.drawing.dice import die
from wasserspiele.drawing.strokes import at, blob, dot, line, plate, shade, shape
from wasserspiele.drawing.svg import Point, Pose, Svg, el, placed
from wasserspiele.games.entengruetze.art.emblems import emblem
from wasserspiele.games.entengruetze.art.palette import COATS, CREAM, inked, label
from wasserspiele.games.entengruetze.art.wildlife import daisy, dragonfly, lily_pad, reeds, ripple, tuft

FIELD = 100
SIDE = 8 * FIELD
MIDDLE = SIDE / 2
MARGIN = 108
BOX = (-MARGIN, -MARGIN, SIDE + 2 * MARGIN, SIDE + 2 * MARGIN)

HEADINGS = {"red": 0, "blue": -90, "green": 180, "yellow": 90}
"""The direction in which each colour grows, in degrees clockwise from the right."""

_STRIPE_AXIS = 25
"""How far outside the fields the stripes run."""


def centre(x: float, y: float) -> Point:
    return (x + 0.5) * FIELD, SIDE - (y + 0.5) * FIELD


def _around(turn: float, *children: Svg) -> Svg:
    return el("g", *children, transform=f"rotate({turn} {MIDDLE:g} {MIDDLE:g})")


def bank() -> Svg:
    """The meadow, and the moss on which the stone circle lies."""
    outer = BOX[2]
    corner = placed(Pose(-88, -78, -40), tuft()) + at(-84, -86, daisy())
    edge = [at(x, -97, tuft(), scale=0.7) for x in range(40, SIDE, 120)]
    return el(
        "g",
        plate(MIDDLE, MIDDLE, outer - 3, outer - 3, "#8cc461", 44, stroke="#4c8a3c", stroke_width=3, class_="meadow"),
        plate(MIDDLE, MIDDLE, outer - 30, outer - 30, "#6da650", 96, class_="moss shade"),
        (_around(turn, corner, *edge) for turn in range(0, 360, 90)),
    )


def _depth(radius: float) -> str:
    corners = []
    for n in range(14):
        angle = n * tau / 14
        reach = radius * (1 + 0.08 * sin(n * 2.5 + radius) - 0.07 * cos(4 * angle))
        corners.append((MIDDLE + reach * cos(angle), MIDDLE + reach * sin(angle)))
    return blob(corners)


def water() -> Svg:
    """The water and its fields."""
    tiles = "".join(f"M{x * FIELD} {y * FIELD}h100v100h-100z" for x in range(8) for y in range(8) if (x + y) % 2)
    grid = "".join(f"M{n} 0V{SIDE}M0 {n}H{SIDE}" for n in range(0, SIDE + 1, FIELD))
    return el(
        "g",
        plate(
            MIDDLE, MIDDLE, SIDE + 136, SIDE + 136, "#a9e3df", 70, stroke="#3c7f86", stroke_width=3, class_="shallows"
        ),
        shade(
            plate(MIDDLE, MIDDLE, SIDE + 116, SIDE + 116, "none", 60, stroke="#2f8f9f", stroke_width=22, opacity=0.25),
            plate(MIDDLE, MIDDLE, SIDE, SIDE, "#8ed7dc", 10, class_="water"),
            (shape(_depth(radius), "#1f93c4", opacity=0.11) for radius in (395, 320, 235, 140)),
            shape(tiles, "#fff", opacity=0.17),
        ),
        line(grid, "#23788f", 2, opacity=0.4, class_="grid"),
    )


def stripe(colour: str) -> Svg:
    """A stripe in its place beside the fields, with its shape at the thick end."""
    coat = COATS[colour]
    y = SIDE + _STRIPE_AXIS
    wedge = shape(f"M14 {y - 2}L{SIDE + 12} {y - 21}v42L14 {y + 2}z", coat.main)
    gleam = shade(shape(f"M90 {y - 1}L{SIDE} {y - 16}v8z", coat.light), opacity=0.6)
    return _around(HEADINGS[colour], inked(wedge, gleam, width=2.5))


def stripes() -> Svg:
    near = -_STRIPE_AXIS + 5
    far = SIDE + _STRIPE_AXIS - 5
    ends = {"red": (far, far), "blue": (far, near), "green": (near, near), "yellow": (near, far)}
    return el(
        "g",
        map(stripe, COATS),
        (inked(dot(x, y, 28, COATS[colour].main)) + emblem(colour, x, y, 17, CREAM) for colour, (x, y) in ends.items()),
    )


def coordinate(n: int) -> Svg:
    """The number of a row or column: a die's face where a die can show it."""
    if 1 <= n <= 6:
        return placed(Pose(scale=36), die(n))
    return inked(dot(0, 0, 17, CREAM), label(n, 0, 0, 27), width=2, class_="coordinate")


def coordinates() -> Svg:
    below = (Pose(centre(n, 0)[0], SIDE + _STRIPE_AXIS) for n in range(8))
    beside = (Pose(-_STRIPE_AXIS, centre(0, n)[1]) for n in range(8))
    return el("g", (placed(pose, coordinate(n)) for side in (below, beside) for n, pose in enumerate(side)))


def plants() -> Svg:
    """Reeds, pads and ripples. They keep to the corners of the fields, so none is taken for a piece."""
    pads = (
        (Pose(100, 102, 20), False),
        (Pose(205, 598, scale=1.15), True),
        (Pose(186, 614, 160, 0.65), False),
        (Pose(598, 202, scale=1.15), True),
        (Pose(617, 186, 200, 0.6), False),
        (Pose(700, 702, 100), False),
        (Pose(500, 500, 250, 0.8), False),
        (Pose(300, 300, 170, 0.8), False),
        (Pose(98, 400, 300, 0.7), False),
        (Pose(700, 4, scale=1.1), True),
        (Pose(8, 100, 60, 0.9), False),
        (Pose(100, 798, scale=1.1), True),
    )
    clumps = (
        Pose(748, -4, 4, 0.6),
        Pose(640, -6, -6, 0.55),
        Pose(802, 712, -4, 0.95),
        Pose(838, 760, 3, 0.8),
        Pose(832, 622, 0, 0.75),
        Pose(-2, 214, 6, 0.8),
        Pose(-26, 118, -3, 0.6),
        Pose(200, 842, 0, 0.75),
        Pose(2, 712, 8, 0.7),
        Pose(500, 8, 0, 0.6),
    )
    ripples = (
        (304, 96),
        (404, 196),
        (204, 296),
        (604, 396),
        (304, 496),
        (704, 496),
        (404, 696),
        (604, 596),
        (104, 596),
    )
    return el(
        "g",
        (at(x, y - 10, ripple()) for x, y in ripples),
        (placed(pose, lily_pad(blossom)) for pose, blossom in pads),
        (placed(pose, reeds()) for pose in clumps),
        placed(Pose(702, 300, 35, 0.9), dragonfly()),
    )
