"""A board on the screen: cropped to where it is played on, and at the scale that the art is drawn for."""

from functools import cached_property, lru_cache
from math import dist
from statistics import median

from wasserspiele.drawing.svg import Box, Point, Pose, Svg
from wasserspiele.games.meeresart.art.boat import BOTTOM, TOP
from wasserspiele.games.meeresart.art.chart import Chart
from wasserspiele.games.meeresart.art.sea import empty_board
from wasserspiele.games.meeresart.rules.board import BOAT, Board
from wasserspiele.games.meeresart.rules.routes import Route

RADIUS = 10.0
_AROUND_FIELD = (-21, -35, 21, 14)
"""The room to the left of a field, above it, to its right and below it."""
_AROUND_BOAT = (-56, -54, 56, 24)
"""The same for the boat. The tallies stand in the room above."""
_WIDEST = 8000
"""However close its fields are, a board is not blown up beyond this."""


class ScreenChart(Chart):
    @cached_property
    def radius(self) -> float:
        return RADIUS

    @cached_property
    def backdrop(self) -> Svg:
        return empty_board(self)

    @property
    def boat_box(self) -> Box:
        """The boat from bow to stern, and from its flag to the waterline."""
        half, scale = self.hull
        x, y = self.boat
        return x - half * scale, y + TOP * scale, 2 * half * scale, (BOTTOM - TOP) * scale

    def point(self, place: str) -> Point:
        """Where a rescuer swims to. At the boat that is its side, so that the crew is not hidden."""
        x, y = self.points[place]
        return round(x, 2), round(y + (14 * self.hull[1] if place == BOAT else 0), 2)

    def way(self, route: Route) -> tuple[Point, ...]:
        return tuple(map(self.point, route))

    def on_deck(self, pose: Pose) -> Pose:
        """Turn a pose in the boat's own coordinates into one on the board."""
        scale = self.hull[1]
        x, y = self.boat[0] + pose.x * scale, self.boat[1] + pose.y * scale
        return Pose(round(x, 2), round(y, 2), scale=round(pose.scale * scale, 3))


@lru_cache(maxsize=128)
def screen_chart(board: Board) -> ScreenChart:
    zoom = _zoom(list(board.points.values()))
    points = {name: (x * zoom, y * zoom) for name, (x, y) in board.points.items()}
    rooms = [(point, _AROUND_BOAT if name == BOAT else _AROUND_FIELD) for name, point in points.items()]
    left, top = (min(point[axis] + room[axis] for point, room in rooms) for axis in (0, 1))
    width = max(x + room[2] for (x, _), room in rooms) - left
    height = max(y + room[3] for (_, y), room in rooms) - top
    points = {name: (x - left, y - top) for name, (x, y) in points.items()}
    return ScreenChart(
        size=(width, height),
        boat=points[BOAT],
        fields=tuple((each.id, points[each.id]) for each in board.fields),
        links=tuple((points[a], points[b]) for a, others in board.links.items() for b in others if a < b),
        spots=board.spots,
    )


def _zoom(points: list[Point]) -> float:
    """The scale at which fields keep clear of each other. A few very close ones may overlap, or all would be tiny."""
    distinct = set(points)
    extent = max(max(axis) - min(axis) for axis in zip(*distinct, strict=True))
    if extent < 1e-6:
        return 1
    gaps = [min(dist(point, other) for other in distinct - {point}) for point in distinct]
    radius = max(0.39 * min(gaps), 0.28 * median(gaps), extent * RADIUS / _WIDEST)
    return RADIUS / min(radius, extent / 9)
