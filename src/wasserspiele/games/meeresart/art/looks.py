"""The six colours. Each has its own pattern and hat, so that none depends on being seen in colour."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wasserspiele.drawing.strokes import at, dot, line, pair, shape, star
from wasserspiele.drawing.svg import Point, Svg, num
from wasserspiele.games.meeresart.art.palette import WHITE


@dataclass(frozen=True)
class Look:
    colour: str
    mark: str
    """The colour of the pattern."""
    tint: str
    """A pale background that goes with the colour."""
    motif: Callable[[float, float, int, int], str]
    """Path data that fills a width and a height with so many columns and rows."""
    hat: Callable[[str], list[Svg]]
    """Draws the hat in a colour, for a head of radius 6 around the origin."""


def pattern(look: str, x: float, y: float, width: float, height: float, cell: float = 4.6) -> Svg:
    """The marks of a look's pattern, exactly inside a rectangle, with motifs about `cell` apart.

    They take their outline, if any, from the group around them.
    """
    columns, rows = max(1, round(width / cell)), max(1, round(height / cell))
    return at(x, y, shape(LOOKS[look].motif(width, height, columns, rows), LOOKS[look].mark))


def _staggered(width: float, height: float, columns: int, rows: int) -> Iterator[Point]:
    for row in range(rows):
        for column in range(columns - row % 2):
            yield (column + 0.5 + row % 2 / 2) * width / columns, (row + 0.5) * height / rows


def _stripes(width: float, height: float, _: int, rows: int) -> str:
    step = height / rows
    return "".join(f"M0 {num((row + 0.1) * step)}h{num(width)}v{num(step * 0.46)}H0z" for row in range(rows))


def _dots(width: float, height: float, columns: int, rows: int) -> str:
    r = min(width / columns, height / rows) * 0.35
    half = f"a{pair(r, r)} 0 0 0 "
    return "".join(
        f"M{pair(x - r, y)}{half}{num(2 * r)} 0{half}{num(-2 * r)} 0z"
        for x, y in _staggered(width, height, columns, rows)
    )


def _zigzags(width: float, height: float, columns: int, rows: int) -> str:
    bands = max(1, rows // 2)
    teeth = max(2, columns * 2 // 3)
    step = height / bands
    run = width / teeth / 2
    forth, back = (f"l{pair(way, -step * 0.5)}l{pair(way, step * 0.5)}" * teeth for way in (run, -run))
    return "".join(f"M0 {num((band + 0.52) * step)}{forth}v{num(step * 0.38)}{back}z" for band in range(bands))


def _waves(width: float, height: float, columns: int, rows: int) -> str:
    bands = max(1, rows // 2)
    crests = max(2, columns * 2 // 3)
    step = height / bands
    run = width / crests
    curl = f"c{pair(run * 0.3, 0)} {pair(run * 0.2, -step * 0.7)} {pair(run * 0.9, -step * 0.52)}"
    curl += f"c{pair(-run * 0.3, step * 0.14)} {pair(-run * 0.2, step * 0.52)} {pair(run * 0.1, step * 0.52)}"
    return "".join(f"M0 {num((band + 0.62) * step)}{curl * crests}v{num(step * 0.22)}H0z" for band in range(bands))


def _stars(width: float, height: float, columns: int, rows: int) -> str:
    columns, rows = max(1, columns // 2), max(1, rows // 2)
    r = min(width / columns, height / rows) * 0.53
    return "".join(star(x, y + r * 0.06, r) for x, y in _staggered(width, height, columns, rows))


def _checks(width: float, height: float, columns: int, rows: int) -> str:
    columns += 1
    w, h = width / columns, height / rows
    return "".join(
        f"M{pair(column * w, row * h)}h{num(w)}v{num(h)}h{num(-w)}z"
        for row in range(rows)
        for column in range(row % 2, columns, 2)
    )


def _bobble_hat(colour: str) -> list[Svg]:
    return [
        dot(0, -8.7, 1.9, WHITE),
        shape("M-6-3C-6-9.6 6-9.6 6-3z", colour),
        shape("M-6.6-1.4v-2.4Q0-6 6.6-3.8v2.4Q0-3.4-6.6-1.4z", colour),
    ]


def _rain_hat(colour: str) -> list[Svg]:
    return [
        shape("M-5.2-4C-5.2-10.4 5.2-10.4 5.2-4z", colour),
        shape("M-9.2 .4Q-8-5.2 0-5.2T9.2 .4Q6-2.5 0-2.5T-9.2 .4z", colour),
    ]


def _cap(colour: str) -> list[Svg]:
    return [
        shape("M-6.3-2C-6.8-10.4 6.4-10.4 6.2-2.6z", colour),
        shape("M-1-2.4Q5-6 10.2-2.8Q9-1.2-1-2.4z", colour),
        dot(-1.4, -5.2, 1.2, WHITE),
    ]


def _sailor_cap(colour: str) -> list[Svg]:
    return [
        shape("M-5.8-4C-12-10.4 12-10.4 5.8-4z", colour),
        shape("M-5.9-2v-2.4Q0-5.8 5.9-4.4V-2Q0-3.4-5.9-2z", WHITE),
    ]


def _bandana(colour: str) -> list[Svg]:
    return [
        shape("M-5.5-3Q-8-8.5-10-5.5Q-9.5-3-5.5-3Q-11-2.5-9.4 1Q-6.5 1-5.5-3z", colour),
        shape("M-6.4-1.6C-7-10.2 7-10.2 6.4-1Q1-4-6.4-1.6z", colour),
    ]


def _helmet(colour: str) -> list[Svg]:
    return [
        shape("M-7.2 2C-9-11.8 9-11.8 7.2 2H5.4V-2Q0-3.6-5.4-2V2z", colour),
        line("M-6.2-4.2Q0-6.4 6.2-4.2"),
        dot(0, -5.6, 1.9, WHITE),
    ]


LOOKS = {
    "red": Look("#e03a3c", WHITE, "#ffd9d4", _stripes, _bobble_hat),
    "yellow": Look("#ffd22e", "#6b4300", "#fff2b8", _dots, _rain_hat),
    "green": Look("#23994a", WHITE, "#d2f2cf", _zigzags, _cap),
    "blue": Look("#2159d6", WHITE, "#d3e4ff", _waves, _sailor_cap),
    "purple": Look("#8a3fc4", WHITE, "#ecd9fa", _stars, _bandana),
    "orange": Look("#ff8416", WHITE, "#ffe2c2", _checks, _helmet),
}
