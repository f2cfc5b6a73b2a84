"""The pictures of the rulebook. They hold numbers but no words, so they serve both languages."""

from collections.abc import Mapping, Sequence

from wasserspiele.drawing.dice import die
from wasserspiele.drawing.strokes import at, line, plate, shade, shape
from wasserspiele.drawing.svg import Svg, document, el
from wasserspiele.games.entengruetze.art.animals import animal, medallion, strength_tag, wake
from wasserspiele.games.entengruetze.art.circle import goal_stone, marker
from wasserspiele.games.entengruetze.art.discs import disc
from wasserspiele.games.entengruetze.art.effects import arrow, clash, points_bubble, rise
from wasserspiele.games.entengruetze.art.emblems import duckweed
from wasserspiele.games.entengruetze.art.palette import COATS, TINTS, label
from wasserspiele.games.entengruetze.art.pond import centre, coordinate, coordinates, stripes
from wasserspiele.games.entengruetze.art.wildlife import lily_pad, reeds, stone
from wasserspiele.games.entengruetze.rules.pond import Field

_WIDTH = 700


def _card(height: int, *children: Svg | list[Svg]) -> Svg:
    """A diagram on a ground of its own, so that it is legible on any page."""
    ground = plate(_WIDTH / 2, height / 2, _WIDTH, height, "#e3f3e6", 22, class_="shade")
    return document((0, 0, _WIDTH, height), ground, *children)


def _fields(left: int, top: int, columns: int, rows: int) -> Svg:
    w, h = columns * 100, rows * 100
    light = "".join(f"M{x} {y}h100v100h-100z" for x in range(0, w, 100) for y in range(0, h, 100) if (x + y) % 200)
    grid = "".join(f"M{x} 0V{h}" for x in range(100, w, 100)) + "".join(f"M0 {y}H{w}" for y in range(100, h, 100))
    return at(
        left,
        top,
        plate(w / 2, h / 2, w, h, "#8ed7dc", 8, stroke="#3c7f86", stroke_width=3),
        shade(shape(light, "#fff"), opacity=0.2),
        line(grid, "#4fa3b3", 2),
    )


def _piece(look: str, colour: str, strength: int | None = None) -> Svg:
    return wake() + animal(look, colour) + ("" if strength is None else at(31, 35, strength_tag(look, strength)))


def company() -> Svg:
    """The four species, and the four colours with their duckweed."""
    return _card(
        290,
        [at(110 + 160 * n, 82, medallion(look), scale=1.35) for n, look in enumerate(TINTS)],
        [
            at(
                110 + 160 * n,
                220,
                at(-32, 0, animal(look, colour), scale=0.85),
                at(42, 12, duckweed(colour), scale=0.62),
            )
            for n, (look, colour) in enumerate(zip(TINTS, COATS, strict=True))
        ],
    )


def set_up(setup: Mapping[str, Sequence[Field]]) -> Svg:
    """The start fields of these species."""
    animals = (
        at(*centre(*field), _piece(look, colour))
        for look, fields in setup.items()
        for colour, field in zip(COATS, fields, strict=True)
    )
    pond = at(0, 0, _fields(0, 0, 8, 8), stripes(), coordinates(), *animals)
    return _card(470, at(156, 41, pond, scale=0.485))


def food_roll() -> Svg:
    """A roll of 3 and 2 puts duckweed on 3/2."""
    return _card(
        280,
        at(70, 130, die(3), scale=76),
        at(170, 130, die(2), scale=76),
        arrow((228, 130), (296, 130)),
        _fields(370, 20, 3, 2),
        [at(420 + 100 * n, 248, coordinate(2 + n)) for n in range(3)],
        [at(342, 170 - 100 * n, coordinate(1 + n)) for n in range(2)],
        line("M520 226V118M364 70H472", "#27323c", 4, stroke_dasharray="3 9", stroke_linecap="round"),
        at(520, 70, duckweed("red")),
    )


def directions(look: str) -> Svg:
    """Which colour each direction raises, and a disc before and after a step to the right."""
    ways = (("red", 1, 0), ("green", -1, 0), ("blue", 0, -1), ("yellow", 0, 1))
    return _card(
        340,
        _fields(30, 20, 3, 3),
        at(180, 170, _piece(look, "blue"), scale=0.85),
        [
            arrow((180 + 44 * x, 170 + 46 * y), (180 + 80 * x, 170 + 84 * y), COATS[colour].main)
            for colour, x, y in ways
        ],
        [at(180 + 122 * x, 170 + 112 * y, rise(colour)) for colour, x, y in ways],
        at(525, 70, rise("red"), scale=1.2),
        at(432, 180, disc("red", "green", (14, 14)), scale=1.35),
        arrow((504, 180), (546, 180), COATS["red"].main),
        at(618, 180, disc("red", "green", (15, 13)), scale=1.35),
    )


def meals(look: str) -> Svg:
    """The same disc makes a good red meal and a bad green one."""
    rows = (("red", "18 − 10", 8, 70), ("green", "10 − 18", -8, 190))
    return _card(
        260,
        at(105, 130, disc("red", "green", (18, 10)), scale=1.7),
        [
            el(
                "g",
                _fields(215, y - 50, 2, 1),
                at(265, y, _piece(look, colour)),
                at(365, y, duckweed(colour)),
                arrow((302, y + 8), (342, y + 8)),
                label(sum_, 495, y, 32),
                at(628, y, points_bubble(points), scale=0.85),
            )
            for colour, sum_, points, y in rows
        ],
    )


def tussle(look: str, other: str) -> Svg:
    """A red animal of strength 17 steps onto a rival's blue one of 12, and drives it three fields to the right."""
    return _card(
        280,
        _fields(100, 25, 5, 1),
        at(150, 75, _piece(look, "red", 16)),
        at(250, 75, _piece(other, "blue", 12)),
        arrow((184, 62), (226, 62)),
        at(550, 75, lily_pad(blossom=True)),
        _fields(100, 155, 5, 1),
        at(250, 205, at(0, 0, clash(), scale=0.8), _piece(look, "red", 17)),
        arrow((322, 205), (500, 205)),
        at(550, 205, _piece(other, "blue", 12)),
        label(1, 52, 75, 40),
        label(2, 52, 205, 40),
        at(650, 250, reeds()),
    )


def own_drive(look: str) -> Svg:
    """A blue animal steps up onto its own red one, and drives it five fields to the right, onto red duckweed."""
    return _card(
        340,
        _fields(50, 20, 6, 2),
        at(100, 70, _piece(look, "red", 13)),
        at(100, 170, _piece(look, "blue", 17)),
        arrow((58, 150), (58, 96)),
        arrow((160, 70), (550, 70)),
        at(350, 118, rise("red", 5)),
        at(600, 70, duckweed("red")),
        at(100, 280, disc("red", "green", (13, 15))),
        arrow((162, 280), (232, 280), COATS["red"].main),
        at(294, 280, disc("red", "green", (18, 10))),
        label("18 − 10", 445, 280, 32),
        at(595, 280, points_bubble(8), scale=0.85),
    )


def race(look: str) -> Svg:
    """A marker and a goal stone on their way towards each other."""
    return _card(
        170,
        [at(50 + 60 * n, 115, stone(width=58, variant=n)) for n in range(11)],
        at(170, 105, marker(look), scale=1.3),
        at(530, 95, goal_stone(look), scale=1.3),
        arrow((215, 48), (345, 48), TINTS[look].main),
        at(160, 32, duckweed("red"), scale=0.5),
        arrow((490, 48), (440, 48), TINTS[look].main),
    )
