"""The pictures of the rulebook. They hold no words, so that one serves every language."""

from collections.abc import Sequence
from itertools import pairwise

from wasserspiele.drawing.dice import die
from wasserspiele.drawing.strokes import at, dot
from wasserspiele.drawing.svg import Parts, Point, Svg, document, placed
from wasserspiele.games.meeresart.art import cards, figures
from wasserspiele.games.meeresart.art.boat import berths, boat
from wasserspiele.games.meeresart.art.cards import Who
from wasserspiele.games.meeresart.art.chart import Chart
from wasserspiele.games.meeresart.art.looks import LOOKS
from wasserspiele.games.meeresart.art.obstacles import OBSTACLES
from wasserspiele.games.meeresart.art.palette import GOLD, inked, label
from wasserspiele.games.meeresart.art.sea import empty_board, fields, paths, sea

_WIDTH = 190


def _strip(height: float, *parts: Parts) -> Svg:
    frame = (0, 0, _WIDTH, height)
    return document(frame, sea(frame), *parts)


def _lanes(*lanes: Sequence[Point], boat_at: Point = (-100, -100)) -> Svg:
    points = dict.fromkeys(point for lane in lanes for point in lane if point != boat_at)
    links = tuple(link for lane in lanes for link in pairwise(lane))
    chart = Chart((_WIDTH, _WIDTH), boat_at, tuple((str(point), point) for point in points), links, ())
    return paths(chart) + fields(chart)


def _steps(*route: Point) -> list[Svg]:
    return [at(*point, _badge(step)) for step, point in enumerate(route, 1)]


def _badge(number: int) -> Svg:
    return inked(dot(0, 0, 5.6, GOLD), label(str(number), 0, 0, 7.5))


def colours() -> Svg:
    return _strip(40, (at(20 + 30 * i, 22, figures.in_water(look), scale=1.15) for i, look in enumerate(LOOKS)))


def roles(look: str) -> Svg:
    """A rescuer, someone waiting, the two together, and someone saved."""
    each = (
        figures.in_water(look),
        figures.swimmer(2),
        figures.in_water(look, escorts=1, seen=2),
        at(0, -2, figures.saved(2), scale=0.9) + at(0, 8, cards.dinghy(), scale=1.2),
    )
    return _strip(46, (at(26 + 46 * i, 25, figure, scale=1.3) for i, figure in enumerate(each)))


def set_up(chart: Chart, looks: Sequence[str], rescuers: int, swimmers: int) -> Svg:
    """So many rescuers of each look aboard, and someone on each of the first spots."""
    half, scale = chart.hull
    crew = (
        placed(pose, figures.rescuer(look, number))
        for look, row in zip(looks, berths(len(looks), rescuers, half), strict=True)
        for number, pose in enumerate(row)
    )
    people = (at(*chart.points[chart.spots[n]], figures.swimmer(n), scale=chart.unit) for n in range(swimmers))
    return document(chart.frame, empty_board(chart), at(*chart.boat, crew, scale=scale), people)


def way_out(look: str) -> Svg:
    """A 3 at a fork: one way ends on an empty field, the other at someone who waits."""
    trunk = [(48, 38), (76, 38)]
    upper = [(102, 19), (130, 19), (158, 19)]
    lower = [(102, 57), (130, 57), (158, 57)]
    return _strip(
        76,
        _lanes(trunk + upper, trunk[1:] + lower),
        at(18, 38, die(3), scale=16, turn=-8),
        at(*trunk[0], figures.in_water(look)),
        _steps(trunk[1], *upper[:2]),
        at(*lower[0], _badge(2)),
        at(*lower[1], figures.swimmer(2)),
        at(119, 47, _badge(3)),
    )


def way_home(look: str) -> Svg:
    """Two dice show 7, and the boat is 4 steps away."""
    home = (42, 42)
    lane = [(171, 48), (146, 48), (121, 48), (96, 48), home]
    return _strip(
        68,
        _lanes(lane, boat_at=home),
        at(*home, boat(38)),
        at(*lane[0], figures.in_water(look, escorts=1, seen=2)),
        _steps(*lane[1:4], (42, 36)),
        at(121, 18, die(5), scale=15, turn=-8),
        at(141, 18, die(2), scale=15, turn=6),
    )


def encounter(first: str, second: str) -> Svg:
    """Co-operation after a 5 and a 3, and a quarrel after a 1 and a 2."""
    two = Who(first), Who(second)
    cases = (cards.cooperation(*two, (5, 3)), cards.quarrel(*two, (1, 2)))
    return document((0, 0, _WIDTH, 64), (at(_WIDTH / 2 - 40 + 80 * i, 32, cards.inset(c)) for i, c in enumerate(cases)))


def obstacles() -> Svg:
    places = [(27 + 45 * i, 24) for i in range(4)] + [(50 + 45 * i, 62) for i in range(3)]
    return _strip(84, (at(*place, draw(), scale=0.82) for place, draw in zip(places, OBSTACLES.values(), strict=True)))
