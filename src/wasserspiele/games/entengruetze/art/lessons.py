"""The rules of the first lessons, as rows of pictures without words."""

from wasserspiele.drawing.strokes import at, box
from wasserspiele.drawing.svg import Parts, Svg, document
from wasserspiele.games.entengruetze.art.animals import animal
from wasserspiele.games.entengruetze.art.circle import goal_stone, marker
from wasserspiele.games.entengruetze.art.effects import arrow, points_bubble, rise, signpost
from wasserspiele.games.entengruetze.art.emblems import duckweed
from wasserspiele.games.entengruetze.art.palette import CREAM, label


def _row(width: int, *parts: Parts) -> Svg:
    """It has a ground of its own, so that it is legible on any page."""
    return document((0, -55, width, 110), box(0, -55, width, 110, CREAM, 24), *parts)


def step(frog: str, colour: str) -> Svg:
    """A step along a colour's arrow makes that colour grow by 1, whatever the frog's own colour is."""
    return _row(
        520,
        at(75, 2, animal("frog", frog)),
        at(190, 0, signpost(colour)),
        label("=", 282, 0, 64),
        at(410, 0, rise(colour), scale=2),
    )


def meal(colour: str, worth: int) -> Svg:
    """A frog eats duckweed of its colour, and the marker comes closer to the flag."""
    return _row(
        700,
        at(65, 2, animal("frog", colour)),
        arrow((118, 0), (166, 0)),
        at(215, 0, duckweed(colour)),
        label("=", 298, 0, 64),
        at(378, 0, marker("frog")),
        arrow((425, 30), (595, 30)),
        at(505, -17, points_bubble(worth), scale=0.8),
        at(642, 12, goal_stone("frog")),
    )
