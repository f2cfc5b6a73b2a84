"""The round frame in which an achievement is drawn."""

from math import cos, sin, tau

from wasserspiele.drawing.strokes import dot, pair, shape
from wasserspiele.drawing.svg import Parts, Svg, document

_SCALLOPS = 18
_RIM = "M50 0" + "".join(
    f"A9.6 9.6 0 0 1 {pair(50 * cos(tau * n / _SCALLOPS), 50 * sin(tau * n / _SCALLOPS))}"
    for n in range(1, _SCALLOPS + 1)
)
_WATER = "M-43 16q5.4-5 10.75 0" + "t10.75 0" * 7 + "A46 46 0 0 1-43 16Z"


def badge(*parts: Parts, ink: str, rim: str, sky: str, water: str | None) -> Svg:
    """A square picture. Its parts have a radius of 46 around the origin, and the water starts at y = 16."""
    return document(
        (-57, -57, 114, 114),
        shape(_RIM + "Z", rim, stroke=ink, stroke_width=1.6, stroke_linejoin="round"),
        dot(0, 0, 46, sky),
        shape(_WATER, water) if water else "",
        dot(0, 0, 46, "none", stroke=ink, stroke_width=1.6),
        *parts,
    )
