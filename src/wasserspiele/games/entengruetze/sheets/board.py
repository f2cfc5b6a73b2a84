"""The pond on paper, inside a stone circle that winds to and fro so that its 101 stones are large enough for markers.

All species share the circle and its numbers.
"""

from collections.abc import Mapping

from wasserspiele.contracts.sheets import BOARD_HEIGHT, BOARD_WIDTH
from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at, dot, line, shape
from wasserspiele.drawing.svg import Point, Pose, Svg, el, num, placed
from wasserspiele.games.entengruetze.art import pond
from wasserspiele.games.entengruetze.art.animals import animal, medallion
from wasserspiele.games.entengruetze.art.palette import COATS, GOLD, INK, TINTS, inked, label
from wasserspiele.games.entengruetze.art.wildlife import stone
from wasserspiele.games.entengruetze.rules.pond import Field

Setup = Mapping[str, tuple[Field, ...]]
"""Where each species' animals start, by colour."""

LAST_STONE = 100
FIELD = 16.8
STONE = 12.2, 11.0
_COLUMNS = 14
_PITCH = 13.15
_ROWS = (7.0, 21.1, 35.2)
_SIDE_STONES = 12
_GREYS = ("#e9e5da", "#dcd9d1", "#e6ddca")
_SAND = "#f1dfa9"


def _x(column: float) -> float:
    return BOARD_WIDTH / 2 + (column - (_COLUMNS - 1) / 2) * _PITCH


def _places() -> list[Point]:
    """The stones' places, clockwise from the lower left.

    They go up the left side and along the top's three rows. The other half is the same, upside down.
    """
    top, middle, low = _ROWS
    rise = (BOARD_HEIGHT - 2 * low) / (_SIDE_STONES + 1)
    half = [(_x(0), BOARD_HEIGHT - low - n * rise) for n in range(1, _SIDE_STONES + 2)] + [(_x(0), middle)]
    half += [(_x(column), top) for column in range(_COLUMNS)]
    half += [(_x(column), middle) for column in range(_COLUMNS - 1, 0, -1)]
    half += [(_x(column), low) for column in range(1, _COLUMNS)]
    return half + [(BOARD_WIDTH - x, BOARD_HEIGHT - y) for x, y in half]


STONES = [(_x(0.35), BOARD_HEIGHT - _ROWS[2]), *_places()[:LAST_STONE]]
"""The middle of each stone, by its number."""


def pond_board(setup: Setup) -> Svg:
    return el(
        "g",
        shape(craft.rectangle(0, 0, BOARD_WIDTH, BOARD_HEIGHT), "#7dba58", class_="shade"),
        _trail(),
        (_stone(number) for number in range(LAST_STONE + 1)),
        _hedges(),
        (_start_arrow(look, place) for place, look in enumerate(setup)),
        at(BOARD_WIDTH / 2 - 4 * FIELD, BOARD_HEIGHT / 2 - 4 * FIELD, _water(setup), scale=FIELD / pond.FIELD),
    )


def _water(setup: Setup) -> Svg:
    """The pond with its start fields, in the units of the art."""
    starts = (
        placed(Pose(*pond.centre(*field)), _start_field(look, colour))
        for look, animals in setup.items()
        for colour, field in zip(COATS, animals, strict=True)
    )
    grid = "".join(f"M{n} 0V{pond.SIDE}M0 {n}H{pond.SIDE}" for n in range(0, pond.SIDE + 1, pond.FIELD))
    return el("g", pond.water(), line(grid, "#3c8a9c", 1.6), pond.stripes(), pond.plants(), starts, pond.coordinates())


def _start_field(look: str, colour: str) -> Svg:
    ring = dot(0, 0, 41, "#eefaf8", stroke=COATS[colour].dark, stroke_width=3, stroke_dasharray="7 5.9")
    return ring + placed(Pose(scale=0.62), animal(look, colour))


def _trail() -> Svg:
    way = "M" + "L".join(f"{num(x)} {num(y)}" for x, y in [(_x(0), STONES[0][1]), *STONES[1:]])
    return line(way, _SAND, 11.8, stroke_linejoin="round", class_="shade")


def _hedges() -> Svg:
    """Hedges part the rows, so that there is only one way on from each stone. Arrowheads show it at the bends."""
    top, middle, low = _ROWS
    upper = (top + middle) / 2
    lower = (middle + low) / 2
    inside = _x(0.5)
    way = f"M{num(_x(12.5))} {num(upper)}H{num(inside)}V{num(low + 7)}M{num(_x(1.5))} {num(lower)}H{num(_x(13.45))}"
    hedge = line(way, "#2a6236", 1.7, stroke_linecap="round", stroke_linejoin="round")
    leaves = line(way, "#6fb558", 0.8, stroke_linecap="round", stroke_dasharray="0.5 1.6", class_="shade")
    bends = (shape(f"M{num(x - 2)} {num(y - 1)}h4l-2 2.2z", INK) for x, y in ((_x(13), upper), (_x(1), lower)))
    half = el("g", hedge, leaves, bends)
    return half + placed(Pose(BOARD_WIDTH, BOARD_HEIGHT, 180), half)


def _stone(number: int) -> Svg:
    fill = GOLD if number % 10 == 0 else "#fff3bd" if number % 5 == 0 else _GREYS[(number + number // 3) % 3]
    width = STONE[0] * (1.7 if number == 0 else 1)
    scale = STONE[1] / 45
    rock = at(0, -0.3, stone(fill, width / scale, number % 7), scale=scale)
    size, weight = (5.6, 900) if number % 5 == 0 else (4.5, 700)
    return placed(Pose(*STONES[number]), rock, label(number, 0, -0.3, size - 0.8 * (number > 99), font_weight=weight))


def _start_arrow(look: str, place: int) -> Svg:
    """The arrows queue up behind stone 0."""
    arrow = shape("M-10 0L-4.5-5.4H10.6L5.4 0L10.6 5.4H-4.5Z", TINTS[look].main)
    pose = Pose(_x(2.15) + 17.9 * place, STONES[0][1])
    return placed(pose, inked(arrow, width=0.35), at(-0.8, 0, medallion(look), scale=0.098))
