"""A disc of paper: a wheel with all pairs of values, a cover that shows one pair, and a hub on which the wheel turns.

The hub is a cross. Its four wings go through the wheel's hole and lie flat behind it, and its middle is glued under the
cover. So no glue touches the wheel, and no split pin is needed. Every part is drawn around its axis.
"""

from math import cos, radians, sin, sqrt

from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at, dot, line, shade, shape
from wasserspiele.drawing.svg import Pose, Svg, el, num, placed
from wasserspiele.games.entengruetze.art.animals import medallion
from wasserspiele.games.entengruetze.art.discs import NOTCH
from wasserspiele.games.entengruetze.art.emblems import emblem
from wasserspiele.games.entengruetze.art.palette import COATS, CREAM, INK, TINTS, inked, label
from wasserspiele.games.entengruetze.rules.pond import DISC_TOTAL
from wasserspiele.locales import Words

WHEEL = 46.0
"""The wheel's radius. It is larger than the cover's, so that fingers can turn the rim."""
COVER = 41.5
CORE = 12.0
WING = 9.0
HOLE = CORE / sqrt(2) + 0.15
"""The radius of the wheel's hole, in which the hub's square core just fits."""
_RINGS = (24.5, 33.0, COVER)
_NUMERAL = 5.0

Pair = tuple[str, str]


def _polar(radius: float, angle: float) -> str:
    return f"{num(radius * cos(radians(angle)))} {num(radius * sin(radians(angle)))}"


def _arc(radius: float, start: float, end: float) -> str:
    flags = f"{int(abs(end - start) > 180)} {int(end > start)}"
    return f"{_polar(radius, start)}A{num(radius)} {num(radius)} 0 {flags} {_polar(radius, end)}"


def _turned_to(value: int) -> float:
    """How far the wheel is turned clockwise when the window shows this value for the first colour."""
    return (value - DISC_TOTAL // 2) * NOTCH


def wheel(pair: Pair, look: str) -> Svg:
    inner, between, outer = _RINGS
    first, second = (COATS[colour] for colour in pair)
    spokes = "".join(
        f"M{_polar(inner, angle + NOTCH / 2)}L{_polar(WHEEL, angle + NOTCH / 2)}" for angle in range(0, 360, NOTCH)
    )
    values = (
        placed(
            Pose(turn=-_turned_to(value)),
            label(value, (inner + between) / 2, 0, _NUMERAL, font_weight=800),
            label(DISC_TOTAL - value, (between + outer) / 2, 0, _NUMERAL, font_weight=800),
        )
        for value in range(DISC_TOTAL + 1)
    )
    return el(
        "g",
        shade(
            dot(0, 0, WHEEL, TINTS[look].main),
            dot(0, 0, outer, second.light),
            dot(0, 0, between, first.light),
            dot(0, 0, inner, "#fff"),
        ),
        line(spokes + "".join(map(craft.circle, _RINGS)), "#87929b", 0.15, class_="craft"),
        values,
        emblem(pair[0], -4, -16, 2.8, edge=0.25),
        emblem(pair[1], 4, -16, 2.8, edge=0.25),
        at(0, 16.5, medallion(look), scale=0.11),
        craft.cut(craft.circle(WHEEL) + craft.circle(HOLE)),
        craft.scissors(Pose(0.3, 4, scale=0.45)),
        _axis(),
        class_="wheel",
    )


def cover(pair: Pair, look: str, start: int, t: Words) -> Svg:
    """The window is open at the rim, so that scissors can reach it. `start` is the first colour's first value."""
    inner, between, outer = _RINGS
    half = NOTCH / 2
    edge = f"M{_arc(COVER, half, 360 - half)}L{_polar(inner, -half)}L{_polar(inner, half)}Z"
    return el(
        "g",
        shape(edge, TINTS[look].light),
        _arrow(pair[0], -1),
        _arrow(pair[1], 1),
        label(_name(pair[0], t), 0, -23.5, 4.4, font_weight=800),
        label(_name(pair[1], t), 0, 23.5, 4.4, font_weight=800),
        at(0, -2.6, medallion(look), scale=0.29),
        emblem(pair[0], (inner + between) / 2 - 0.4, -7.3, 3, edge=0.3),
        emblem(pair[1], (between + outer) / 2 - 0.6, 8, 3, edge=0.3),
        label(t("Start: {first} | {second}", first=start, second=DISC_TOTAL - start), 0, 15, 3.1),
        craft.cut(edge),
        class_="cover",
    )


def _name(colour: str, t: Words) -> str:
    """The colour's name for the cover. Line art shows only a colour's shape, so the name says what it stands for."""
    names = {
        "red": t.within("kit", "Red"),
        "green": t.within("kit", "Green"),
        "blue": t.within("kit", "Blue"),
        "yellow": t.within("kit", "Yellow"),
    }
    return names[colour]


def _arrow(colour: str, side: int) -> Svg:
    """An arrow that thickens as the value grows. It points clockwise on `side` -1, above, and back on 1, below."""
    tail, neck, tip = (side * angle for angle in (172, 50, 27))
    r = 32
    steps = [(tail + (neck - tail) * i / 24, 0.5 + 3.3 * i / 24) for i in range(25)]
    outside = [_polar(r + width, angle) for angle, width in steps]
    inside = [_polar(r - width, angle) for angle, width in reversed(steps)]
    head = [_polar(r + 7.2, neck), _polar(r, tip), _polar(r - 7.2, neck)]
    sign = Pose(r * cos(radians(neck - 3 * side)), r * sin(radians(neck - 3 * side)))
    ink = INK if colour == "yellow" else "#fff"
    return (
        inked(shape("M" + "L".join(outside + head + inside) + "Z", COATS[colour].main), width=0.35, class_="arrow")
        + label("+1", sign.x, sign.y, 4.6, ink, font_weight=900)
        + emblem(colour, r * cos(radians(neck + 17 * side)), r * sin(radians(neck + 17 * side)), 2.2, CREAM, 0.2)
    )


def hub() -> Svg:
    a = CORE / 2
    b = CORE / 2 + WING
    wing = [(a, -a), (b - 2, -a), (b, 2 - a), (b, a - 2), (b - 2, a)]
    corners = [complex(x, y) * 1j**quarter for quarter in range(4) for x, y in wing]
    edge = "M" + "L".join(f"{num(corner.real)} {num(corner.imag)}" for corner in corners) + "Z"
    core = craft.rectangle(-a, -a, CORE, CORE)
    return el(
        "g",
        shape(edge, "#fff"),
        craft.glue(craft.rectangle(1 - a, 1 - a, CORE - 2, CORE - 2), (0, 0)),
        craft.fold(core),
        craft.cut(edge),
        class_="hub",
    )


def _axis() -> Svg:
    """The mark at which to pierce the wheel, to cut its hole."""
    return craft.cut("M-1 0H1M0-1V1", 0.2)
