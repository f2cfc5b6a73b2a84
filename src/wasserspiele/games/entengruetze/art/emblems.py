"""The shape that goes with each colour, and the duckweed that grows in it."""

from wasserspiele.drawing.strokes import at, dot, line, oval, shade, shape
from wasserspiele.drawing.svg import Pose, Svg, el, placed
from wasserspiele.games.entengruetze.art.palette import COATS, CREAM, inked

_SHAPES = {
    "red": "M0 10C-4 6.5-10.5 2.5-10.5-3.5C-10.5-10-2.5-11 0-5C2.5-11 10.5-10 10.5-3.5C10.5 2.5 4 6.5 0 10Z",
    "green": "M0-11L11 8H-11Z",
    "blue": "M-8-8H8V8H-8Z",
    "yellow": "M0-11.5L3.4-4L11.4-3.1L5.5 2.4L7.1 10.3L0 6.3L-7.1 10.3L-5.5 2.4L-11.4-3.1L-3.4-4Z",
}


def emblem(
    colour: str, x: float = 0, y: float = 0, radius: float = 30, fill: str | None = None, edge: float = 2.5
) -> Svg:
    """A red heart, a green triangle, a blue square or a yellow star."""
    scale = radius / 10
    return at(
        x, y, inked(shape(_SHAPES[colour], fill or COATS[colour].main), width=edge / scale, class_="solid"), scale=scale
    )


# Where each little plant floats, how it is turned, and its size.
_PLANTS = (
    (-17, -17, -48, 1.0),
    (8, -22, 18, 0.9),
    (23, -4, 80, 1.0),
    (14, 18, 142, 0.95),
    (-8, 23, 200, 0.9),
    (-23, 6, 255, 0.92),
)


def duckweed(colour: str) -> Svg:
    """A floating patch of little three-leaved plants around the colour's shape."""
    coat = COATS[colour]
    frond = "M0 2C-10-3-10-16 0-20C10-16 10-3 0 2Z"
    plant = Svg().join(
        el("g", shape(frond, fill), line("M0-3V-12", vein, 1.6), transform=f"rotate({turn})")
        for turn, fill, vein in ((-58, coat.dark, coat.main), (58, coat.light, coat.main), (0, coat.main, coat.light))
    )
    return el(
        "g",
        shade(oval(0, 1, 46, 45, "#fff"), opacity=0.5),
        inked((placed(Pose(*plant_pose), plant) for plant_pose in _PLANTS), dot(0, 0, 23, coat.main), width=2),
        emblem(colour, radius=16, fill=CREAM, edge=2.2),
        class_="duckweed",
    )
