"""The rules of the first lessons, as rows of pictures without words."""

from wasserspiele.drawing.dice import die
from wasserspiele.drawing.strokes import at, box, dot, line, shape
from wasserspiele.drawing.svg import Parts, Svg, document
from wasserspiele.games.meeresart.art import cards, figures
from wasserspiele.games.meeresart.art.effects import heart
from wasserspiele.games.meeresart.art.palette import GOLD, NAVY, WATER, WHITE, inked, label

_LEARNER = cards.Who("red")
_STEP = 27
"""From the middle of one field to that of the next."""


def _row(width: float, *parts: Parts) -> Svg:
    """It has a ground of its own, so that it is legible on any page."""
    return document((0, -17, width, 34), box(0, -17, width, 34, WATER, 7), *parts)


def _field(step: int, fill: str) -> Svg:
    return inked(dot(0, 0, 10, fill), label(str(step), 0, 0, 14))


def setting_out() -> Svg:
    """A 4, 5 or 6 takes a rescuer from the boat into the water."""
    return _row(
        178,
        at(22, 0, cards.inset(cards.staying(_LEARNER.look))),
        (at(58 + 22 * place, 0, die(face), scale=19) for place, face in enumerate((4, 5, 6))),
        at(128, 0, inked(shape("M-9-3H1V-8L10 0L1 8V3H-9z", GOLD))),
        at(157, 3, _LEARNER.swimming("joyful", "waving")),
    )


def counting(face: int, *, to_person: bool = False) -> Svg:
    """A rescuer swims as many fields as the die shows. Someone may be waiting on the last one."""
    start = 52
    end = start + face * _STEP
    fields = [at(start + step * _STEP, 0, _field(step, WHITE)) for step in range(1, face)]
    last = _field(face, GOLD)
    if to_person:
        last = at(4, 3, figures.swimmer(0)) + at(-8, -8, last, scale=0.7) + inked(heart(23, -6, 1.1), width=0.6)
    return _row(
        end + (34 if to_person else 18),
        at(19, 0, die(face), scale=22),
        line(f"M{start} 0H{end}", NAVY, 2),
        at(start, 3, _LEARNER.swimming()),
        fields,
        at(end, 0, last),
    )
