"""The voyage's pictures: each sea's shape as an emblem, and the map on which they lie."""

from functools import cache
from itertools import cycle, pairwise
from math import ceil, dist

from wasserspiele.contracts.voyage import Map
from wasserspiele.drawing.strokes import at, dot, flat, line, pair, ripple, shape, through
from wasserspiele.drawing.svg import Point, Svg, el
from wasserspiele.games.meeresart.art import obstacles, wildlife
from wasserspiele.games.meeresart.art.boat import HALVES, boat
from wasserspiele.games.meeresart.art.palette import CORAL, GOLD, INK, LEAF, ROSE, SAND, WATER, WHITE, WOOD, inked
from wasserspiele.games.meeresart.art.sea import sea
from wasserspiele.games.meeresart.rules.board import BOAT, Board

_EMBLEM_RADIUS = 30
_COLOURS = {
    CORAL: ("ring", "heart", "starfish", "crab", "lighthouse"),
    GOLD: ("fish", "hourglass", "lightning", "duck"),
    LEAF: ("turtle", "bottle", "palm"),
    ROSE: ("snail", "necklace", "octopus"),
    WOOD: ("wheel", "sailboat"),
}
"""The seas whose emblems have another colour than the water's."""
_COLUMN, _ROW = 170, 205
_SKY = 70
_SHORE = 90
_SIGHTS = (
    wildlife.palm_island,
    wildlife.dolphin,
    wildlife.seal,
    wildlife.shoal,
    wildlife.whale,
    wildlife.turtle,
    wildlife.reef,
    obstacles.sea_monster,
    wildlife.jellyfish,
)


def emblem(board: Board, key: str) -> Svg:
    """A board's paths without the boat. Those that close are filled."""
    points = {name: point for name, point in board.points.items() if name != BOAT}
    xs, ys = zip(*points.values(), strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    scale = _EMBLEM_RADIUS / max(dist(point, middle) for point in points.values())
    placed = {
        name: (round((x - middle[0]) * scale, 1), round((y - middle[1]) * scale, 1)) for name, (x, y) in points.items()
    }
    paths = [[placed[name] for name in path] for path in board.paths if BOAT not in path]
    colour = next((colour for colour, keys in _COLOURS.items() if key in keys), WATER)
    drawn = "".join(map(through, paths))
    areas = (shape(through(path), colour, fill_opacity=0.55) for path in paths if path[0] == path[-1])
    hole = inked(dot(0, 0, 14, WHITE), width=1.2) if key == "ring" else ""
    return flat(areas) + inked(line(drawn, INK, 4.6), line(drawn, colour, 2.4)) + hole


@cache
def voyage_map(legs: int, columns: int) -> Map:
    """The way winds down from the horizon to a shore, to the right in one row and to the left in the next."""
    rows = ceil(legs / columns)
    width, height = columns * _COLUMN + 20, _SKY + rows * _ROW + _SHORE
    places = [_place(number, columns) for number in range(legs)]
    backdrop = sea((0, 0, width, height), _SKY, 2) + _sights(rows, columns) + _shore(width, height, places[-1][0])
    ways = [_way(here, there, width) for here, there in pairwise(places)]
    marker = at(0, -54, boat(HALVES[-1]), scale=0.8)
    return Map((0, 0, width, height), backdrop, places, ways, marker)


def _place(number: int, columns: int) -> Point:
    row, step = divmod(number, columns)
    column = columns - 1 - step if row % 2 else step
    return 10 + (column + 0.5) * _COLUMN, _SKY + 70 + row * _ROW + 26 * (step % 2)


def _way(here: Point, there: Point, width: float) -> str:
    """Between two rows it swings outwards, around the name below its start."""
    (x, y), (next_x, next_y) = here, there
    if x != next_x:
        between = (x + next_x) / 2
        return f"M{pair(x, y)}C{pair(between, y - 30)} {pair(between, next_y + 30)} {pair(next_x, next_y)}"
    out = x + (112 if x > width / 2 else -112)
    return f"M{pair(x, y)}C{pair(out, y - 10)} {pair(out, next_y + 10)} {pair(next_x, next_y)}"


def _sights(rows: int, columns: int) -> Svg:
    """Islands and animals, in the water between every four places."""
    gaps = [(10 + column * _COLUMN, _SKY + 8 + row * _ROW) for row in range(1, rows) for column in range(1, columns)]
    return el("g", (at(x, y, draw(), scale=1.45) for (x, y), draw in zip(gaps, cycle(_SIGHTS))))


def _shore(width: float, height: float, landing: float) -> Svg:
    def bank(top: float, colour: str) -> Svg:
        return shape(f"M0 {height - top}{ripple(width, round(width / 300), 18)}V{height}H0z", colour)

    palm = at(width - landing, height - 70, wildlife.palm_island(), scale=1.6)
    return (
        flat(bank(52, WHITE), bank(46, SAND), bank(16, LEAF))
        + at(landing, height - 48, wildlife.lighthouse(), scale=1.5)
        + palm
    )
