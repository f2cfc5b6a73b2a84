"""The palette, and the few strokes that everything is drawn with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wasserspiele.drawing.svg import Point, Svg, el

INK = "#27323c"
CREAM = "#fffaea"
ORANGE = "#ff9626"
PINK = "#ff9fb4"
GOLD = "#ffd445"


@dataclass(frozen=True)
class Coat:
    """A colour with its lighter and darker tone."""

    main: str
    light: str
    dark: str


COATS = {
    "red": Coat("#e8453c", "#ffb3a3", "#b02a2c"),
    "green": Coat("#4cb944", "#c3eea0", "#27823a"),
    "blue": Coat("#3a66dc", "#aec8ff", "#2643a0"),
    "yellow": Coat("#ffd42e", "#fff3ad", "#e0a312"),
}

TINTS = {
    "frog": Coat("#a9c25c", "#e3ecb9", "#6b8532"),
    "duck": Coat("#b697dc", "#e2d5f2", "#7c5bab"),
    "stork": Coat("#f195b2", "#fad7e1", "#bd5478"),
    "carp": Coat("#f7a85b", "#fcdfbc", "#c26d1d"),
}
"""What belongs to a species rather than to a colour: its stones, its flag, the ground of its portrait."""


def inked(*children: str | Iterable[str], width: float = 3, **attributes: str | float | None) -> Svg:
    """A group whose shapes are outlined."""
    pen = {"stroke": INK, "stroke_linejoin": "round", "stroke_linecap": "round"}
    return el("g", *children, **{**pen, "stroke_width": width, **attributes})


def shape(d: str, fill: str, **attributes: str | float | None) -> Svg:
    return el("path", d=d, fill=fill, **attributes)


def line(d: str, width: float | None = None, colour: str | None = None, **attributes: str | float | None) -> Svg:
    return el("path", d=d, fill="none", stroke=colour, stroke_width=width, **attributes)


def rod(d: str, width: float, colour: str, edge: float = 2.5) -> Svg:
    """A coloured line with an outline: a leg, a stalk."""
    return line(d, width + 2 * edge) + line(d, width, colour)


def dot(x: float, y: float, r: float, fill: str, **attributes: str | float | None) -> Svg:
    return el("circle", cx=x or None, cy=y or None, r=r, fill=fill, **attributes)


def oval(x: float, y: float, rx: float, ry: float, fill: str, **attributes: str | float | None) -> Svg:
    return el("ellipse", cx=x or None, cy=y or None, rx=rx, ry=ry, fill=fill, **attributes)


def plate(x: float, y: float, w: float, h: float, r: float, fill: str, **attributes: str | float | None) -> Svg:
    """A rounded rectangle around a centre."""
    return el("rect", x=x - w / 2, y=y - h / 2, width=w, height=h, rx=r, fill=fill, **attributes)


def blob(corners: Sequence[Point]) -> str:
    """The path of a polygon whose corners are rounded off.

    >>> blob([(0, 0), (8, 0), (4, 8)])
    'M2 4Q0 0 4 0Q8 0 6 4Q4 8 2 4Z'
    """
    sides = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    middles = [f"{round((x + u) / 2)} {round((y + v) / 2)}" for (x, y), (u, v) in sides]
    bends = (f"Q{round(x)} {round(y)} {middle}" for (x, y), middle in zip(corners, middles, strict=True))
    return f"M{middles[-1]}{''.join(bends)}Z"


def shade(*children: str | Iterable[str], opacity: float | None = None) -> Svg:
    return el("g", *children, class_="wash", stroke="none", opacity=opacity)


def mirrored(*children: Svg) -> Svg:
    """Shapes together with their mirror image across x = 0."""
    return Svg().join(children) + el("g", *children, transform="scale(-1 1)")


def label(text: object, x: float, y: float, size: float, fill: str = INK, **attributes: str | float | None) -> Svg:
    """Bold text around a centre. The baseline is set by hand, because not every renderer knows `dominant-baseline`."""
    style = {"font_size": size, "font_weight": 700, "text_anchor": "middle", "stroke": "none", **attributes}
    return el("text", str(text), x=x or None, y=y + size * 0.36, fill=fill, **style)
