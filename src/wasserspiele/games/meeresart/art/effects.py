"""What flashes up on a field of radius 10 around the origin."""

from wasserspiele.drawing.svg import Svg
from wasserspiele.games.meeresart.art.pen import CORAL, GOLD, ROSE, STONE, WHITE, at, disc, heart, inked, shape, star
from wasserspiele.games.meeresart.art.sea import CLOUD


def ripples() -> Svg:
    return inked(
        disc(0, 0, 12, "none"), inked(disc(0, 0, 16, "none"), width=0.8, colour=WHITE), width=1.6, colour=WHITE
    )


def hearts() -> Svg:
    return inked(heart(0, -23, 1.2), heart(-12, -18, 0.7, ROSE), heart(12, -18, 0.7, CORAL), width=0.6)


def sparkles(*places: tuple[float, float, float]) -> Svg:
    """Each at x and y, with a radius."""
    return inked((shape(star(x, y, r, 4, 0.35), GOLD) for x, y, r in places), width=0.4)


def storm(x: float = 0, y: float = -26) -> Svg:
    bolt = shape("M1-7L-5 1.5H-1L-2.5 8L5-1.5H1L3.5-7z", GOLD)
    return at(x, y, inked(at(0, 8, bolt), at(1, 0, shape(CLOUD, STONE), scale=1.1)))
