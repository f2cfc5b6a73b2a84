"""A picture for each achievement in the pond."""

from wasserspiele.drawing.badge import badge
from wasserspiele.drawing.strokes import at, box, dot, line, mirrored, oval, shape, star, symmetric
from wasserspiele.drawing.svg import Parts, Svg
from wasserspiele.games.entengruetze.art.animals import animal
from wasserspiele.games.entengruetze.art.effects import crown, points_bubble
from wasserspiele.games.entengruetze.art.emblems import duckweed
from wasserspiele.games.entengruetze.art.palette import COATS, CREAM, GOLD, INK, ORANGE, TINTS, inked, label
from wasserspiele.games.entengruetze.art.wildlife import reeds, sparkle

_WATER = "#8fd6de"
_STEEL = "#cfd8de"


def _badge(sky: str, *parts: Parts, water: str | None = _WATER) -> Svg:
    return badge(inked(*parts, width=1.6), ink=INK, rim=TINTS["frog"].main, sky=sky, water=water)


def _sparkles(*places: tuple[float, float]) -> Svg:
    return inked((at(x, y, sparkle(), scale=0.7) for x, y in places), width=1.2)


def crowned() -> Svg:
    frog = at(0, 8, animal("frog"), at(0, -38, crown(), scale=1.15), scale=0.62)
    return _badge("#fff3ad", frog, _sparkles((-31, -16), (31, -16)))


def feast() -> Svg:
    fork = shape("M-5-20v10q0 5 3 6V18q2 3 4 0V-4q3-1 3-6v-10h-2.4v9h-1.4v-9h-2.4v9h-1.4v-9z", _STEEL)
    knife = shape("M-2-20q8 6 6 22H2V18q-2 3-4 0z", _STEEL)
    return _badge(
        "#ffd9c7",
        dot(0, 0, 27, "#fff"),
        at(0, 0, duckweed("green"), scale=0.55),
        at(-35, 0, fork),
        at(35, 0, knife),
        at(0, 33, points_bubble(16), scale=0.32),
        water=None,
    )


def all_colours() -> Svg:
    places = ((0, -22), (22, 0), (0, 22), (-22, 0))
    patches = (at(*place, duckweed(colour), scale=0.43) for place, colour in zip(places, COATS, strict=True))
    return _badge(_WATER, patches, water=None)


def long_drive() -> Svg:
    return _badge(
        "#d8f1fb",
        line("M-25 17Q-24-6-8-13", "#fff", 5),
        line("M-25 17Q-24-6-8-13", INK, 1.8, stroke_dasharray="1 5"),
        at(-25, 24, oval(0, 0, 11, 4, "#fff"), oval(0, 0, 5, 1.6, _WATER)),
        at(22, 36, reeds(), scale=0.24),
        at(12, -13, animal("duck", "yellow"), scale=0.48, turn=-18),
    )


def tummy_ache() -> Svg:
    return _badge(
        "#e2d5f2",
        at(-2, 12, animal("carp", "green"), scale=0.56, turn=-24),
        at(0, -29, points_bubble(-8), scale=0.33),
    )


def own_drive() -> Svg:
    return _badge(
        "#fad7e1",
        at(24, 22, duckweed("red"), scale=0.4),
        at(-22, 10, animal("duck", "blue"), scale=0.42),
        shape(star(-2, -3, 10, 8, 0.55), ORANGE),
        at(17, -13, animal("duck", "red"), scale=0.42, turn=20),
    )


def comeback() -> Svg:
    arrow = shape("M-34 26Q2 26 16-12L7-15L27-34L35-7L26-9Q10 38-32 34z", GOLD)
    return _badge("#fcdfbc", arrow, at(-16, -8, mirrored(animal("stork")), scale=0.52), _sparkles((33, 12)))


def full_pond() -> Svg:
    return _badge(
        "#d8f1fb",
        at(17, -17, animal("stork"), scale=0.44),
        at(-17, -14, animal("duck"), scale=0.4),
        at(-17, 18, animal("frog"), scale=0.4),
        at(19, 20, animal("carp"), scale=0.4),
    )


def upstream() -> Svg:
    streams = (
        line(f"M{x} {y}h-20m6-5l-6 5 6 5", "#fff", 3) for x, y in ((6, -33), (-14, -20), (14, 34), (-12, 26), (36, 19))
    )
    return _badge("#5fb8d6", streams, at(2, -1, mirrored(animal("carp")), scale=0.58, turn=-14), water=None)


def trophy() -> Svg:
    return _badge(
        "#2f4a7a",
        symmetric(shape("M16-24h17q1 22-21 26l1-6q14-3 14-15H16z", GOLD)),
        shape("M-4 6h8v10l8 6h-24l8-6z", COATS["yellow"].dark),
        box(-16, 21, 32, 12, "#c58d57", 2),
        shape("M-20-30h40q1 38-20 39t-20-39z", GOLD),
        oval(0, -30, 20, 3.5, COATS["yellow"].dark),
        dot(0, -11, 10, CREAM),
        label(8, 0, -11, 15),
        _sparkles((-32, 14), (32, 14)),
        water=None,
    )
