"""Small whole pictures: portraits, the faces of buttons, and the cards that tell what has just happened."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from wasserspiele.drawing.dice import die
from wasserspiele.drawing.strokes import at, box, dot, flat, line, mirrored, oval, ripple, shape, star, symmetric
from wasserspiele.drawing.svg import Parts, Svg, document
from wasserspiele.games.meeresart.art import figures
from wasserspiele.games.meeresart.art.boat import benches, berths, boat
from wasserspiele.games.meeresart.art.effects import heart, sparkles, storm
from wasserspiele.games.meeresart.art.faces import Mood
from wasserspiele.games.meeresart.art.looks import LOOKS
from wasserspiele.games.meeresart.art.obstacles import obstacle
from wasserspiele.games.meeresart.art.palette import (
    CORAL,
    CREAM,
    DEEP,
    GOLD,
    INK,
    NAVY,
    ROSE,
    WATER,
    WHITE,
    inked,
    label,
)
from wasserspiele.games.meeresart.art.sea import sea

_SUNNY = "#fff0c2"
_STORMY = "#c9cfe2"


class Who(NamedTuple):
    """A rescuer on a card."""

    look: str
    number: int = 0
    escorts: int = 0
    seen: int = 0
    """The number of the person in sight, if it escorts anyone."""

    def swimming(self, mood: Mood = "glad", arms: figures.Arms = "down") -> Svg:
        return figures.in_water(self.look, self.number, self.escorts, mood, arms, self.seen)


def _square(half: float, *parts: Parts) -> Svg:
    return document((-half, -half, 2 * half, 2 * half), *parts)


def inset(card: Svg) -> Svg:
    """A card at its own size around the origin, as part of a larger picture."""
    return card[card.index(">") + 1 : card.rindex("<")]


@cache
def portrait(look: str) -> Svg:
    style = LOOKS[look]
    return _square(
        16,
        inked(dot(0, 0, 15.2, style.tint), colour=style.colour, width=1.4),
        at(0, 2, figures.rescuer(look, arms="waving"), scale=1.02),
    )


@lru_cache(maxsize=512)
def piece(who: Who) -> Svg:
    return _square(16 if who.escorts else 14.5, at(0, 2.4, who.swimming()))


@lru_cache(maxsize=512)
def declaration(who: Who, dice: int, bonus: int = 0) -> Svg:
    """One figure with one die, or two figures with two dice (or with one and what is added to it)."""
    size = 12.5 if who.escorts else 18
    thrown = [at(0, y, die(face), scale=size, turn=turn) for y, face, turn in ((-7, 5, 8), (7, 3, -7))[:dice]]
    if bonus:
        thrown.append(at(0, 7, inked(dot(0, 0, 5.8, WHITE), label(f"+{bonus}", 0, 0, 6.4))))
    if who.escorts:
        return document((-17, -17, 48, 32), who.swimming("joyful"), at(23.5, -1, thrown))
    return document((-17, -17, 48, 32), at(-4, 0, who.swimming(arms="waving")), at(20, 6, thrown))


@cache
def staying(look: str) -> Svg:
    """A rescuer who stays aboard."""
    return _square(16, at(0, -0.5, figures.rescuer(look), scale=0.92), at(0, 8, dinghy(), scale=1.3))


@cache
def teddy() -> Svg:
    """A teddy bear in a lifebuoy, which stands for the children's game."""
    fur = "#d99a5b"
    ear = dot(13, -21, 7, fur) + flat(dot(13, -21, 3.4, ROSE))
    buoy = "M-27 13C-27 34 27 34 27 13Q25 7 17 8C13 17-13 17-17 8Q-25 7-27 13z"
    return _square(
        30,
        inked(
            oval(0, 13, 27, 11, WHITE),
            symmetric(ear),
            oval(0, -6, 19, 17.5, fur),
            flat(oval(0, 0, 8.5, 7, CREAM), symmetric(dot(8, -10, 2.2, INK))),
            shape("M-2.4-4h4.8L0-1.6z", INK),
            symmetric(line("M0-2V1q2 2.6 4 .4")),
            shape(buoy, WHITE),
            symmetric(shape("M14 11.5L23 22Q17 27 9 28L5.5 14.4z", CORAL)),
            width=1.8,
        ),
    )


@cache
def dinghy() -> Svg:
    return inked(shape("M-11-2H11Q10 3 7 5H-7Q-10 3-11-2z", NAVY), box(-11.6, -3, 23.2, 2.2, CORAL, 1.1))


@cache
def sign_help() -> Svg:
    return _square(10, inked(heart(0, 1, 1.9), width=0.6))


@cache
def sign_boat() -> Svg:
    cabin = inked(shape("M0-12l7 2.2l-7 2.2V-5", CORAL), box(-6, -6, 11, 7, WHITE, 1), dot(-0.5, -3, 1.4, WATER))
    return _square(12.5, at(0, 2.5, cabin, at(0, 3, dinghy())))


@cache
def sign_meeting() -> Svg:
    """Two speech bubbles."""
    bubble = "M-8-8H1q2 0 2 2V-1q0 2-2 2H-4L-8 4V1q-2 0-2-2V-6q0-2 2-2z"
    return _square(11, inked(shape(bubble, GOLD), at(0, 5, mirrored(shape(bubble, WHITE))), width=1.2))


def _arrow() -> Svg:
    return inked(shape("M-8-2.6H1V-7L9 0L1 7V2.6H-8z", GOLD), width=1)


@cache
def sign_onward() -> Svg:
    return _square(10, _arrow())


def _card(sky: str, *parts: Parts) -> Svg:
    return _square(
        32,
        flat(box(-32, -32, 64, 64, sky, 8)),
        flat(shape(f"M-32 6{ripple(64, 3, 3)}V24a8 8 0 0 1-8 8H-24a8 8 0 0 1-8-8z", WATER)),
        flat(shape(f"M-32 22{ripple(64, 2, -3)}V24a8 8 0 0 1-8 8H-24a8 8 0 0 1-8-8z", "#5ec0d6")),
        *parts,
    )


def _two(left: Who, right: Who, mood: Mood, arms: figures.Arms) -> Svg:
    scale = 1 if left.escorts or right.escorts else 1.17
    return at(-14.8, 10, left.swimming(mood, arms), scale=scale) + at(14.8, 10, right.swimming(mood, arms), scale=scale)


@lru_cache(maxsize=512)
def pick_up(who: Who, swimmer: int) -> Svg:
    return _card(
        _SUNNY,
        inked(heart(1, -22, 1.3), width=0.6),
        sparkles((-22, -21, 3.4), (21, -18, 4)),
        at(-11, 8, Who(who.look, who.number).swimming("joyful"), scale=1.5),
        at(13, 10, figures.escorted(swimmer), scale=1.7),
    )


def meeting(left: Who, right: Who) -> Svg:
    dice = at(-7, -21, die(0), label("?", 0, 0, 0.75), scale=11, turn=-10) + at(
        7, -22, die(0), label("?", 0, 0, 0.75), scale=11, turn=9
    )
    return _card("#d9f1fa", _two(left, right, "amazed", "down"), dice)


def _thrown(faces: Sequence[int]) -> Parts:
    """An encounter's dice, each over the rescuer who threw it."""
    return (at(side * 22, -21, die(face), scale=13, turn=side * 8) for side, face in zip((-1, 1), faces, strict=True))


def cooperation(left: Who, right: Who, faces: Sequence[int]) -> Svg:
    return _card(
        _SUNNY,
        inked(heart(0, -18, 1.7), width=0.5),
        sparkles((-10, -27, 2.6), (10, -27, 2.6)),
        _two(left, right, "joyful", "up"),
        _thrown(faces),
    )


def quarrel(left: Who, right: Who, faces: Sequence[int]) -> Svg:
    two = _two(left._replace(escorts=0), right._replace(escorts=0), "cross", "hips")
    return _card(_STORMY, storm(0, -21), two, _thrown(faces))


def hindrance(key: str, who: Who) -> Svg:
    return _card(
        _STORMY,
        at(5, -4, obstacle(key), scale=1.05),
        at(-17 + 2 * bool(who.escorts), 19, who.swimming("amazed"), scale=0.95),
    )


@lru_cache(maxsize=512)
def onward(who: Who) -> Svg:
    return _card("#d9f1fa", at(-10, 6, who.swimming(), scale=1.3), at(20, 5, _arrow()), label("+1", 19, -10, 12))


def arrival(who: Who, people: Sequence[int]) -> Svg:
    """A rescuer on deck with up to two of the people it has brought."""
    guests = [figures.saved(number, cheering=True) for number in people[:2]]
    crowd = [figures.rescuer(who.look, who.number, "joyful", "waving"), *guests]
    step, scale = (27, 1.3) if len(crowd) == 2 else (19, 1)
    return _card(
        _SUNNY,
        inked(heart(0, -22, 1.2), width=0.6),
        sparkles((-21, -22, 3.6), (21, -22, 3.6)),
        (at((i - (len(crowd) - 1) / 2) * step, 13 - 9.5 * scale, each, scale=scale) for i, each in enumerate(crowd)),
        inked(shape("M-29 14H29Q27 22 22 26H-22Q-27 22-29 14z", NAVY), box(-30, 12, 60, 3.4, CORAL, 1.7)),
        at(0, 19.5, figures.lifebuoy(), scale=0.5),
        inked(shape(f"M-27 26{ripple(54, 5, 2.4)}q-2 3-8 3H-19q-6 0-8-3z", WHITE), width=0.5, colour=DEEP),
    )


def homecoming(looks: Sequence[str], figures_each: int, people: int) -> Svg:
    """The whole crew and everybody they have saved, cheering on the boat."""
    half = 66
    colours = [look.colour for look in LOOKS.values()]
    confetti = [
        at(
            -75 + i * 6,
            -66 + i * 11 % 27,
            shape(star(0, 0, 2.6) if i % 2 else "M-1.6-1h3.2v2h-3.2z", colours[i % 6]),
            turn=i * 50,
        )
        for i in range(26)
    ]
    guests = [
        at(p.x, p.y, figures.saved(i, cheering=i % 3 == 0), scale=p.scale) for i, p in enumerate(benches(people, half))
    ]
    crew = [
        at(p.x, p.y, figures.rescuer(look, i, "joyful", "up"), scale=p.scale)
        for look, row in zip(looks, berths(len(looks), figures_each, half), strict=True)
        for i, p in enumerate(row)
    ]
    return document(
        (-82, -72, 164, 106),
        flat(
            box(-82, -72, 164, 76, _SUNNY),
            shape("M-66 4a66 66 0 0 1 132 0z", "#ffe39a"),
            shape("M-48 4a48 48 0 0 1 96 0z", "#ffd672"),
        ),
        sea((-82, 2, 164, 32)),
        flat(confetti),
        boat(half),
        reversed(guests),
        crew,
    )
