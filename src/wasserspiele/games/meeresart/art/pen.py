"""The palette and the few strokes that all the art is made of."""

from collections.abc import Iterable
from math import cos, hypot, pi, sin

from wasserspiele.drawing.svg import Point, Pose, Svg, el, num, placed

INK = "#22303f"
WHITE = "#ffffff"
CREAM = "#fff6e0"
FOAM = "#eafcfb"
WATER = "#7fd3dc"
DEEP = "#2f8fb5"
CORAL = "#ee5f4b"
GOLD = "#ffcd45"
ROSE = "#f7a8b4"
SAND = "#f6dfa4"
WOOD = "#c58d57"
LEAF = "#55b065"
STONE = "#9aa7b3"
NAVY = "#2c4f7c"

Parts = str | Iterable[str]


def inked(*parts: Parts, width: float = 0.8, colour: str = INK, class_: str | None = None) -> Svg:
    """Give shapes their outline."""
    return el(
        "g", *parts, stroke=colour, stroke_width=width, stroke_linejoin="round", stroke_linecap="round", class_=class_
    )


def flat(*parts: Parts, opacity: float | None = None, class_: str | None = None) -> Svg:
    """Shapes without an outline: shading and highlights."""
    return el("g", *parts, stroke="none", opacity=opacity, class_=class_)


def at(x: float, y: float, *parts: Parts, scale: float = 1, turn: float = 0) -> Svg:
    return placed(Pose(x, y, turn, scale), *parts)


def mirrored(*parts: Parts) -> Svg:
    return el("g", *parts, transform="scale(-1 1)")


def moving(motion: str, *parts: Parts) -> Svg:
    """A group that the style sheet may set in gentle motion."""
    return el("g", *parts, class_=f"sea-{motion}")


def shape(d: str, fill: str, class_: str | None = None) -> Svg:
    return el("path", d=d, fill=fill, class_=class_)


def line(d: str, colour: str | None = None, width: float | None = None) -> Svg:
    return el("path", d=d, fill="none", stroke=colour, stroke_width=width)


def disc(x: float, y: float, r: float, fill: str, class_: str | None = None) -> Svg:
    return el("circle", cx=x or None, cy=y or None, r=r, fill=fill, class_=class_)


def oval(x: float, y: float, rx: float, ry: float, fill: str) -> Svg:
    return el("ellipse", cx=x or None, cy=y or None, rx=rx, ry=ry, fill=fill)


def box(
    x: float, y: float, width: float, height: float, fill: str, round_: float = 0, class_: str | None = None
) -> Svg:
    return el("rect", x=x, y=y, width=width, height=height, rx=round_ or None, fill=fill, class_=class_)


def limb(start: Point, end: Point, width: float, fill: str) -> Svg:
    """A bar with round ends. It is a shape, not a thick line, so that it can be coloured in."""
    dx, dy, r = end[0] - start[0], end[1] - start[1], width / 2
    nx, ny = -dy / hypot(dx, dy) * r, dx / hypot(dx, dy) * r
    cap = f"a{num(r)} {num(r)} 0 0 0 "
    return shape(
        f"M{pair(start[0] + nx, start[1] + ny)}l{pair(dx, dy)}{cap}{pair(-2 * nx, -2 * ny)}"
        f"l{pair(-dx, -dy)}{cap}{pair(2 * nx, 2 * ny)}z",
        fill,
    )


def pair(x: float, y: float) -> str:
    return f"{num(x)} {num(y)}"


def through(points: Iterable[Point]) -> str:
    """Path data for straight lines through the points."""
    return "M" + "L".join(pair(*point) for point in points)


def ripple(width: float, crests: int, height: float) -> str:
    """Path data that goes on for `width` in a smooth wave. A negative width goes left."""
    half = width / crests / 2
    return f"q{pair(half / 2, -height)} {num(half)} 0" + f"t{num(half)} 0" * (2 * crests - 1)


def star(x: float, y: float, r: float, points: int = 5, waist: float = 0.48) -> str:
    """Path data for a star."""
    corners = ((r * (waist if i % 2 else 1), pi * i / points) for i in range(2 * points))
    return through((x + reach * sin(angle), y - reach * cos(angle)) for reach, angle in corners) + "z"


def heart(x: float, y: float, scale: float = 1, fill: str = CORAL) -> Svg:
    return at(x, y, shape("M0 4.5C-8-1-4.5-7 0-2.8C4.5-7 8-1 0 4.5z", fill), scale=scale)


def lettering(text: str, x: float, y: float, size: float, fill: str = INK) -> Svg:
    """Bold text, centred on the point."""
    return el(
        "text",
        text,
        x=x,
        y=y + size * 0.35,
        font_size=size,
        font_weight="700",
        text_anchor="middle",
        fill=fill,
        stroke="none",
    )
