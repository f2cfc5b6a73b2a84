"""Mutz the frog, Ingelwood the duck, Johnatan the stork and Wattnu the carp.

Each has an outline of its own (wide, afloat, tall, leaping), so that species can be told apart without colour. The
lower right corner is kept free of anything that matters, for the strength.
"""

from collections.abc import Callable
from dataclasses import dataclass

from wasserspiele.drawing.strokes import at, dot, line, oval, plate, rod, shade, shape, symmetric
from wasserspiele.drawing.svg import Point, Svg, el
from wasserspiele.games.entengruetze.art.emblems import emblem
from wasserspiele.games.entengruetze.art.palette import COATS, CREAM, INK, ORANGE, PINK, TINTS, Coat, inked, label


def _eye(x: float, y: float, r: float, glance: float = 0) -> Svg:
    pupil = dot(x + glance, y + 0.5, r * 0.58, INK, stroke="none")
    gleam = dot(x + glance - r * 0.2, y - r * 0.2, r * 0.2, "#fff", stroke="none")
    return dot(x, y, r, "#fff", stroke_width=2) + el("g", pupil, gleam, class_="pupil")


def _frog(coat: Coat) -> Svg:
    return Svg().join(
        (
            symmetric(
                shape("M14 36C14 16 30 2 40 8C49 14 42 32 30 39Z", coat.dark),
                shape("M20 35C28 32 38 32 45 35Q48 39 42 39Q46 45 38 43Q35 48 30 44Q20 45 20 35Z", coat.main),
            ),
            shape("M-23-2C-32 18-28 43 0 43C28 43 32 18 23-2Z", coat.main),
            shade(shape("M-23 3Q0 16 23 3L24 9Q0 19-24 9Z", coat.dark)),
            shape("M-33-25C-39-48-9-53-6-33Q0-34 6-33C9-53 39-48 33-25C47-10 36 9 0 9C-36 9-47-10-33-25Z", coat.main),
            shade(symmetric(oval(29, -8, 5.5, 4, coat.light), dot(4, -19, 1.5, INK))),
            _eye(-20, -31, 9.5, 1.5),
            _eye(20, -31, 9.5, -1.5),
            shape("M-21-12Q0-6 21-12C15 5-15 5-21-12Z", "#6e2233", stroke_width=2.5),
            shade(shape("M-9-2Q0-8 9-2Q0 1.5-9-2Z", PINK)),
        )
    )


def _duck(coat: Coat, head: str | None = None) -> Svg:
    return Svg().join(
        (
            shape("M-46-7C-37 0-26 0-14-3C0-7 22-6 30 1C44 14 38 40 6 40H-10C-38 40-48 16-46-7Z", coat.main),
            shade(shape("M-38 24C-20 36 18 36 35 22C31 33 21 38.5 6 38.5H-10C-24 38.5-33 33-38 24Z", coat.dark)),
            line("M-39 7L-31 10M-37 16L-30 17", width=2.5),
            shape("M-3-7Q12 0 27-6L29 1Q12 10-5 0Z", CREAM, stroke_width=2.5),
            shape(
                "M-8-19C-10-30-5-38 2-41L-3-47Q5-48 9-43Q10-49 16-49L16-43C38-38 37-2 12-2C2-2-6-8-8-19Z",
                head or coat.main,
            ),
            shape("M26-15Q36-15 44-14C42-6 30-5 24-10Z", "#e8701a", stroke_width=2.5),
            shape("M26-25C33-26 36-20 47-22C53-16 40-10 23-12C20-16 22-22 26-25Z", ORANGE, stroke_width=2.5),
            shade(oval(8, -13, 5.5, 4, coat.light)),
            _eye(14, -26, 7.5, 1.5),
        )
    )


def _stork(coat: Coat) -> Svg:
    return Svg().join(
        (
            rod("M0 22L-2 45H-11M12 22L13 45H5", "#ff7a3d", 3.5, 2.2),
            shape("M28-4L49 7L42 10L48 18L39 18L41 26L18 22Z", "#3d4754"),
            shape("M-22 2C-20-12 0-16 16-12C30-8 38 6 36 14C28 30-24 38-22 2Z", coat.main),
            shade(shape("M-17 17C-4 28 22 24 34 13C26 28-8 34-17 17Z", coat.dark)),
            shape("M-21-5C-20-12-15-18-15-25C-26-32-20-48-7-48C8-48 9-33 2-25C-1-21-2-17-1-13Q-8-3-21-5Z", "#fff"),
            shape("M-18-38L-49-17L-14-26Q-12-33-18-38Z", "#ff7a3d", stroke_width=2.5),
            shade(oval(-3, -29, 3.5, 2.5, PINK)),
            el("g", dot(-7, -37, 3.8, INK), dot(-8.2, -38.3, 1.3, "#fff"), stroke="none", class_="pupil"),
        )
    )


def _carp(coat: Coat) -> Svg:
    return Svg().join(
        (
            shape("M22-4C18-18 14-32 22-44C28-38 32-32 33-26C38-29 44-29 49-27C48-12 40-4 32 6Z", coat.light),
            line("M26-12L24-30M31-9L41-20", coat.dark, 2),
            shape("M-24-18C-22-32-10-38 2-38Q-1-32 7-29Q4-24 11-19L8-10Z", coat.light),
            line("M-14-22L-9-31M-5-21L-1-27", coat.dark, 2),
            shape("M-12 28C-12 38-4 45 6 44Q4 36 8 28Z", coat.light),
            shape("M-44 6C-40-16-18-26 2-20C12-17 20-10 25-11L35-4C34 18 16 35-10 34C-28 33-41 22-44 6Z", coat.main),
            shade(shape("M-36 21C-14 32 18 28 32 5C27 22 12 33.5-10 32.5C-21 32-30 28-36 21Z", coat.dark)),
            line("M-17-12Q-9 6-18 23", width=2.5),
            line("M20-4q6 3 3 9M-6-15q6 0 6 5M5-13q6 1 5 6", coat.light, 2),
            line("M-40 14Q-47 22-42 29M-36 15Q-36 23-31 25", width=2.2),
            oval(-43, 8, 5, 7, PINK, stroke_width=2.5),
            _eye(-27, -3, 8, -1.5),
            dot(-42, -24, 4.5, "#fff", stroke_width=1.8),
            dot(-35, -37, 3, "#fff", stroke_width=1.8),
        )
    )


@dataclass(frozen=True)
class _Species:
    draw: Callable[[Coat], Svg]
    flank: Point
    """The point on its body at which the animal wears its colour's shape."""
    wild: Svg
    """The animal in its natural colours."""


_SPECIES = {
    "frog": _Species(_frog, (-2, 26), _frog(Coat("#8dbb45", "#e6f2b0", "#5f8c31")) + oval(0, 27, 15, 12, "#f3f3c6")),
    "duck": _Species(
        _duck,
        (-8, 19),
        _duck(Coat("#c99c6b", "#7fd0ad", "#a0734a"), "#23937a")
        + shape("M-24 10C-8 6 14 6 14 18C14 32-18 32-24 10Z", "#f0dcbc", stroke_width=2.5),
    ),
    "stork": _Species(
        _stork, (7, 6), _stork(Coat("#fff", "#fff", "#d5dde6")) + line("M0 0C-2 14 16 18 30 10", width=2.5)
    ),
    "carp": _Species(
        _carp,
        (5, 10),
        _carp(Coat("#f58a2e", "#ffe0b0", "#cf6420"))
        + shape("M-8 10C0 4 12 6 16 12C10 22-4 22-8 10Z", "#ffe0b0", stroke_width=2.5),
    ),
}


def animal(look: str, colour: str | None = None) -> Svg:
    """An animal in one of the four colours, wearing that colour's shape. Without one, it has its natural colours."""
    species = _SPECIES[look]
    if colour is None:
        return inked(species.wild)
    return inked(species.draw(COATS[colour]), emblem(colour, *species.flank, radius=14, fill=CREAM, edge=2.2))


def wake() -> Svg:
    """The water around an animal's feet."""
    return shade(oval(0, 35, 47, 14, "#fff", opacity=0.55), oval(0, 36, 37, 9, "#16657c", opacity=0.35))


def strength_tag(look: str, value: int) -> Svg:
    """An animal's strength, on its species' tint."""
    return inked(plate(0, 0, 40, 29, TINTS[look].light, 12), label(value, -0.5, 0, 26, letter_spacing=-1.2), width=2.2)


def head_start() -> Svg:
    """A little duck that swims ahead of a tall stork."""
    water = shape("M-56 38q9-8 19 0t19 0t19 0t19 0t19 0t17 0q0 14-14 14H-42q-14 0-14-14Z", "#8fd6de")
    return inked(water) + at(-20, -2, animal("stork"), scale=1.02) + at(32, 22, animal("duck", "yellow"), scale=0.56)


def medallion(look: str) -> Svg:
    """A species in a round frame, which stands for its seat."""
    tint = TINTS[look]
    return inked(
        dot(0, 0, 47, tint.light, stroke="none"),
        shape("M-44 17q11-6 22 0t22 0t22 0t22 0A47 47 0 0 1-44 17Z", "#8fd6de", stroke="none"),
        dot(0, 0, 44.5, "none", stroke=tint.main, stroke_width=6),
        dot(0, 0, 48, "none"),
        at(0, -1, animal(look), scale=0.8),
    )
