"""Islands and sea life for free water. Each fits a circle of radius 24 around the origin."""

from wasserspiele.drawing.strokes import at, box, dot, flat, line, mirrored, oval, ripple, shape, star
from wasserspiele.drawing.svg import Svg
from wasserspiele.games.meeresart.art.effects import moving
from wasserspiele.games.meeresart.art.palette import (
    CORAL,
    CREAM,
    FOAM,
    GOLD,
    INK,
    LEAF,
    ROSE,
    SAND,
    STONE,
    WHITE,
    WOOD,
    inked,
)

_SOFT_INK = "#2b5670"
"""Paler than the figures' outline, so that the scenery stays behind them."""


def _drawn(*parts: Svg) -> Svg:
    return inked(*parts, width=0.7, colour=_SOFT_INK)


def _eye(x: float, y: float, r: float = 0.9) -> Svg:
    return flat(dot(x, y, r, INK))


def _shallows(y: float, rx: float, ry: float) -> Svg:
    return flat(oval(0, y, rx, ry, WHITE), opacity=0.25) + flat(oval(0, y, rx - 2.6, ry - 2, FOAM), opacity=0.7)


def _surf(x: float, y: float, width: float) -> Svg:
    return line(f"M{x} {y}{ripple(width, round(width / 7), 2)}", WHITE, 1.4)


def gull() -> Svg:
    """A gull in flight, only 10 wide."""
    return inked(shape("M-5-1Q-2-3.6 0 0Q2-3.6 5-1Q2-1.6 0 1.4Q-2-1.6-5-1z", WHITE), width=0.4, colour=_SOFT_INK)


def lighthouse() -> Svg:
    return _drawn(
        _shallows(13, 23, 9),
        shape("M-18 14Q-19 8-13 7Q-10 1-3 3H7Q13 2 15 8Q20 10 18 14Q0 21-18 14z", STONE),
        shape("M-13 7Q-10 1-3 3H7Q13 2 15 8Q9 11 4 9Q-4 12-13 7z", LEAF),
        line("M-9 12l1 3M8 12.5l-1 3"),
        flat(shape("M0-17L22-22V-12zM0-17L-22-22V-12z", GOLD), opacity=0, class_="sea-beam"),
        shape("M-5.5 6L-3.5-13H3.5L5.5 6Q0 8-5.5 6z", WHITE),
        shape("M-4-8.5H4L4.45-4H-4.450zM-4.9 0H4.9L5.3 4H-5.3z", CORAL),
        box(-2.8, -19, 5.6, 5.5, GOLD),
        box(-5, -14, 10, 1.8, WHITE, 0.8),
        shape("M-4.2-19L0-23.5L4.2-19z", CORAL),
        shape("M7 7V2h6.5v5z", CREAM),
        shape("M6 2.2L10.2-2L14.5 2.2z", CORAL),
        at(-14, -7, gull()),
    )


def palm_island() -> Svg:
    frond = shape("M0 0Q6-7 14 1Q10-.5 9 1Q7-1 5.5 .8Q3-1 0 0z", LEAF)
    fronds = [at(0, 0, frond, turn=turn) for turn in (-48, 22, -8)]
    return _drawn(
        _shallows(12, 24, 9.5),
        shape("M-19 13Q-13 3 0 3.5T19 13Q12 18 0 17.5T-19 13z", SAND),
        shape("M-4 9Q-5-3 1-12L3.4-11Q-.5-2 .6 9Q-2 10.4-4 9z", WOOD),
        line("M-4 4l3.8 .6M-3.4-1l3.4 .9M-1.8-6l3 1"),
        at(2, -12, fronds, mirrored(fronds)),
        dot(0.6, -10.4, 1.6, WOOD),
        dot(3.6, -10.2, 1.6, WOOD),
        shape(star(-10, 11.5, 3), CORAL),
        line("M6 12l-2 2M8 13l-1 2M11 13l1 2M13 12l2 2M6.5 10l-1.5-2M12.5 10l1.5-2"),
        oval(9.5, 11.2, 3.6, 2.4, CORAL),
        dot(4.8, 7.4, 1.3, CORAL),
        dot(14.2, 7.4, 1.3, CORAL),
        _eye(8.4, 10.6, 0.5),
        _eye(10.6, 10.6, 0.5),
    )


def whale() -> Svg:
    return moving(
        "bob",
        _drawn(
            _shallows(11, 24, 6),
            shape("M-8-7Q-9-15-15-15Q-13-20-8-14Q-8-21-5-20Q-4-17-6.5-13Q-1-18 1-14Q-5-14-7-7z", FOAM),
            shape(
                "M-20 11C-23-11 2-12 7 3Q13 7 14.5-2Q9-4 9-9"
                "Q14-9 16.5-5.5Q19-9.5 23-9Q23-4 18.5-2Q19 9 12 12Q-5 15-20 11z",
                "#7b9fdc",
            ),
            shape("M-20.3 6Q-12 10-2 7.5Q3 9 4 13.2Q-10 14-20 11z", "#e2ecfb"),
            shape("M-2 5Q4 5 5 10Q-1 11-2 5z", "#6388c9"),
            _eye(-9, 2.5, 1.1),
            flat(dot(-7, 5.2, 1.5, ROSE), dot(-3, -3, 0.9, FOAM), dot(0, -0.6, 0.7, FOAM)),
            _surf(-21, 12.4, 36),
        ),
    )


def seal() -> Svg:
    return _drawn(
        _shallows(12, 22, 8),
        shape("M-17 13Q-16 4-8 4H8Q16 5 17 13Q0 19-17 13z", "#b9a998"),
        shape("M-12-7C-13-17 0-17 0-8Q1-2 10-1L14-7L16-2L20-2Q16 7 4 7H-5Q-13 5-12-7z", "#dde3e8"),
        shape("M-5 1Q-1 3 0 8Q-6 8-7 3", "#c3ccd4"),
        _eye(-9, -9.5),
        _eye(-3.6, -9.5),
        _eye(-6.3, -7.4, 0.8),
        line("M-8.3-6q1 1.4 2-.4q1 1.8 2 .4M-10-7l-4-.6M-10-6l-4 1M-2.6-7l4-.6", width=0.45),
        flat(dot(4, 2, 0.8, STONE), dot(7.5, 3, 0.6, STONE), dot(6.6, 0.6, 0.5, STONE)),
    )


def turtle() -> Svg:
    skin = "#a9dd96"
    side = shape("M4-6Q6-19-7-18Q-1-13-2-7zM-7-5Q-11-13-17-10Q-13-8-11-3z", skin)
    return moving(
        "drift",
        _drawn(
            side,
            at(0, 0, mirrored(side), turn=180),
            oval(14, 0, 5.6, 4.4, skin),
            oval(-1.5, 0, 12.5, 9.5, "#5fa877"),
            shape("M-7 0L-4-4H2L5 0L2 4H-4z", "#86c58b"),
            line("M-7 0H-14M5 0H11M-4-4L-7-8.4M2-4L5-8M-4 4L-7 8.4M2 4L5 8"),
            _eye(16, -2),
            _eye(16, 2),
        ),
    )


def _fish(colour: str) -> Svg:
    return (
        shape("M-5 0L-11-4Q-9.5 0-11 4z", colour)
        + shape("M-7 0Q1-9 8 0Q1 9-7 0z", colour)
        + shape("M-.5-4.5Q-2.4 0-.5 4.5L2 4.2Q.4 0 2-4.2z", CREAM)
        + _eye(4.4, -0.8, 0.8)
    )


def _bubbles(x: float, y: float) -> Svg:
    return at(
        x,
        y,
        inked(dot(0, 0, 1.5, "none"), dot(2, -4.4, 1, "none"), dot(0, -7.6, 0.7, "none"), colour=FOAM, width=0.6),
    )


def shoal() -> Svg:
    fish = [at(x, y, _fish(GOLD), scale=scale) for x, y, scale in ((8, 1, 1.05), (-9, -9, 0.8), (-8, 10, 0.85))]
    return moving("drift", _drawn(*fish, _bubbles(19, -5)))


def jellyfish() -> Svg:
    return moving(
        "bob",
        _drawn(
            line("M-7 0q-3 5 0 9t-1 8M-2.4 0q3 6 0 10t0 10M2.4 0q-3 6 0 10t1 9M7 0q3 5 0 9t1 7", "#fbd3e4", 1.5),
            shape("M-12 0C-13-20 13-20 12 0q-3 3-6 0q-3 3-6 0q-3 3-6 0q-3 3-6 0z", "#f5bcd8"),
            line("M-8-8q1.5-4 5-4.5", WHITE, 1.2),
            _eye(-3.6, -5.5),
            _eye(3.6, -5.5),
            line("M-1.5-3.6q1.5 1.6 3 0"),
            _bubbles(16, -8),
        ),
    )


def dolphin() -> Svg:
    return moving(
        "bob",
        _drawn(
            _shallows(14, 20, 5),
            shape(
                "M-14 8C-15-4-9-10-3-11.5Q-4-15-7-17Q0-17 3-12C11-12 16-8 17-3Q22-1 21 1Q14 2 9-.5Q-5-4-10.5 8"
                "Q-6 10-6 14L-12 12L-18 15Q-19 10-14 8z",
                "#a6c8e6",
            ),
            shape("M4-3Q4 3-1 5Q-2 0 0-3.5", "#86aed4"),
            _eye(12, -5),
            line("M13-1.8q3 1.4 6 1.2"),
            _surf(-19, 15, 21),
        ),
    )


def reef() -> Svg:
    weed = shape("M0 0Q-5-6-1-12T-1-24Q6-18 3-11T3 0z", "#6cc48a")
    return _drawn(
        at(-12, 13, moving("sway", weed)),
        at(13, 13, moving("sway", mirrored(weed)), scale=0.8),
        shape(
            "M-2 13V6Q-9 5-9-3a1.8 1.8 0 0 1 3.6 0Q-5.4 1-2 2V-9a2 2 0 0 1 4 0V-2Q5-3 5-6a1.8 1.8 0 0 1 3.6 0"
            "Q8.6 1 2 2.4V13z",
            "#f79a86",
        ),
        shape("M-18 15Q-10 9 0 11T18 15Q0 20-18 15z", SAND),
        shape(star(6, 13.6, 3.6), GOLD),
        _bubbles(8, -13),
    )


LARGE = (lighthouse, palm_island, whale, seal)
SMALL = (turtle, shoal, dolphin, jellyfish, reef)
