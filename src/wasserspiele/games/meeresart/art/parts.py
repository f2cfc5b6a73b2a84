"""The moving parts of the board and the gauges. A scene says where each one is and what it shows."""

from functools import cache

from wasserspiele.drawing.strokes import at, box, dot
from wasserspiele.drawing.svg import Posed, Svg, el
from wasserspiele.games.meeresart.art import figures
from wasserspiele.games.meeresart.art.cards import dinghy
from wasserspiele.games.meeresart.art.effects import heart, hourglass
from wasserspiele.games.meeresart.art.palette import CREAM, GOLD, inked, label

TALLY_WIDTH = 46


@cache
def part(kind: str, *which: object) -> str:
    """The id of a moving part.

    >>> part("rescuer", "A1")
    'sea-rescuer-A1'
    """
    return "-".join(map(str, ("sea", kind, *which)))


def _badge(number: Svg) -> Svg:
    """A number on a rescuer. The style sheet enlarges it on a small board."""
    return el("g", number, class_="sea-badge")


class MovingParts(Posed):
    def waiting(self, number: int) -> Svg:
        return self._posed(part("waiting", number), figures.swimmer(number))

    def guest(self, number: int) -> Svg:
        """A person's place on the upper deck: a blanket, until they are wrapped in it."""
        wrapped = self._posed(part("saved", number), figures.saved(number))
        return self._posed(part("blanket", number), figures.blanket(number)) + wrapped

    def escorted(self, number: int) -> Svg:
        return self._posed(part("escorted", number), figures.escorted(number))

    def rescuer(self, name: str, look: str, number: int) -> Svg:
        count = part("count", name)
        owed = part("owed", name)
        return self._posed(
            part("rescuer", name),
            self._posed(
                part("body", name), figures.rescuer(look, number), self._posed(part("wash", name), figures.wash())
            ),
            self._posed(count, _badge(figures.head_count(int(self._text(count))))),
            self._posed(owed, _badge(inked(dot(0, 0, 5, GOLD), label(self._text(owed), 0, 0, 6.4)))),
        )

    def tallies(self) -> Svg:
        """How many people are safe, and how many turns that has taken."""
        signs = (("safe", inked(heart(0, 0.6, 0.95), width=0.6)), ("turns", hourglass()))
        return Svg().join(
            self._posed(
                part(kind),
                el(
                    "g",
                    inked(box(0, 0, TALLY_WIDTH, 14, CREAM, 7), width=0.5),
                    at(9, 7, sign),
                    label(self._text(part(kind)), 29, 7, 7.6 if self._is_short(part("safe")) else 6),
                    class_=f"sea-tally sea-tally-{kind}",
                ),
            )
            for kind, sign in signs
        )

    def crew_member(self, name: str, look: str, number: int) -> Svg:
        """A rescuer on a gauge. It is shown in a boat, in the water, or with a lifebuoy for someone."""
        return (
            figures.rescuer(look, number)
            + self._posed(part("crew-afloat", name), figures.wash())
            + self._posed(part("crew-aboard", name), dinghy())
            + self._posed(part("crew-escort", name), at(0, 0, figures.lifebuoy(), scale=0.8))
        )

    def _is_short(self, name: str) -> bool:
        return len(self._text(name).partition("/")[2]) < 3

    def _text(self, name: str) -> str:
        return self.scene[name].text or ""
