"""Small signs and motions. What flashes up fits a field of radius 10 around the origin."""

from wasserspiele.drawing.strokes import at, dot, line, shape, star
from wasserspiele.drawing.svg import Parts, Svg, el
from wasserspiele.games.meeresart.art.palette import CORAL, GOLD, ROSE, STONE, WHITE, inked

CLOUD = "M-11 3a3.4 3.4 0 0 1 2-6a5.2 5.2 0 0 1 9.6-2a4 4 0 0 1 6.4 2.4a2.9 2.9 0 0 1 2 5.6z"


def moving(motion: str, *parts: Parts) -> Svg:
    """A group that the style sheet may set in gentle motion."""
    return el("g", *parts, class_=f"sea-{motion}")


def heart(x: float, y: float, scale: float = 1, fill: str = CORAL) -> Svg:
    return at(x, y, shape("M0 4.5C-8-1-4.5-7 0-2.8C4.5-7 8-1 0 4.5z", fill), scale=scale)


def hourglass() -> Svg:
    glass = "M-3-4.4h6q0 3-2.4 4.4Q3 1.4 3 4.4h-6q0-3 2.4-4.4Q-3-1.4-3-4.4z"
    return inked(shape(glass, GOLD), inked(line("M-3.6-4.6h7.2M-3.6 4.6h7.2"), width=1.2), width=0.6)


def ripples() -> Svg:
    return inked(dot(0, 0, 12, "none"), inked(dot(0, 0, 16, "none"), width=0.8, colour=WHITE), width=1.6, colour=WHITE)


def hearts() -> Svg:
    return inked(heart(0, -23, 1.2), heart(-12, -18, 0.7, ROSE), heart(12, -18, 0.7, CORAL), width=0.6)


def sparkles(*places: tuple[float, float, float]) -> Svg:
    """Small stars. Each place gives x, y and a radius."""
    return inked((shape(star(x, y, r, 4, 0.35), GOLD) for x, y, r in places), width=0.4)


def storm(x: float = 0, y: float = -26) -> Svg:
    bolt = shape("M1-7L-5 1.5H-1L-2.5 8L5-1.5H1L3.5-7z", GOLD)
    return at(x, y, inked(at(0, 8, bolt), at(1, 0, shape(CLOUD, STONE), scale=1.1)))
