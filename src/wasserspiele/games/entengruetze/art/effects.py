"""What marks a moment: splashes, clashes, points, arrows and the winner's picture."""

from functools import cache
from math import atan2, cos, degrees, dist, sin, tau

from wasserspiele.drawing.strokes import at, dot, line, oval, plate, rod, shade, shape
from wasserspiele.drawing.svg import Point, Pose, Svg, document, el, placed
from wasserspiele.games.entengruetze.art.animals import animal
from wasserspiele.games.entengruetze.art.emblems import duckweed, emblem
from wasserspiele.games.entengruetze.art.palette import COATS, CREAM, GOLD, ORANGE, TINTS, inked, label
from wasserspiele.games.entengruetze.art.pond import HEADINGS
from wasserspiele.games.entengruetze.art.wildlife import lily_pad, reeds, ripple, sparkle, stone


def signed(points: int) -> str:
    """A change, with a real minus sign.

    >>> signed(8), signed(-2), signed(0)
    ('+8', '−2', '±0')
    """
    return f"{'+' if points > 0 else '−' if points else '±'}{abs(points)}"


@cache
def splash() -> Svg:
    drop = shape("M0-50C-9-60-6-72 0-72C6-72 9-60 0-50Z", "#fff", stroke="#2b8fb5", stroke_width=2)
    return el(
        "g",
        dot(0, 0, 48, "none", stroke="#fff", stroke_width=5),
        (el("g", drop, transform=f"rotate({turn})") for turn in range(20, 380, 45)),
    )


def clash() -> Svg:
    """A jagged ring that leaves the animals inside it in view."""
    spikes = [((98, 60, 76, 62, 88, 59)[n % 6], n * tau / 18 + 0.3) for n in range(18)]
    outer = "M" + "L".join(f"{r * cos(angle):.0f} {r * sin(angle):.0f}" for r, angle in spikes) + "Z"
    return inked(shape(outer + "M-54 0a54 54 0 1 0 108 0a54 54 0 1 0-108 0Z", ORANGE, fill_rule="evenodd"))


def cheer() -> Svg:
    """Stars around a marker that has arrived."""
    stars = (Pose(62 * cos(n * tau / 9), 62 * sin(n * tau / 9), scale=1.5 + n % 2) for n in range(9))
    return inked((placed(star, sparkle()) for star in stars), width=1.5)


@cache
def score(high: int, low: int) -> Svg:
    """The strengths in a tussle, about 170 wide."""
    return inked(
        plate(0, 0, 170, 62, "#8a4b00", 31, stroke=CREAM, stroke_width=5), label(f"{high} : {low}", 0, 0, 42, "#fff")
    )


@cache
def points_bubble(points: int) -> Svg:
    """What a meal is worth, about 120 wide."""
    fill = "#1f8a4c" if points > 0 else "#c42b31" if points else "#66707e"
    stars = [at(x, y, sparkle(), scale=size) for x, y, size in ((-58, -28, 1.5), (60, 24, 1.2), (50, -36, 0.9))]
    return inked(
        plate(0, 0, 122, 70, fill, 35, stroke=CREAM, stroke_width=5),
        label(signed(points), 0, 0, 48, "#fff", letter_spacing=-2),
        stars if points > 0 else "",
        width=1.5,
    )


@cache
def rise(colour: str, amount: int = 1) -> Svg:
    """A colour's shape with how much it grows, about 80 wide."""
    return inked(
        plate(0, 0, 82, 38, CREAM, 19), emblem(colour, -22, 0, 12, edge=2), label(signed(amount), 13, 0, 25), width=2.5
    )


def signpost(colour: str) -> Svg:
    """An arrow, about 96 long, that points the way in which a colour grows and wears its shape."""
    body = inked(shape("M-44-25H4V-44L48 0L4 44V25H-44Z", COATS[colour].main), width=5)
    return placed(
        Pose(turn=HEADINGS[colour]), body, placed(Pose(-3, 0, -HEADINGS[colour]), emblem(colour, 0, 0, 19, CREAM, 4))
    )


def arrow(start: Point, end: Point, fill: str = CREAM) -> Svg:
    length = round(dist(start, end))
    turn = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    return placed(
        Pose(*start, turn), inked(shape(f"M0-5H{length - 20}V-14L{length} 0L{length - 20} 14V5H0Z", fill), width=2.5)
    )


def crown() -> Svg:
    return inked(
        shape("M-15 0L-19-21L-8-12L0-25L8-12L19-21L15 0Z", GOLD),
        (
            dot(x, y, 3, COATS[colour].main)
            for x, y, colour in ((-19, -22, "red"), (0, -26, "blue"), (19, -22, "green"))
        ),
        width=2,
    )


def celebration(look: str) -> Svg:
    """The winner, crowned, on a stone in the pond."""
    tint = TINTS[look]
    worn = {
        "frog": Pose(0, -36, 0, 0.7),
        "duck": Pose(10, -40, -8, 0.75),
        "stork": Pose(-6, -45, 6, 0.6),
        "carp": Pose(-27, -16, -30, 0.7),
    }
    rays = "".join(
        f"M0 0L{150 * cos(n * tau / 12):.0f} {150 * sin(n * tau / 12):.0f}"
        f"A150 150 0 0 1 {150 * cos((n + 0.5) * tau / 12):.0f} {150 * sin((n + 0.5) * tau / 12):.0f}Z"
        for n in range(12)
    )
    confetti = ((-96, -70, -20), (-58, -108, 15), (62, -106, -12), (100, -64, 24))
    feast = ((-96, 84), (-42, 116), (42, 116), (96, 84))
    flag = inked(rod("M0 0V-70", GOLD, 3, 2), shape("M3-70L40-58L3-44Z", tint.main), width=2)
    return document(
        (-155, -155, 310, 310),
        dot(0, 0, 150, tint.light),
        shade(shape(rays, "#fff"), opacity=0.5),
        shape("M-143 45q18-10 36 0t36 0t35 0t36 0t36 0t35 0t36 0t36 0A150 150 0 0 1-143 45Z", "#7fcfd9"),
        line("M-150 0a150 150 0 1 0 300 0a150 150 0 1 0-300 0", tint.main, 6),
        placed(Pose(-116, 58, -4, 0.95), reeds()),
        placed(Pose(122, 56, 3, 0.8), reeds()),
        shade(oval(0, 84, 84, 18, "#fff"), opacity=0.5),
        at(0, 66, stone(width=112), scale=1.25),
        placed(Pose(62, 58, 14), flag),
        at(0, -2, animal(look), placed(worn[look], crown()), scale=1.55),
        at(0, 130, lily_pad(blossom=True), scale=0.8),
        at(0, 108, ripple()),
        (placed(Pose(*point, scale=0.42), duckweed(colour)) for point, colour in zip(feast, COATS, strict=True)),
        (placed(Pose(*pose), emblem(colour, radius=13)) for pose, colour in zip(confetti, COATS, strict=True)),
    )
