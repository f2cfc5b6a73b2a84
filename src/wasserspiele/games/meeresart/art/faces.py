"""Heads of radius 6 around the origin: people of different ages and from everywhere."""

from dataclasses import dataclass, replace
from typing import Literal

from wasserspiele.drawing.strokes import dot, flat, line, oval, shape
from wasserspiele.drawing.svg import Svg
from wasserspiele.games.meeresart.art.palette import INK

Mood = Literal["glad", "hopeful", "joyful", "cross", "amazed"]

SKINS = ("#f2bd8f", "#a56c46", "#ffdcc2", "#c98c5c", "#8d5a3a", "#e3a978")
_BLACK = "#33292e"
_BROWN = "#6d4128"
_GREY = "#e4e4e6"
_GINGER = "#d4692c"
_BLOND = "#eec25a"
HAIRS = (_BROWN, _BLACK, _GINGER, _BLACK, _BLACK, _GREY)
"""For each skin, a hair colour that goes with it."""

_FRINGE = "M-6.2 .2C-7.6-9.4 7.6-9.4 6.2 .2Q4.6-1.4 3-3.6Q-2-1.2-6.2 .2z"
_PARTED = "M-6.2 .8C-7.6-9.4 7.6-9.4 6.2 .8Q2-1.2 0-3.8Q-2-1.2-6.2 .8z"
_CROPPED = "M-6-.6C-7.4-9.2 7.4-9.2 6-.6L4.6-3.2Q0-4.2-4.6-3.2z"
_STYLES = {
    "short": ("", _FRINGE),
    "long": ("M-6.4-2Q-9 6-6.5 8H6.5Q9 6 6.4-2z", _PARTED),
    "curls": (
        "M-5.5 3.5a3 3 0 0 1-2-4.8a3.2 3.2 0 0 1 2-5.2a3.4 3.4 0 0 1 5.5-1.8a3.4 3.4 0 0 1 5.5"
        " 1.8a3.2 3.2 0 0 1 2 5.2a3 3 0 0 1-2 4.8z",
        "",
    ),
    "bun": ("M-2-6a2.8 2.8 0 1 1 4 0z", _PARTED),
    "puffs": ("M-5.5-1.8a3 3 0 1 1 3-3.5h5a3 3 0 1 1 3 3.5z", _CROPPED),
    "plaits": ("M-5.5-1Q-11 0-9.4 6Q-6 5-5.5 1H5.5Q6 5 9.4 6Q11 0 5.5-1z", _FRINGE),
    "beard": ("", _CROPPED + "M-6 .8C-6 9.8 6 9.8 6 .8Q5 5 2.6 4.4Q0 6-2.6 4.4Q-5 5-6 .8z"),
    "bald": ("M-5-3.5Q-9.4-2.5-6 2.6H6Q9.4-2.5 5-3.5z", ""),
    "scarf": (
        "",
        "M0-7.6C9-7.6 9 5 4.5 7.4Q0 9.8-4.5 7.4C-9 5-9-7.6 0-7.6zM0-4.2C-7-3.6-6.4 5.8 0 5.8S7-3.6 0-4.2z",
    ),
    "tuft": ("", "M-2.4-5.2Q-2.4-9 1.6-8.6Q.2-7.4 2.8-7Q2.6-4-2.4-5.2z"),
}
"""Path data for what is behind the head and for what is in front of it."""


@dataclass(frozen=True)
class Person:
    skin: str
    hair: str
    style: str
    glasses: bool = False


PEOPLE = (
    Person(SKINS[3], _BLACK, "long"),
    Person(SKINS[2], _GINGER, "short"),
    Person(SKINS[1], _BLACK, "puffs"),
    Person(SKINS[0], _GREY, "bun", glasses=True),
    Person(SKINS[5], _BROWN, "beard"),
    Person(SKINS[3], "#d9799b", "scarf"),
    Person(SKINS[4], _BLACK, "curls"),
    Person(SKINS[2], _BLOND, "plaits"),
    Person(SKINS[1], _GREY, "bald", glasses=True),
    Person(SKINS[0], _BLACK, "tuft"),
)


def person(number: int) -> Person:
    """On a board with more spots than `PEOPLE`, the same hair comes with another skin, and glasses go on or off."""
    lap, index = divmod(number, len(PEOPLE))
    like = PEOPLE[index]
    return replace(like, skin=SKINS[(SKINS.index(like.skin) + lap) % len(SKINS)], glasses=like.glasses != lap % 2)


def head(who: Person, mood: Mood) -> list[Svg]:
    behind, before = (([shape(d, who.hair)] if d else []) for d in _STYLES[who.style])
    glasses = "M-.6 .6a1.9 1.9 0 1 0 0 .1h1.2a1.9 1.9 0 1 0 0-.1"
    return [
        *behind,
        dot(0, 0, 6, who.skin),
        *before,
        *face(mood),
        *([line(glasses, width=0.45)] if who.glasses else []),
    ]


def face(mood: Mood) -> list[Svg]:
    cheeks = flat(dot(-3.8, 2.5, 1.1, "#ff6f61"), dot(3.8, 2.5, 1.1, "#ff6f61"), opacity=0.4)
    eyes = flat(oval(-2.4, 0.5, 0.8, 1, INK), oval(2.4, 0.5, 0.8, 1, INK))
    laugh = shape("M-1.7 2.6h3.4a1.7 1.9 0 0 1-3.4 0z", "#fff")
    features = {
        "glad": [eyes, line("M-1.7 2.9Q0 4.6 1.7 2.9", width=0.65)],
        "hopeful": [eyes, line("M-1.1 3.3Q0 4 1.1 3.3M-3.3-1.2l1.5-.5M3.3-1.2l-1.5-.5", width=0.55)],
        "joyful": [line("M-3.5 .9q1.1-1.7 2.2 0M1.3 .9q1.1-1.7 2.2 0", width=0.65), laugh],
        "cross": [eyes, line("M-3.7-1.5l2.4 1M3.7-1.5l-2.4 1M-1.6 4Q0 2.6 1.6 4", width=0.65)],
        "amazed": [eyes, line("M-1 3.7h2M-3.4-1.4q1-.9 2-.3M3.4-1.4q-1-.9-2-.3", width=0.55)],
    }
    return [cheeks, *features[mood]]
