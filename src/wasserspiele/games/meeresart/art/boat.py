"""The rescue boat, seen from the side, with the rescuers on its lower deck and the people saved on the upper one.

The origin is the boat's point on the board. `half` is half the hull's length: a board with little room gets a
stubbier boat, not only a smaller one.
"""

from math import ceil

from wasserspiele.drawing.strokes import at, box, dot, flat, line, pair, ripple, shade, shape
from wasserspiele.drawing.svg import Pose, Svg, num
from wasserspiele.games.meeresart.art.effects import heart, moving
from wasserspiele.games.meeresart.art.figures import lifebuoy
from wasserspiele.games.meeresart.art.looks import LOOKS
from wasserspiele.games.meeresart.art.palette import CORAL, CREAM, DEEP, GOLD, NAVY, WHITE, WOOD, inked, label

HALVES = (84, 66, 50, 38)
TOP = -37
"""How far the picture reaches above the origin."""
BOTTOM = 19

_LOWER_DECK = 4
_UPPER_DECK = -14.5
_HEM = 9.5
_GLASS = "#bfeaf5"


def boat(half: float = HALVES[0]) -> Svg:
    """The boat with nobody aboard."""
    stern = -half
    bow = half
    bridge = _bridge(half)
    sheer = f"M{stern} 1q1 3 7 3H{bow - 22}Q{bow - 8} 4 {bow} -4"
    hull = f"{sheer}Q{bow - 2} 10 {bow - 13} 17H{stern + 8}Q{stern} 12 {stern} 1z"
    rail = f"{sheer}l-.7 3.8Q{bow - 9} 6.6 {bow - 22} 6.6H{stern + 7}q-5 0-6.6-1.6z"
    buoys = (stern + 16, bow - 24) if half > 45 else ()
    return inked(
        _bunting(stern + 7, bridge + 2),
        _wheelhouse(bridge),
        box(stern + 9, _UPPER_DECK, 2 * half - 25, _LOWER_DECK - _UPPER_DECK, CREAM),
        shade(box(stern + 9.4, _UPPER_DECK, 2 * half - 25.8, 4, "#e9d5ae")),
        (dot(x, -6, 2.7, _GLASS, class_="sea-window") for x in _spread(stern + 9, bow - 16, round(half / 10))),
        box(stern + 5, _UPPER_DECK, 2 * half - 17, 2.2, WOOD, 1.1),
        shape(hull, NAVY),
        shape(rail, CORAL),
        (at(x, 10.4, lifebuoy(), scale=0.42) for x in buoys),
        label("#meeresart", -3, 11, 6.2, WHITE),
        inked(
            shape(
                f"M{stern + 1} 16.4{ripple(2 * half - 6, round(half / 6), 2.2)}q0 2.8-7 2.8H{stern + 8}q-7 0-7-2.8z",
                WHITE,
            ),
            width=0.5,
            colour=DEEP,
        ),
    )


def berths(players: int, figures: int, half: float) -> list[list[Pose]]:
    """Where each seat's rescuers stand when aboard. The seats stand apart, however crowded the deck is."""
    left = -half + 8
    length = 2 * half - 24
    share = length / players
    scale = min(0.78, share / (15 + 4.5 * (figures - 1)))
    step = min(19 * scale, (share - 19 * scale) / max(1, figures - 1))
    step = max(step, 3.2 * scale)
    return [
        [
            Pose(left + (seat + 0.5) * share + (i - (figures - 1) / 2) * step, _LOWER_DECK - _HEM * scale, scale=scale)
            for i in range(figures)
        ]
        for seat in range(players)
    ]


def benches(people: int, half: float) -> list[Pose]:
    """Where the people saved sit, in the order of their arrival. Later rows are behind earlier ones."""
    if not people:
        return []
    left = -half + 9
    length = _bridge(half) + half - 10
    rows = next(rows for rows in range(1, people + 1) if ceil(people / rows) * 7.5 / rows**0.5 <= length)
    across = ceil(people / rows)
    step = min(15.0, length / across)
    scale = min(0.74, step / 12)
    first = left + (length - step * (across - 1)) / 2
    rise = min(9 * scale, 12 / rows)
    return [
        Pose(first + i % across * step, _UPPER_DECK - _HEM * scale - i // across * rise, scale=scale)
        for i in range(people)
    ]


def _bridge(half: float) -> float:
    """Where the wheelhouse begins."""
    return half - (37 if half > 60 else 29)


def _spread(start: float, end: float, count: int) -> list[float]:
    return [start + (i + 0.5) * (end - start) / count for i in range(count)]


def _wheelhouse(x: float) -> Svg:
    return at(
        x,
        _UPPER_DECK,
        line("M2-12V-20"),
        at(2, -20, moving("flag", shape("M0 0q3-1 5.5 0t5.5 0v6q-3 1-5.5 0T0 6z", WHITE), flat(heart(5.5, 3.2, 0.42)))),
        shape("M0 0v-11h12.5L15 0z", WHITE),
        shape("M2.2-8.6h3.6v4.8H2.2zM7.6-8.6h3.3l1.1 4.8H7.6z", _GLASS, class_="sea-window"),
        box(-1.5, -13, 16.5, 2.4, CORAL, 1.2),
    )


def _bunting(start: float, end: float) -> Svg:
    top = -33
    sag = 2.5
    colours = [look.colour for look in LOOKS.values()]
    flags = []
    for i, x in enumerate(_spread(start, end, round((end - start) / 7))):
        along = (x - start) / (end - start)
        flags.append(shape(f"M{pair(x - 2, top + 4 * sag * along * (1 - along))}h4l-2 3.6z", colours[i % len(colours)]))
    return (
        line(f"M{start} {_UPPER_DECK}V{top}")
        + inked(line(f"M{start} {top}Q{num((start + end) / 2)} {top + 2 * sag} {end} {top}"), flags, width=0.4)
        + dot(start, top, 1.3, GOLD, class_="sea-lamp")
    )
