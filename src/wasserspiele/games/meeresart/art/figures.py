"""Rescuers and the people they help, drawn to stand on a field of radius 10 around the origin."""

from functools import cache, lru_cache
from typing import Literal

from wasserspiele.drawing.strokes import at, box, dot, flat, limb, line, oval, shape
from wasserspiele.drawing.svg import Point, Svg
from wasserspiele.games.meeresart.art.effects import moving
from wasserspiele.games.meeresart.art.faces import HAIRS, SKINS, Mood, face, head, person
from wasserspiele.games.meeresart.art.looks import LOOKS, pattern
from wasserspiele.games.meeresart.art.palette import CORAL, CREAM, DEEP, INK, ROSE, WATER, WHITE, inked, label

Arms = Literal["down", "waving", "up", "hips"]

BESIDE = (-4.5, 0.0), (7.0, 2.2)
"""Where a rescuer and the person it escorts are when they share a field."""

_HANDS: dict[Arms, tuple[Point, Point]] = {
    "down": ((-9, 5.6), (9, 5.6)),
    "waving": ((-9, 5.6), (11.2, -4.6)),
    "up": ((-11.2, -4.6), (11.2, -4.6)),
    "hips": ((-10.6, 3.4), (10.6, 3.4)),
}
_JACKET = "M-7 9.5V2Q-7-1.8-3-1.8H3Q7-1.8 7 2V9.5z"
_BLANKETS = (ROSE, "#bfe3b4", "#ffe08a", "#c9c2f2", "#a9dcf0")


@cache
def rescuer(look: str, number: int = 0, mood: Mood = "glad", arms: Arms = "down") -> Svg:
    """One of a colour's figures, from its hat at y = -16 to its hem at 9.5. Each number has its own face."""
    style = LOOKS[look]
    kind = (list(LOOKS).index(look) + number) % len(SKINS)
    hair = "M-6-3Q-9.4 4-5.5 5.5H5.5Q9.4 4 6-3z" if (kind + number // 2) % 2 else "M-6-3Q-7.6 0-5.5 2H5.5Q7.6 0 6-3z"
    return inked(
        (
            limb((side * 5.6, 1), hand, 3.4, style.colour) + dot(*hand, 1.7, SKINS[kind])
            for side, hand in zip((-1, 1), _HANDS[arms], strict=True)
        ),
        flat(shape(_JACKET, style.colour), flat(pattern(look, -7, 1.2, 14, 8.3), class_="solid")),
        line(_JACKET),
        at(0, -5.8, shape(hair, HAIRS[kind]), dot(0, 0, 6, SKINS[kind]), face(mood), style.hat(style.colour)),
    )


@cache
def wash() -> Svg:
    """The foam in front of a figure in the water."""
    crest = "M-10 9q1.7-2.4 4-.6q2-1.8 4 0q2-1.8 4 0q2-1.8 4 0q2.3-1.8 4 .6Q8 12 0 12T-10 9z"
    return inked(shape(crest, WHITE), width=0.55, colour=DEEP)


@cache
def swimmer(number: int) -> Svg:
    """Someone in the water who waves for help."""
    who = person(number)
    arm = "M-4 1.6Q1.6 2 1.6-3V-6L3-9.4q-.4-1.4-1.3 0L1.3-11q-.7-1-1.3 0q-1-1.2-1.5 .2"
    arm += "L-1.7-8.4q-2.4-1.4-1.8 .6L-1.4-5.6V-3Q-1.4-1.4-4-1.4z"
    swell = "M-9 6.6" + "q2.2-2.4 4.5 0" * 4 + "Q7 10 0 10T-9 6.6z"
    return inked(
        inked(oval(0, 5.4, 10.6, 4.8, WATER), width=0.7, colour=WHITE),
        at(8.4, 3.4, moving("wave", shape(arm, who.skin)), turn=4, scale=1.05),
        shape("M-7.4 7Q-7 2-2 2H2Q6.4 2 6.6 7z", CREAM),
        at(-0.8, -2.6, head(who, "hopeful"), scale=0.94),
        inked(shape(swell, DEEP), width=0.7, colour=WHITE),
    )


@cache
def escorted(number: int) -> Svg:
    """Someone who is being brought home in a lifebuoy."""
    front = "M-8.4 4C-8.4 10.6 8.4 10.6 8.4 4Q8 2 5.4 2.4C4 5-4 5-5.4 2.4Q-8 2-8.4 4z"
    return inked(
        oval(0, 4, 8.4, 4, WHITE),
        shape("M-5.4 5Q-5-.5 0-.5T5.4 5z", CREAM),
        at(0, -3, head(person(number), "joyful"), scale=0.8),
        shape(front, WHITE),
        shape("M-4.6 3.3L-7.2 6.7Q-5.6 8.3-3 8.7L-1.8 4.2z", CORAL),
        shape("M4.6 3.3L7.2 6.7Q5.6 8.3 3 8.7L1.8 4.2z", CORAL),
    )


@cache
def head_count(count: int) -> Svg:
    """A badge that tells how many people a rescuer escorts."""
    return inked(dot(0, 0, 4.4, WHITE), label(str(count), 0, 0, 6.4))


@lru_cache(maxsize=1024)
def in_water(
    look: str, number: int = 0, escorts: int = 0, mood: Mood = "glad", arms: Arms = "down", seen: int = 0
) -> Svg:
    """A rescuer in the water with the people it escorts. Only the person with the number `seen` is drawn."""
    alone = rescuer(look, number, mood, arms) + wash()
    if not escorts:
        return alone
    count = at(11, -9, head_count(escorts)) if escorts > 1 else ""
    return at(*BESIDE[0], alone) + at(*BESIDE[1], escorted(seen)) + count


@cache
def saved(number: int, cheering: bool = False) -> Svg:
    """Someone safe aboard, in a blanket and with hot tea. As tall as a rescuer."""
    who = person(number)
    blanket = _BLANKETS[number % len(_BLANKETS)]
    arms = (
        limb((side * 5, 2), (side * 9.6, -4.6), 3, blanket) + dot(side * 9.8, -5, 1.7, who.skin) for side in (-1, 1)
    )
    tea = [box(-2, 3.6, 4, 4.2, WHITE, 0.9), dot(-2.8, 6, 1.4, who.skin), dot(2.8, 6, 1.4, who.skin)]
    return inked(
        arms if cheering else (),
        shape("M-7.6 9.5Q-8-1.6 0-1.6T7.6 9.5z", blanket),
        line("M-4.4 0Q-2 4 1 9.5M4.4 0Q2.6 3-.8 6", INK, 0.5),
        at(0, -5, head(who, "joyful" if cheering or number % 2 else "glad")),
        () if cheering else tea,
    )


@cache
def blanket(number: int) -> Svg:
    """The folded blanket that waits aboard for someone."""
    colour = _BLANKETS[number % len(_BLANKETS)]
    return inked(box(-5.6, 6.5, 11.2, 3, colour, 1.5), box(-5, 3.7, 10, 2.8, colour, 1.4), width=0.7)


@cache
def lifebuoy() -> Svg:
    """A lifebuoy of radius 10."""
    ring = "M-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0zM-5 0a5 5 0 0 1 10 0a5 5 0 0 1-10 0z"
    band = shape("M-3.8-9.240a10 10 0 0 1 7.6 0L1.9-4.620a5 5 0 0 0-3.8 0z", CORAL)
    return inked(shape(ring, WHITE), (at(0, 0, band, turn=turn) for turn in (45, 135, 225, 315)), width=1.2)
