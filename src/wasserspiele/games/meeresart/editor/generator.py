"""Seas made by chance. One starts as a ring, grows by arcs between its fields, and ends with a few dead ends.

All new fields lie evenly along a circle, and keep clear of what is there. So no links cross, and the water between the
arcs has room for islands. Two of three seas grow alike on the left and on the right.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from math import atan2, cos, dist, pi, sin
from random import Random
from typing import NamedTuple

from wasserspiele.core.state import Json
from wasserspiele.games.meeresart.rules.board import BOAT, from_data

Point = tuple[int, int]
"""In whole millimetres, as the editor places fields."""
Path = list[Point]


class Size(NamedTuple):
    fields: int
    spots: int
    spacing: int
    """The usual distance of two linked fields, in millimetres. It leaves room for the kit's figures on one sheet."""


SIZES = {"small": Size(18, 5, 32), "medium": Size(28, 8, 27), "large": Size(38, 10, 24)}

_WIDTH, _HEIGHT = 210, 297
_BOAT = (_WIDTH // 2, 46)
_KEEL = 66
"""The boat reaches this far down."""
_CANDIDATES = 100
"""So many paths are tried for each one that is drawn."""

# These are multiples of the spacing.
_CLOSEST = 0.95
_UNLINKED = 1.3
"""Fields without a link keep so far apart, or they would look linked."""
_RIM = 0.55
_BESIDE_LINK = 0.7
_LONGEST_MOORING = 2.7
_WIDEST_ARC = 5


def generate(size: Size, seed: int) -> Json:
    """A playable board with exactly this size's numbers of fields and spots."""
    rng = Random(seed)
    is_mirrored = rng.random() < 2 / 3
    while True:
        sea = _Sea(size, rng, is_mirrored)
        if sea.grow():
            return sea.data()


@dataclass
class _Sea:
    size: Size
    rng: Random
    is_mirrored: bool
    fields: list[Point] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)

    def grow(self) -> bool:
        """False if it has run out of room."""
        if not self._draw_best(self._ring() for _ in range(_CANDIDATES // 10)):
            return False
        for_dead_ends = self.rng.randint(0, self.size.fields // 7)
        while self._room > for_dead_ends and self._draw_best(self._arc() for _ in range(_CANDIDATES)):
            pass
        if self._room > self.size.fields // 5 or not self._moor():
            return False
        while self._room and self._draw_best(self._dead_end() for _ in range(_CANDIDATES)):
            pass
        return not self._room and self._fills_sheet()

    def data(self) -> Json:
        in_rows = sorted(self.fields, key=lambda point: point[::-1])
        ids = {_BOAT: BOAT} | {point: f"f{number}" for number, point in enumerate(in_rows, 1)}
        data = {
            "size": [_WIDTH, _HEIGHT],
            "boat": {"x": _BOAT[0], "y": _BOAT[1]},
            "fields": [{"id": ids[x, y], "x": x, "y": y} for x, y in in_rows],
            "paths": [[ids[point] for point in path] for path in self.paths],
            "spots": [ids[point] for point in self._spots()],
        }
        return from_data(data).data()

    @property
    def _room(self) -> int:
        return self.size.fields - len(self.fields)

    def _links(self) -> list[tuple[Point, Point]]:
        return [link for path in self.paths for link in pairwise(path)]

    def _neighbours(self, point: Point) -> list[Point]:
        return [other for link in self._links() if point in link for other in link if other != point]

    def _ring(self) -> Path:
        count = self.rng.choice([6, 7, 8, 8, 9, 10] + [12] * (self.size.fields > 24))
        radius = self.size.spacing / 2 / sin(pi / count)
        x = _WIDTH / 2 if self.is_mirrored else self.rng.uniform(radius, _WIDTH - radius)
        y = self.rng.uniform(_KEEL + radius, _HEIGHT - radius)
        first = pi / 2 + pi / count * self.rng.randrange(2)
        ring = [_towards((x, y), first + 2 * pi * n / count, radius) for n in range(count)]
        return [*ring, ring[0]]

    def _arc(self) -> Path:
        """From one field to another, bulging as far as its number of links demands."""
        start = self.rng.choice(self.fields)
        end = self.rng.choice([each for each in self.fields if 0 < dist(start, each) < _WIDEST_ARC * self.size.spacing])
        if self.is_mirrored and self.rng.random() < 0.25 and _mirrored(start) != start:
            end = _mirrored(start)
        spacing = self.size.spacing * self.rng.uniform(1, 1.12)
        chord = dist(start, end) / spacing
        links = int(chord) + self.rng.randint(1, 5)
        bend = _bend(chord, links) * self.rng.choice([-1, 1])
        heading = atan2(end[1] - start[1], end[0] - start[0]) - bend * (links - 1) / 2
        return [start, *_curve(start, heading, bend, spacing, links - 1), end]

    def _dead_end(self) -> Path:
        start = self.rng.choice(self.fields)
        heading = self.rng.randrange(24) * pi / 12
        bend = self.rng.choice([-0.6, -0.35, 0, 0.35, 0.6])
        return [start, *_curve(start, heading, bend, self.size.spacing, self.rng.randint(1, 3))]

    def _draw_best(self, candidates: Iterator[Path]) -> bool:
        """Draw the path that has the most open water around it, with its mirror image if the sea has one."""
        on_sheet = [path for path in candidates if all(map(self._is_on_sheet, path))]
        for path in sorted(on_sheet, key=self._openness, reverse=True):
            image = list(map(_mirrored, path))
            if self._draw([path, image] if self.is_mirrored and set(image) != set(path) else [path]):
                return True
        return False

    def _openness(self, path: Path) -> float:
        if not self.fields:
            return 0
        gaps = (min(map(partial(dist, point), self.fields)) for point in path if point not in self.fields)
        return sum(gaps) / len(path)

    def _draw(self, paths: list[Path]) -> bool:
        """All of these paths, or none if one does not fit."""
        fields, links = list(self.fields), self._links()
        for path in paths:
            is_new = [point not in self.fields for point in path]
            if not any(is_new) or not all(is_new[1:-1]):
                return False
            links += pairwise(path)
            for point in dict.fromkeys(point for point, new in zip(path, is_new, strict=True) if new):
                if not all(self._are_apart(point, other, links) for other in fields):
                    return False
                fields.append(point)
        if len(fields) > self.size.fields or not self._are_clear(fields, links):
            return False
        self.fields = fields
        self.paths += paths
        return True

    def _are_apart(self, one: Point, other: Point, links: list[tuple[Point, Point]]) -> bool:
        gap = dist(one, other) / self.size.spacing
        return gap >= _UNLINKED or (gap >= _CLOSEST and ((one, other) in links or (other, one) in links))

    def _are_clear(self, fields: list[Point], links: list[tuple[Point, Point]]) -> bool:
        """Whether no link passes close by a field.

        Then none cross either: of two such short links that crossed, one would pass close by an end of the other.
        """
        spacing, drawn = self.size.spacing, len(self._links())
        pairs = [(point, link) for link in links[drawn:] for point in fields]
        pairs += [(point, link) for link in links[:drawn] for point in fields[len(self.fields) :]]
        return all(point in link or _distance(point, *link) >= _BESIDE_LINK * spacing for point, link in pairs)

    def _is_on_sheet(self, point: Point) -> bool:
        rim = _RIM * self.size.spacing
        return rim <= point[0] <= _WIDTH - rim and _KEEL + rim <= point[1] <= _HEIGHT - rim

    def _moor(self) -> bool:
        """Link the boat with two or three fields that it can see."""
        moorings: Path = []
        for point in sorted(self.fields, key=lambda point: dist(point, _BOAT)):
            is_near = dist(point, _BOAT) <= _LONGEST_MOORING * self.size.spacing
            links = [*self._links(), (_BOAT, point)]
            if is_near and (len(moorings) < 2 or _mirrored(point) in moorings) and self._are_clear(self.fields, links):
                moorings.append(point)
        self.paths += [[_BOAT, point] for point in moorings]
        return len(moorings) >= 2

    def _fills_sheet(self) -> bool:
        xs = [x for x, _ in self.fields]
        margins = min(xs), _WIDTH - max(xs), _HEIGHT - max(y for _, y in self.fields)
        return max(margins) < 1.3 * self.size.spacing

    def _spots(self) -> Path:
        """Dead ends come first. Each further spot is far from those before it, so any first few are spread out."""
        spots: Path = []
        open_fields = [point for point in self.fields if _BOAT not in self._neighbours(point)]
        ends = {point for point in open_fields if len(self._neighbours(point)) == 1}
        for _ in range(self.size.spots):
            apart = {point: min(dist(point, other) for other in (_BOAT, *spots)) for point in open_fields}
            spots.append(max(open_fields, key=lambda point: (point in ends, apart[point])))
            open_fields.remove(spots[-1])
        return spots


def _mirrored(point: Point) -> Point:
    return _WIDTH - point[0], point[1]


def _towards(start: Sequence[float], heading: float, length: float) -> Point:
    return round(start[0] + length * cos(heading)), round(start[1] + length * sin(heading))


def _curve(start: Point, heading: float, bend: float, spacing: float, count: int) -> Iterator[Point]:
    """The points after `start` on a way that turns by `bend` at each."""
    x, y = map(float, start)
    for step in range(count):
        x += spacing * cos(heading + step * bend)
        y += spacing * sin(heading + step * bend)
        yield round(x), round(y)


def _bend(chord: float, links: int) -> float:
    """The turn at each field by which so many links of length 1 span the chord. It is found by halving."""
    low, high = 0.0, 2 * pi / links
    for _ in range(14):
        bend = (low + high) / 2
        low, high = (bend, high) if sin(links * bend / 2) / sin(bend / 2) > chord else (low, bend)
    return bend


def _distance(point: Point, start: Point, end: Point) -> float:
    """From a point to a link."""
    across, down = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across**2 + down**2)
    along = min(max(along, 0), 1)
    return dist(point, (start[0] + along * across, start[1] + along * down))
