"""What gets in the rescuers' way. Each fits a circle of radius 24 around the origin, with the water at y = 12."""

from collections.abc import Callable

from wasserspiele.drawing.strokes import at, box, dot, flat, line, oval, ripple, shade, shape
from wasserspiele.drawing.svg import Svg
from wasserspiele.games.meeresart.art.palette import (
    CORAL,
    CREAM,
    DEEP,
    FOAM,
    GOLD,
    INK,
    LEAF,
    NAVY,
    STONE,
    WATER,
    WHITE,
    inked,
    label,
)

_SLATE = "#667585"


def _surf() -> Svg:
    return inked(shape(f"M-24 12{ripple(48, 5, 2.6)}Q22 17 0 17T-24 12z", WHITE), width=0.5, colour=DEEP)


def sea_monster() -> Svg:
    skin = "#63c07c"
    return inked(
        shape("M-9-19l4-4l1 5l5-1l-2 5l4 2l-5 3zM1 3l0-6l4 2l3-5l3 5l4-1l-1 6z", CORAL),
        shape("M0 13C-1-5 17-5 16 13H11C11 3 5 3 5 13z", skin),
        shape("M18 13Q18 6 20 3L17-1L21 0L24-2L23 3Q23 8 22 13z", skin),
        shape("M-13 13Q-8 2-11-5Q-24-4-23-11Q-23-15-17-15Q-14-22-7-19C1-15-1 0-4 13z", skin),
        shape("M-20-7.4l1.4 2.8l1.4-2.6zM-16-7.4l1.4 2.6l1.2-3z", WHITE),
        line("M-22.4-8Q-15-6-10.5-9M-8 1l3 .6M-8.5 5l3 .6"),
        dot(-11.5, -14, 2.7, WHITE),
        flat(dot(-12.3, -13.8, 1.2, INK), dot(-20, -12, 0.6, INK)),
        _surf(),
    )


def _swan() -> Svg:
    return (
        shape("M-12.5-16L-19-12.5L-12-11.6z", "#ff9a3c")
        + shape("M-9 12C-17 3-5-5-7.5-11Q-14-9-13.4-15C-12-21-2-20-2.4-11Q-3-5-6 1Q6 3 15-2Q16 9 9 12z", WHITE)
        + shape("M-3 6Q-3-6 12-11Q12-7 9-5L13-5Q12-1 8 1L11 2Q6 10-3 6z", FOAM)
        + flat(dot(-10, -14.4, 0.9, INK))
        + line("M-12-16l3.4-1")
    )


def swans() -> Svg:
    return inked(at(11, 1, _swan(), scale=0.78), at(-4, 1, _swan()), _surf())


def frontex() -> Svg:
    """A grey patrol ship under its drone."""
    return inked(
        line("M6-9V-18M3-15H9M-21-20h6M-11-20h6M-18-20v2.5H-8V-20"),
        shade(shape("M-13-16L-22 1H-9z", GOLD), opacity=0.5),
        oval(-13, -17, 3.4, 1.9, _SLATE),
        shape("M-7 3L-3-9H12L15 3z", "#c6ced6"),
        shape("M-2-6.6H10.4l.7 3.2H-3z", NAVY),
        shape("M-24 0L-10 2H22L20 13H-17z", _SLATE),
        label("FRONTEX", 1.5, 6.6, 5.6, WHITE),
        _surf(),
    )


def coast_guard() -> Svg:
    return inked(
        line("M-2-16l-3-2M10-16l3-2M4-19v-3.5", NAVY, 1.2),
        shape("M1-11v-3a3 3 0 0 1 6 0v3z", "#3d8bff"),
        shape("M-8 3L-4-9H13V3z", WHITE),
        box(-6, -11.4, 21, 2.6, NAVY, 1.2),
        shape("M-2.6-6.4H3v5H-4.4zM5.4-6.4h5v5h-5z", WATER),
        shape("M-23-1Q-12 3 21 3L19 13H-15Q-21 8-23-1z", CREAM),
        shape("M-11 1.8L-5 2.4L-1 13H-7z", CORAL),
        shape("M-2.6 2.5H-.2L3.8 13H1.4z", NAVY),
        dot(9, 7, 1.4, WATER),
        dot(14, 7, 1.4, WATER),
        _surf(),
    )


def current() -> Svg:
    return inked(
        oval(0, 9, 24, 9, NAVY),
        line("M-3 10c-5-3 6-6 9-2s-14 9-18 2s22-11 29-3s-10 9-16 8", FOAM, 1.2),
        shape("M-22 8C-22-14-4-25 12-15Q17-11 14-6C7-13-3-8-4 0Q-4 5 0 7Q-12 4-22 8z", DEEP),
        shape("M-12-12C-4-22 12-20 16-10q0 5-3 3q-2 2-4-2q-3 1-4-2q-4 1-5-2q-3 3-6 0q-3 3-6 1z", WHITE),
        line("M-16 2Q-15-4-11-8M-10 2Q-9-3-6-6", FOAM, 1.1),
        dot(19, -4, 1.5, WHITE),
        dot(14, -1.5, 1, WHITE),
    )


def rubbish() -> Svg:
    barrel = [box(-6, -10, 12, 20, CORAL, 1.5), line("M-6-4H6M-6 3H6"), oval(0, -10, 6, 1.8, "#f79a86")]
    bottle = [shape("M-3 9V-2L-1.3-6V-10H1.3V-6L3-2V9z", LEAF), box(-3, 0, 6, 5, CREAM), box(-1.8, -12, 3.6, 2.2, GOLD)]
    return inked(
        shape("M-1-10l-4-7l4 1l3-3l1 4l3 0l-3 5z", _SLATE),
        shape("M-1-10C-14-5-13 13-8 13H9C15 6 12-6 3-10z", _SLATE),
        line("M-2-6q-4 3-4 8M4-5q3 3 3 6", STONE),
        at(14, 3, barrel, turn=16),
        at(-16, 3, bottle, turn=-20),
        at(-4, 9, box(-5, -3, 10, 6, GOLD, 1), oval(5, 0, 1.4, 3, "#dde3e8"), turn=-14),
        _surf(),
    )


def capitalism() -> Svg:
    """A money bag in a top hat, whose curve must always rise."""
    return inked(
        line("M-23 5L-18-3L-14 1L-10-7M8-3L13-10L16-7L21-15", CORAL, 2),
        shape("M17-16.5L23.5-19L24-12z", CORAL),
        shape("M-4-9C-18-1-15 13-9 13H9C15 13 18-1 4-9z", "#e5c48c"),
        at(
            0,
            -9,
            box(-5.5, -13, 11, 12, "#3c4656", 1),
            box(-5.5, -5, 11, 3, CORAL),
            box(-9, -2, 18, 2.4, "#3c4656", 1.2),
            turn=-8,
        ),
        line("M4 -1.5a5 5.4 0 1 0 0 8.6M-6.4 1.6H1.6M-6.4 4H1", INK, 1.5),
        oval(-17, 10, 4.4, 2, GOLD),
        oval(-17, 7.6, 4.4, 2, GOLD),
        dot(17, 8, 4, GOLD),
        _surf(),
    )


def warning_buoy() -> Svg:
    """The picture for any obstacle that a table has named itself."""
    return inked(
        at(
            0,
            12,
            shape("M-6-5L-2-16H2L6-5z", WHITE),
            shape("M-12 1Q-12-6-6-6H6Q12-6 12 1z", CORAL),
            shape("M-2-34Q0-37 2-34L13-16Q14-13 11-13H-11Q-14-13-13-16z", GOLD),
            flat(shape("M-1.7-29H1.7L1-20H-1z", INK), dot(0, -16.8, 1.6, INK)),
            turn=7,
        ),
        _surf(),
    )


OBSTACLES: dict[str, Callable[[], Svg]] = {
    "sea-monster": sea_monster,
    "swans": swans,
    "frontex": frontex,
    "coast-guard": coast_guard,
    "currents": current,
    "rubbish": rubbish,
    "capitalism": capitalism,
}


def obstacle(key: str) -> Svg:
    return OBSTACLES.get(key, warning_buoy)()
