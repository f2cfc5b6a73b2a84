"""What grows and lives around the game. Plants stand on the origin."""

from math import cos, radians, sin

from wasserspiele.drawing.strokes import blob, dot, line, oval, plate, rod, shade, shape, symmetric
from wasserspiele.drawing.svg import Pose, Svg, el, placed
from wasserspiele.games.entengruetze.art.palette import GOLD, PINK, inked

_LEAF_INK = "#2c5a45"


def reeds() -> Svg:
    """A clump of reeds with two bulrushes, about 60 wide and 100 high."""
    bulrush = rod("M0 0V-72", "#7fa743", 2, 1.6) + line("M0-90V-99") + plate(0, -77, 10, 28, "#96562f", 5)
    bulrush += shade(plate(-1.5, -80, 2.5, 14, "#c78650", 1))
    return inked(
        shape("M-6 0C-10-24-18-44-33-58C-14-50-3-28 1 0Z", "#4f9a4a"),
        shape("M2 0C4-30 14-56 30-70C20-48 13-26 10 0Z", "#4f9a4a"),
        placed(Pose(-3, 0, -7), bulrush),
        placed(Pose(4, 0, 9, 0.8), bulrush),
        shape("M-9 1C-12-12-20-24-31-29C-14-29-4-16 0 2Z", "#8cc655"),
        shape("M3 2C7-16 18-34 33-38C22-28 15-14 12 1Z", "#8cc655"),
        shape("M-5 3C-7-16-5-34 1-50C6-32 7-14 5 3Z", "#a9d86a"),
        width=2,
        stroke=_LEAF_INK,
        class_="reeds",
    )


def lily_pad(blossom: bool = False) -> Svg:
    """A pad of radius 20, in a bluish green that is not taken for duckweed."""
    petal = "M0 3C-7-2-6-12 0-18C6-12 7-2 0 3Z"
    fan = ((-72, PINK), (72, PINK), (-38, "#ffc9d6"), (38, "#ffc9d6"), (0, "#fff0f3"))
    flower = inked(
        (shape(petal, fill, transform=f"rotate({turn})") for turn, fill in fan),
        oval(0, 1, 4.5, 3, GOLD),
        width=1.4,
        stroke="#a8486b",
    )
    return inked(
        shade(oval(1, 4, 21, 16, "#16657c"), opacity=0.22),
        shape("M0 0L17 9A20 16 0 1 1 20 0Z", "#4fb08a"),
        line("M0 0L-13-7M0 0L-11 9M0 0L3-12M0 0L3 12", "#8fd8ae", 1.4),
        flower if blossom else "",
        width=1.8,
        stroke="#26775f",
    )


def stone(fill: str = "#ddd8cb", width: float = 50, variant: int = 0, turn: float = 0) -> Svg:
    """A stepping stone, 46 deep. Variants differ in outline. However it is turned, it is lit from above."""
    c, s = cos(radians(turn)), sin(radians(turn))
    corners = []
    for n, (u, v) in enumerate(
        ((-1, -0.6), (-0.55, -1), (0.55, -1), (1, -0.55), (1, 0.6), (0.5, 1), (-0.6, 1), (-1, 0.5))
    ):
        x = u * width / 2 + 3.5 * sin(variant * 2.3 + n * 4.1)
        y = v * 22 + 3.5 * sin(variant * 3.7 + n * 2.6)
        corners.append((x * c - y * s, x * s + y * c))
    outline = blob(corners)
    gleam = blob([(x * 0.78 - 1, y * 0.72 - 3) for x, y in corners])
    return inked(
        shape(outline, "#8f8a7c", transform="translate(0 5)", class_="shade"),
        shape(outline, fill),
        shade(shape(gleam, "#fff"), opacity=0.3),
        width=2,
        stroke="#55524a",
    )


def tuft() -> Svg:
    return line("M-7 0L-11-9M0 0V-13M7 0L11-9", "#4c8a3c", 3, stroke_linecap="round")


def daisy() -> Svg:
    petals = (oval(0, -6, 3.2, 4.6, "#fff", transform=f"rotate({turn})") for turn in range(0, 360, 60))
    return inked(petals, dot(0, 0, 3.5, GOLD), width=1, stroke=_LEAF_INK)


def dragonfly() -> Svg:
    wings = symmetric(shape("M1-6C10-17 27-15 26-9C24-4 10-4 1-6ZM1-3C12-3 23 1 21 6C17 10 6 3 1-3Z", "#f2fdff"))
    return inked(wings, rod("M0-8V20", "#9a6be0", 3, 1.4), dot(0, -12, 4, "#9a6be0"), width=1.4)


def ripple() -> Svg:
    return line("M-16 0q4 4 8 0q4 4 8 0q4 4 8 0", "#fff", 2.5, stroke_linecap="round", opacity=0.6, class_="shade")


def sparkle() -> Svg:
    return el("g", shape("M0-12Q2-2 12 0Q2 2 0 12Q-2 2-12 0Q-2-2 0-12Z", GOLD), class_="sparkle")
