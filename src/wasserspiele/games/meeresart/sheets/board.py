"""The board at a size at which a figure fits every field."""

from functools import cached_property
from itertools import combinations
from math import dist

from wasserspiele.contracts.sheets import BOARD_HEIGHT, BOARD_WIDTH, Poster, enlargement
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.drawing.strokes import at
from wasserspiele.drawing.svg import Point, Svg, el
from wasserspiele.games.meeresart.art.chart import Chart
from wasserspiele.games.meeresart.art.palette import NAVY, label
from wasserspiele.games.meeresart.art.sea import empty_board
from wasserspiele.games.meeresart.rules.board import BOAT, MAX_FIELDS, Board, shipped
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD
from wasserspiele.games.meeresart.sheets.pieces import DIAMETER
from wasserspiele.locales import Phrase

SMALLEST_RADIUS = DIAMETER / 2 + 0.6
_SPACING = 23.0
"""The distance of the two closest places on a chart, whatever the board's own scale."""
_WIDEST = 2 * MAX_FIELDS
"""How many times that distance a board may measure across."""


class _PaperChart(Chart):
    @cached_property
    def radius(self) -> float:
        """Paper can be as large as need be, so fields never have to overlap."""
        return min(0.41 * _SPACING, max(self.size) / 20)


def poster(board: Board, title: str, *, large: bool) -> Poster:
    """The board's whole page if that fits one sheet, and otherwise only as much of it as is played on."""
    closest = _closest(board)
    chart = _chart(board, (0, 0), board.size, closest)
    if _on_one_sheet(chart) * chart.radius < SMALLEST_RADIUS:
        chart = _chart(board, *_played_on(board, closest), closest)
    scale = max(_on_one_sheet(chart), SMALLEST_RADIUS / chart.radius)
    if large:
        scale = max(enlargement(*chart.frame[2:]), 1.4 * SMALLEST_RADIUS / chart.radius)
    return _drawn(board, title, chart, scale)


def shrunk_poster(board: Board, title: str, width: float, height: float) -> tuple[Poster, bool]:
    """The board within a rectangle, upright or sideways, and whether a figure still fits every field."""
    closest = _closest(board)
    charts = _chart(board, (0, 0), board.size, closest), _chart(board, *_played_on(board, closest), closest)
    chart = charts[_within(charts[0], width, height) * charts[0].radius < SMALLEST_RADIUS]
    scale = _within(chart, width, height)
    return _drawn(board, title, chart, scale), 2 * scale * chart.radius >= DIAMETER


def _drawn(board: Board, title: str, chart: Chart, scale: float) -> Poster:
    left, top, width, height = chart.frame

    def on_paper(point: Point) -> Point:
        return (point[0] - left) * scale, (point[1] - top) * scale

    x, y = chart.boat
    half, size = chart.hull
    decks = [((x - half * size, y + rise * size), (x + half * size, y + rise * size)) for rise in (-25, -8, 10)]
    used = tuple((on_paper(one), on_paper(other)) for one, other in (*chart.links, *decks))
    ranks = "" if board == shipped(DEFAULT_BOARD) else _ranks(chart)
    art = at(*on_paper((0, 0)), empty_board(chart, numbered=True), ranks, scale=scale)
    return Poster(title, art, width * scale, height * scale, used)


def _ranks(chart: Chart) -> Svg:
    """A small number on each field gives the board's order, which breaks ties. The usual sea's runs row by row."""
    size = 0.3 * chart.radius
    return el("g", (label(n, x, y + 1.95 * size, size, NAVY) for n, (_, (x, y)) in enumerate(chart.fields, 1)))


def _closest(board: Board) -> float:
    gaps = {(one, other): dist(board.points[one], board.points[other]) for one, other in combinations(board.points, 2)}
    one, other = min(gaps, key=gaps.__getitem__)
    if gaps[one, other] * _WIDEST <= max(*gaps.values(), 0.01):
        cause = Phrase(
            "{one} and {other} lie too close together for figures to stand on both. Move them apart.",
            one=quote(one),
            other=quote(other),
        )
        raise InvalidInput("fields", cause)
    return gaps[one, other]


def _played_on(board: Board, closest: float) -> tuple[Point, Point]:
    """The corner and the size of the rectangle around the fields and the boat."""
    x, y = board.boat
    rim = 0.7 * closest
    xs = [x - 2.4 * rim, x + 2.4 * rim, *(each.x + side for each in board.fields for side in (-rim, rim))]
    ys = [y - 2.2 * rim, y + 1.2 * rim, *(each.y + side for each in board.fields for side in (-rim, rim))]
    return (min(xs), min(ys)), (max(xs) - min(xs), max(ys) - min(ys))


def _chart(board: Board, corner: Point, size: Point, closest: float) -> Chart:
    zoom = _SPACING / closest
    points = {name: ((x - corner[0]) * zoom, (y - corner[1]) * zoom) for name, (x, y) in board.points.items()}
    links = ((one, other) for one, others in board.links.items() for other in others if one < other)
    return _PaperChart(
        size=(size[0] * zoom, size[1] * zoom),
        boat=points[BOAT],
        fields=tuple((each.id, points[each.id]) for each in board.fields),
        links=tuple((points[one], points[other]) for one, other in links),
        spots=board.spots,
    )


def _on_one_sheet(chart: Chart) -> float:
    return _within(chart, BOARD_WIDTH, BOARD_HEIGHT)


def _within(chart: Chart, width: float, height: float) -> float:
    """The scale that fills a rectangle, upright or sideways."""
    across, down = chart.frame[2:]
    return max(min(width / across, height / down), min(width / down, height / across))
