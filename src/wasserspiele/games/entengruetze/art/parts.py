"""The board and the gauges, put together from their parts. A scene says where each part is and what it shows."""

from dataclasses import dataclass
from functools import lru_cache

from wasserspiele.drawing.svg import UNDERLAY, Posed, Svg, el
from wasserspiele.games.entengruetze.art import animals, circle, discs, effects, emblems, pond
from wasserspiele.games.entengruetze.art.palette import COATS

STRENGTHS = "pond-strength"
"""The class of the layer with the animals' strengths."""


@lru_cache(maxsize=None, typed=True)
def part(kind: str, *which: object) -> str:
    """The id of a moving part.

    >>> part("animal", 0, "red")
    'pond-animal-0-red'
    """
    return "-".join(map(str, ("pond", kind, *which)))


@dataclass(frozen=True)
class MovingParts(Posed):
    looks: tuple[str, ...]

    def board(self, ring: circle.Circle) -> Svg:
        seats = list(enumerate(self.looks))
        return el(
            "g",
            pond.bank(),
            pond.water(),
            ring.stones(self.looks),
            pond.stripes(),
            pond.plants(),
            pond.coordinates(),
            UNDERLAY,
            self._posed(part("tussle"), effects.clash()),
            (self._posed(part("goal", seat), circle.goal_stone(look)) for seat, look in seats),
            (self._posed(part("ghost", seat), circle.ghost(look)) for seat, look in seats),
            (self._marker(seat, look) for seat, look in seats),
            (self._animal(seat, look, colour) for seat, look in seats for colour in COATS),
            (self._posed(part("food", colour), emblems.duckweed(colour)) for colour in COATS),
        )

    def discs(self, seat: int) -> Svg:
        """Side by side, in a box of 200 by 100."""
        return Svg().join(
            el(
                "g",
                self._posed(part("wheel", seat, pair[0]), discs.wheel(*pair)),
                el(
                    "g",
                    discs.window(*pair),
                    (self._value(part("value", seat, colour)) for colour in pair),
                    class_="pond-window",
                ),
                transform=f"translate({50 + 100 * n} 50)",
            )
            for n, pair in enumerate(discs.PAIRS)
        )

    def _value(self, name: str) -> Svg:
        return self._posed(name, discs.numeral(self._number(name)))

    def _marker(self, seat: int, look: str) -> Svg:
        return self._posed(
            part("marker", seat), circle.marker(look), self._posed(part("warning", seat), circle.warning())
        )

    def _animal(self, seat: int, look: str, colour: str) -> Svg:
        strength = part("strength", seat, colour)
        return self._posed(
            part("animal", seat, colour),
            animals.wake(),
            el("g", animals.animal(look, colour), class_=f"pond-{look} pond-{colour}"),
            self._posed(strength, el("g", animals.strength_tag(look, self._number(strength)), class_=STRENGTHS)),
        )

    def _number(self, name: str) -> int:
        return int(self.scene[name].text or 0)
