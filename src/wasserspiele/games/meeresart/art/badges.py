"""A picture for each achievement at sea."""

from wasserspiele.drawing.badge import badge
from wasserspiele.drawing.dice import die
from wasserspiele.drawing.strokes import at, dot, flat, line, shape, star
from wasserspiele.drawing.svg import Parts, Svg
from wasserspiele.games.meeresart.art.boat import HALVES, boat
from wasserspiele.games.meeresart.art.effects import heart, sparkles
from wasserspiele.games.meeresart.art.figures import escorted, lifebuoy, rescuer, saved, wash
from wasserspiele.games.meeresart.art.obstacles import sea_monster
from wasserspiele.games.meeresart.art.palette import (
    CORAL,
    CREAM,
    DEEP,
    FOAM,
    GOLD,
    INK,
    LEAF,
    NAVY,
    ROSE,
    SAND,
    WATER,
    WHITE,
    WOOD,
    inked,
)
from wasserspiele.games.meeresart.art.wildlife import dolphin, lighthouse, palm_island

_SKY = "#d8f1fb"


def _badge(sky: str, *parts: Parts, water: str | None = WATER) -> Svg:
    return badge(inked(*parts, width=1.4), ink=INK, rim=DEEP, sky=sky, water=water)


def all_aboard() -> Svg:
    people = (at(x, -24, saved(number, cheering=True), scale=0.95) for number, x in enumerate((-19, 1)))
    return _badge("#fff3c4", at(0, 10, boat(HALVES[-1]), people, scale=1.02))


def peace() -> Svg:
    dove = "M-30 6l-8 12q22 12 42 2q16-8 18-22l8-3l-8-3q-8-10-16 0q-3 5-8 6q-2-22-24-28q-6 22 8 34q-6 3-12 2z"
    leaves = (
        at(x, y, shape("M0 0q3-7 10-6q-2 7-10 6z", LEAF), turn=turn)
        for x, y, turn in ((31, -8, -50), (31, 0, 40), (31, -12, -130))
    )
    return _badge(
        "#bfe3f7",
        line("M30 6q3-10 0-20", WOOD, 2),
        leaves,
        shape(dove, WHITE),
        line("M-16-14q2 10 9 15", width=1),
        dot(15, -6, 1, INK),
        heart(6, -29, 1.3),
        water=None,
    )


def hand_in_hand() -> Svg:
    pair = (
        at(x, 10, rescuer(look, mood="joyful", arms="up"), wash(), scale=1.65)
        for x, look in ((-18, "red"), (18, "yellow"))
    )
    return _badge("#fde3e7", pair, heart(0, -28, 1.9), heart(-20, -30, 0.8, ROSE), heart(20, -30, 0.8, ROSE))


def three_at_once() -> Svg:
    people = (at(x, y, escorted(number), scale=1.55) for number, (x, y) in enumerate(((-25, 12), (25, 12), (0, 24))))
    return _badge(
        _SKY, line("M-22 8Q-20-12 0-16Q20-12 22 8M0-16V14", WOOD, 1.8), at(0, -20, lifebuoy(), scale=1.8), people
    )


def swift() -> Svg:
    speed = line("M-40-8h14M-36-18h18M-27-28h14", WHITE, 3)
    return _badge("#ffd9a8", dot(24, -22, 9, GOLD), speed, at(1, -1, dolphin(), scale=1.7))


def monster() -> Svg:
    return _badge("#dcd6f7", at(0, 0, sea_monster(), scale=1.55))


def islands() -> Svg:
    return _badge(_SKY, at(19, -4, lighthouse(), scale=1.05), at(-11, 5, palm_island(), scale=1.3))


def sea_chart() -> Svg:
    sheet = shape("M-32-22l21-5l22 5l21-5V22l-21 5l-22-5l-21 5z", CREAM) + shape("M-11-27l22 5V27l-22-5z", SAND)
    route = line("M-23 14Q-20-12-4 2T18-8", NAVY, 1.8, stroke_dasharray="1 4")
    rose = shape(star(-20, -12, 8, 4, 0.3), DEEP, stroke_width=0.8)
    pencil = shape("M-3-14h6V8L0 15L-3 8z", GOLD) + shape("M-3 8h6L0 15z", CREAM) + shape("M-3-14v-5h6v5z", CORAL)
    cross = line("M17-17l8 8m0-8l-8 8", CORAL, 3)
    return _badge(WATER, sheet, route, rose, dot(-23, 16, 2.6, NAVY), cross, at(22, 18, pencil, turn=42), water=None)


def full_crew() -> Svg:
    places = (("green", -15, -14), ("blue", 15, -14), ("red", -26, 11), ("purple", 26, 11), ("yellow", 0, 22))
    return _badge(FOAM, (at(x, y, rescuer(look, mood="joyful"), wash(), scale=1.35) for look, x, y in places))


def real_dice() -> Svg:
    dice = flat(at(-13, 9, die(5), scale=34, turn=-14), at(17, -10, die(6), scale=30, turn=18))
    return _badge("#f0c48e", dice, sparkles((-20, -25, 7), (22, 24, 6), (-4, -33, 4)), water=None)
