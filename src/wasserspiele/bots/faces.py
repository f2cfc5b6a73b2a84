"""The faces of the eight characters. Each has an outline and a ground of its own, so that it is known at any size."""

from collections.abc import Callable
from functools import cache
from typing import Any

from wasserspiele.bots.characters import character_of
from wasserspiele.contracts.game import Game
from wasserspiele.core.cast import Cast
from wasserspiele.drawing.strokes import Pen, at, dot, flat, line, oval, rod, shape, star, symmetric
from wasserspiele.drawing.svg import Svg, document

_INK = "#22303a"
_CREAM = "#fff4dc"
_BLUSH = "#ff9a8f"
_GOLD = "#ffcb3d"
_PEN = Pen(_INK, 2.6)


def _eye(x: float, y: float, r: float, glance: float = 0) -> Svg:
    """With white around the pupil."""
    return dot(x, y, r, "#fff", stroke_width=2) + _bead(x + glance, y + 0.4, r * 0.56)


def _bead(x: float, y: float, r: float) -> Svg:
    return flat(dot(x, y, r, _INK), dot(x - r * 0.3, y - r * 0.35, r * 0.36, "#fff"))


def _snail() -> list[Svg]:
    skin = "#ffe0a3"
    return [
        rod("M11-6L5-24M25-6L29-22", skin, 4, 2.4),
        shape("M-37 27Q-24 18 2 18C4 6 2-10 18-10C35-10 37 8 32 20Q28 33 10 33H-26Q-35 33-37 27Z", skin),
        dot(-16, 3, 22, "#f08a5d"),
        line("M-22 24C-4 20 0 4-8-5C-17-14-31-6-28 5C-26 14-13 13-12 5C-12 0-19-1-20 3", "#a8442a", 3),
        _eye(5, -27, 7.5, 1),
        _eye(28, -24, 7.5, -1),
        flat(oval(28, 5, 3.6, 2.8, _BLUSH), oval(11, 5, 3.2, 2.8, _BLUSH)),
        line("M14 8Q19.5 15 25 8"),
    ]


def _crab() -> list[Svg]:
    shell = "#f4604d"
    return [
        symmetric(
            rod("M22 20L34 24M17 27L25 35", shell, 3.2, 2.3),
            rod("M22 8Q32 4 31-8", shell, 4.5, 2.3),
            shape("M31-4C17-7 18-25 27-29L30-16L37-26C45-18 42-5 31-4Z", shell),
            rod("M8 0L9-12", shell, 3.5, 2.3),
        ),
        shape("M-28 13C-28-7 28-7 28 13C28 38-28 38-28 13Z", shell),
        flat(symmetric(oval(18, 13, 4.5, 3.2, "#ffb3a3"))),
        _eye(-9, -16, 8, 1.5),
        _eye(9, -16, 8, -1.5),
        shape("M-10 12Q0 14 10 12C8 25-8 25-10 12Z", "#6e2233", stroke_width=2.2),
    ]


def _seal() -> list[Svg]:
    fur = "#e9eef2"
    return [
        shape("M-27 14Q-31 26-31 37Q0 59 31 37Q31 26 27 14Z", "#cfd9e0"),
        shape("M-33 3C-33-42 33-42 33 3C33 35-33 35-33 3Z", fur),
        flat(dot(-7, -22, 2.2, "#a9b8c3"), dot(2, -25, 1.7, "#a9b8c3"), dot(9, -20, 2, "#a9b8c3")),
        _bead(-15, -6, 6),
        _bead(15, -6, 6),
        shape("M-5 14Q0 27 5 14Z", _BLUSH, stroke_width=2),
        symmetric(shape("M0 5C10-1 18 6 15 13C12 19 2 18 0 12", "#fff", stroke_width=2.2)),
        shape("M-5.5 2Q0-1 5.5 2Q4 8 0 8.5Q-4 8-5.5 2Z", _INK, stroke_width=1.5),
        symmetric(line("M13 8L38 3M13 12L38 15", width=1.5)),
    ]


def _puffin() -> list[Svg]:
    return [
        shape("M-32 36C-34 20-36 8-35-6C-33-42 18-44 22-8L24 20L28 39Q-2 57-32 36Z", "#33424f"),
        shape("M-12 46Q-8 27 8 28Q20 29 22 42Q6 51-12 46Z", "#fff"),
        shape("M-24-4C-24-27 8-30 16-12V12C4 24-24 18-24-4Z", "#fff"),
        shape("M14-19C30-19 41-7 43 3C37 13 26 18 14 16Q8-2 14-19Z", "#ff7a3d"),
        shape("M14-19Q19-19 23-17Q18-1 23 16Q18 17 14 16Q8-2 14-19Z", _GOLD, stroke_width=2),
        line("M12 2Q28 6 42 3", width=2),
        flat(oval(-9, 7, 5, 3.4, _BLUSH)),
        _bead(-3, -6, 4.8),
    ]


def _beaver() -> list[Svg]:
    fur = "#b5763f"
    return [
        symmetric(dot(29, -12, 7, "#8a5428")),
        shape("M-29-8C-29-38 29-38 29-8C42 14 28 32 0 32C-28 32-42 14-29-8Z", fur),
        shape("M-7.5 14V29Q0 32 7.5 29V14Z", "#fff", stroke_width=2.2),
        line("M0 16V30", width=1.8),
        symmetric(shape("M0 5C12-1 23 5 20 14C17 22 3 21 0 14", "#f3d3a4", stroke_width=2.2)),
        oval(0, 4, 7, 4.6, _INK),
        _bead(-13, -7, 4.6),
        _bead(13, -7, 4.6),
        shape("M-25-20C-24-46 24-46 25-20Z", _GOLD),
        line("M-5-38V-28M5-38V-28", "#c98a08", 2.4),
        rod("M-29-20H29", _GOLD, 3, 2.3),
    ]


def _otter() -> list[Svg]:
    fur = "#7d5a48"
    return [
        shape("M-22 16L-27 40Q0 56 27 40L22 16Z", fur),
        shape("M-24 21Q0 32 24 21L25 29Q12 36 4 45Q-10 36-25 29Z", "#e8483d"),
        symmetric(dot(28, -22, 6.5, fur)),
        shape("M-34-1C-34-41 34-41 34-1C34 32-34 32-34-1Z", fur),
        flat(shape("M-32 3C-22-3-10 3-7-3Q0-8 7-3C10 3 22-3 32 3C28 29-28 29-32 3Z", _CREAM)),
        _eye(-14, -11, 6.5, 1.5),
        line("M9-10Q15-16 21-10", width=3.2),
        shape("M-6-1Q0-4 6-1Q4 5 0 5.5Q-4 5-6-1Z", _INK, stroke_width=1.5),
        line("M0 5V9M-10 9Q-5 15 0 9Q6 15 12 7", width=2.2),
        symmetric(line("M20 7L41 4M20 11L39 15", width=1.5)),
    ]


def _turtle() -> list[Svg]:
    skin = "#9ccf6b"
    return [
        shape("M-41 25C-44-14 44-14 41 25C24 55-24 55-41 25Z", "#4c7d4a"),
        line("M-39 17L-28 22L-24 38M39 17L28 22L24 38M-28 22L-20 12M28 22L20 12", "#2c5232", 2.4),
        shape("M-13 14L-15 36Q0 44 15 36L13 14Z", skin),
        line("M-7 29Q0 32 7 29", "#5c9440", 2),
        shape("M-28-6C-28-46 28-46 28-6C32 30-32 30-28-6Z", skin),
        symmetric(
            dot(13, -9, 10.5, "#f2fbff", stroke="#7a4c00", stroke_width=3),
            line("M23.5-10L28-12M0-10L2.5-10", "#7a4c00", 3),
            shape("M6-23Q14-31 24-22Q15-24 6-23Z", "#fff", stroke_width=1.8),
            flat(dot(2.5, 4, 1.1, _INK)),
        ),
        _bead(-12, -8, 4.2),
        _bead(12, -8, 4.2),
        line("M-12 9Q0 18 12 9"),
    ]


def _octopus() -> list[Svg]:
    skin = "#b07be0"
    return [
        symmetric(
            rod("M18 8C30 18 42 10 36-1", "#9560c8", 6, 2.4),
            rod("M15 14C18 30 32 34 34 24", skin, 6.5, 2.4),
            rod("M5 16C3 34 10 42 17 37", skin, 6.5, 2.4),
        ),
        shape("M-20 14C-42-16-22-32 0-32C22-32 42-16 20 14Q0 24-20 14Z", skin),
        flat(shape("M-17 11H17L16 18L12 18L8 17L5 22L2 18H-2L-5 22L-8 17L-12 18L-16 18Z", skin)),
        flat(dot(-19, -18, 2.6, "#d5b3f2"), dot(20, -17, 2, "#d5b3f2"), dot(15, -22, 1.6, "#d5b3f2")),
        _eye(-10.5, -5, 7.5, 1),
        _eye(10.5, -5, 7.5, -1),
        line("M-19-15L-5-11M19-15L5-11", width=3),
        line("M-6 8Q2 13 8 6"),
        shape("M-13-28L-16-43L-7-37L0-46L7-37L16-43L13-28Q0-25-13-28Z", _GOLD, stroke_width=2.3),
        at(0, -33, flat(shape(star(0, 0, 3.6, 4), "#e8483d"))),
    ]


_FACES: tuple[tuple[Callable[[], list[Svg]], str], ...] = (
    (_snail, "#d6efc0"),
    (_crab, "#ffeeb8"),
    (_seal, "#9fd8ea"),
    (_puffin, "#ffd9c7"),
    (_beaver, "#bfe6d4"),
    (_otter, "#c2d4fa"),
    (_turtle, "#f7d2e2"),
    (_octopus, "#2f4a7a"),
)
"""Each animal with the colour of its ground, in the order of the ladder."""


@cache
def face(kind: str) -> Svg:
    """A square picture of the character that plays this kind of seat. Empty for a seat that no bot plays."""
    character = character_of(kind)
    if character is None:
        return Svg()
    animal, ground = _FACES[character.number - 1]
    return document((-50, -50, 100, 100), dot(0, 0, 49, ground), _PEN.inked(animal()))


def portrait_of(game: Game[Any], cast: Cast, seat: int) -> Svg:
    """A seat's portrait. That of a bot shows its face too, beside the look that tells which pieces are its own."""
    look = game.presenter.portrait(cast.looks[seat])
    if not cast.bots or not (kind := cast.bots[seat]):
        return look
    return document((0, 0, 100, 100), at(0, 0, look, scale=0.76), at(39, 39, face(kind), scale=0.61))
