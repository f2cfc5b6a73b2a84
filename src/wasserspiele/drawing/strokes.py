"""The few strokes that all the games' art is made of. Each game brings its own palette and its own `Pen`.

Shapes have flat fills and take their outline from the group around them, so the kit can turn them into line art.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import cos, hypot, pi, sin

from wasserspiele.drawing.svg import Attribute, Parts, Point, Pose, Svg, el, num, placed


@dataclass(frozen=True)
class Pen:
    """How a game outlines its shapes and writes its labels."""

    ink: str
    width: float
    baseline: float = 0.35
    """How far below a label's centre its baseline lies, as a share of its size."""

    def inked(
        self, *parts: Parts, width: float | None = None, colour: str | None = None, **attributes: Attribute
    ) -> Svg:
        """A group whose shapes are outlined."""
        attributes = {
            "stroke": colour or self.ink,
            "stroke_width": self.width if width is None else width,
            **attributes,
        }
        return el("g", *parts, stroke_linejoin="round", stroke_linecap="round", **attributes)

    def label(
        self, text: object, x: float, y: float, size: float, fill: str | None = None, **attributes: Attribute
    ) -> Svg:
        """Bold text around a centre. Its baseline is worked out, since not every renderer knows `dominant-baseline`."""
        style = {"font_size": size, "font_weight": 700, "text_anchor": "middle", "stroke": "none", **attributes}
        return el("text", str(text), x=x or None, y=y + size * self.baseline, fill=fill or self.ink, **style)


def at(x: float, y: float, *parts: Parts, scale: float = 1, turn: float = 0) -> Svg:
    """Shapes with their origin moved to a point."""
    return placed(Pose(x, y, turn, scale), *parts)


def flat(*parts: Parts, **attributes: Attribute) -> Svg:
    """Shapes without an outline."""
    return el("g", *parts, stroke="none", **attributes)


def shade(*parts: Parts, opacity: float | None = None) -> Svg:
    """Shapes that only give light and depth. Line art leaves them out."""
    return flat(*parts, opacity=opacity, class_="shade")


def mirrored(*parts: Parts) -> Svg:
    """The mirror image of shapes, across x = 0."""
    return el("g", *parts, transform="scale(-1 1)")


def symmetric(*parts: Svg) -> Svg:
    """Shapes together with their mirror image."""
    return Svg().join(parts) + mirrored(*parts)


def shape(d: str, fill: str, **attributes: Attribute) -> Svg:
    return el("path", d=d, fill=fill, **attributes)


def line(d: str, colour: str | None = None, width: float | None = None, **attributes: Attribute) -> Svg:
    """A line. Without a colour or a width, it takes those of the outline around it."""
    return shape(d, "none", stroke=colour, stroke_width=width, **attributes)


def rod(d: str, colour: str, width: float, edge: float = 2.5) -> Svg:
    """A coloured line with an outline, such as a stalk."""
    return line(d, width=width + 2 * edge) + line(d, colour, width)


def limb(start: Point, end: Point, width: float, fill: str) -> Svg:
    """A straight bar with round ends. It is a shape and not a thick line, so that it can be coloured in."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    r = width / 2
    nx, ny = -dy / hypot(dx, dy) * r, dx / hypot(dx, dy) * r
    cap = f"a{num(r)} {num(r)} 0 0 0 "
    return shape(
        f"M{pair(start[0] + nx, start[1] + ny)}l{pair(dx, dy)}{cap}{pair(-2 * nx, -2 * ny)}"
        f"l{pair(-dx, -dy)}{cap}{pair(2 * nx, 2 * ny)}z",
        fill,
    )


def dot(x: float, y: float, r: float, fill: str, **attributes: Attribute) -> Svg:
    return el("circle", cx=x or None, cy=y or None, r=r, fill=fill, **attributes)


def oval(x: float, y: float, rx: float, ry: float, fill: str, **attributes: Attribute) -> Svg:
    return el("ellipse", cx=x or None, cy=y or None, rx=rx, ry=ry, fill=fill, **attributes)


def box(x: float, y: float, width: float, height: float, fill: str, radius: float = 0, **attributes: Attribute) -> Svg:
    """A rectangle, given by its top left corner."""
    return el("rect", x=x, y=y, width=width, height=height, rx=radius or None, fill=fill, **attributes)


def plate(x: float, y: float, width: float, height: float, fill: str, radius: float, **attributes: Attribute) -> Svg:
    """A rounded rectangle, given by its centre."""
    return box(x - width / 2, y - height / 2, width, height, fill, radius, **attributes)


def pair(x: float, y: float) -> str:
    """A point in path data."""
    return f"{num(x)} {num(y)}"


def through(points: Iterable[Point]) -> str:
    """Path data for straight lines through the points.

    >>> through([(0, 0), (1.5, 2)])
    'M0 0L1.5 2'
    """
    return "M" + "L".join(pair(*point) for point in points)


def blob(corners: Sequence[Point]) -> str:
    """Path data for a polygon whose corners are rounded off.

    >>> blob([(0, 0), (8, 0), (4, 8)])
    'M2 4Q0 0 4 0Q8 0 6 4Q4 8 2 4Z'
    """
    sides = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    middles = [f"{round((x + u) / 2)} {round((y + v) / 2)}" for (x, y), (u, v) in sides]
    bends = (f"Q{round(x)} {round(y)} {middle}" for (x, y), middle in zip(corners, middles, strict=True))
    return f"M{middles[-1]}{''.join(bends)}Z"


def ripple(width: float, crests: int, height: float) -> str:
    """Path data that goes on for `width` in a smooth wave. A negative width goes left."""
    half = width / crests / 2
    return f"q{pair(half / 2, -height)} {num(half)} 0" + f"t{num(half)} 0" * (2 * crests - 1)


def star(x: float, y: float, r: float, points: int = 5, waist: float = 0.48) -> str:
    """Path data for a star. The corners between its points lie at `waist` times its radius."""
    corners = ((r * (waist if i % 2 else 1), pi * i / points) for i in range(2 * points))
    return through((x + reach * sin(angle), y - reach * cos(angle)) for reach, angle in corners) + "z"
