"""A board's geometry as the pictures need it: how large the fields and the boat can be, and where water is free."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from math import ceil, dist

from wasserspiele.drawing.svg import Box, Point
from wasserspiele.games.meeresart.art.boat import BOTTOM, HALVES, TOP

_SKY = 16
"""The least height of a sky that is worth drawing, in multiples of `Chart.unit`."""


@dataclass(frozen=True)
class Chart:
    size: Point
    boat: Point
    fields: tuple[tuple[str, Point], ...]
    links: tuple[tuple[Point, Point], ...]
    spots: tuple[str, ...]

    @cached_property
    def points(self) -> dict[str, Point]:
        return {"boat": self.boat, **dict(self.fields)}

    @cached_property
    def radius(self) -> float:
        """The radius of a field. It follows the closest spacing of the fields, within limits."""
        closest = min((dist(*two) for two in combinations(self.points.values(), 2)), default=max(self.size))
        return min(max(0.39 * closest, max(self.size) / 150), max(self.size) / 20)

    @property
    def unit(self) -> float:
        """The scale for art that is drawn for a field of radius 10."""
        return self.radius / 10

    @cached_property
    def hull(self) -> tuple[int, float]:
        """Half the length and the scale of the boat that shows its crew best without covering a field or a path."""
        taken = [(x - self.boat[0], y - self.boat[1]) for x, y in self._taken(boat_links=False)]
        left, top = self.boat
        right, bottom = self.size[0] - left, self.size[1] - top
        gap = self.radius * 1.15
        fits = []
        for half in HALVES:
            free = min(
                (max((abs(x) - gap) / half, (y - gap) / BOTTOM, (y + gap) / TOP) for x, y in taken), default=self.unit
            )
            # A boat at the very edge sticks out of the page, and the frame grows around it.
            beam = (min(left, right) - 0.5 * self.radius) / half
            on_page = max(min(beam, -top / TOP, bottom / BOTTOM), 0.7 * self.unit)
            fits.append((half, min(free, on_page, max(1.15 * self.unit, max(self.size) / 300))))
        half, scale = max(fits, key=lambda fit: fit[1] * fit[0] ** 0.5)
        least = 0.25 * self.unit
        return (half, scale) if scale >= least else (HALVES[-1], least)

    @cached_property
    def frame(self) -> Box:
        """The page, grown where a figure or the boat would be cut off."""
        half, scale = self.hull
        x, y = self.boat
        r = self.radius
        xs = [0, self.size[0], x - half * scale, x + half * scale]
        ys = [0, self.size[1], y + TOP * scale, y + BOTTOM * scale]
        for _, (x, y) in self.fields:
            xs += x - 1.7 * r, x + 1.7 * r
            ys += y - 1.9 * r, y + 1.4 * r
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    @cached_property
    def horizon(self) -> float | None:
        """Where the sky ends, if there is room for one above the fields."""
        highest = min((y - 2.4 * self.radius for _, (_, y) in self.fields), default=self.boat[1])
        level = min(highest, self.boat[1] - 2 * self.hull[1], self.frame[1] + self.frame[3] / 5)
        return level if level - self.frame[1] >= _SKY * self.unit else None

    @cached_property
    def clearings(self) -> tuple[tuple[float, float, float], ...]:
        """Circles of free water as x, y and radius, the largest first. They keep well apart."""
        most = max(3.3 * self.radius, max(self.size) / 14)
        step = max(self.frame[2:]) / 90
        room = self._open_water(step, most)
        left, top = self.frame[:2]

        def take(x: float, y: float, r: float) -> None:
            span = ceil((most + r) / step)
            column, row = round((x - left) / step), round((y - top) / step)
            for i in range(column - span, column + span + 1):
                for j in range(row - span, row + span + 1):
                    if (i, j) in room:
                        room[i, j] = min(room[i, j], dist((x, y), (left + i * step, top + j * step)) - r)

        for _, point in self.fields:
            take(*point, 1.15 * self.radius)
        for point in self._taken(boat_links=True):
            take(*point, 0.6 * self.radius)
        found: list[tuple[float, float, float]] = []
        while room and len(found) < 9:
            r = max(room.values())
            if r < 0.3 * most:
                break
            # In a long stretch of water, many places are about as good. The middle one looks best.
            best = [cell for cell, free in room.items() if free > 0.93 * r]
            near = [cell for cell in best if dist(cell, best[0]) * step < 4 * r]
            middle = (sum(i for i, _ in near) / len(near), sum(j for _, j in near) / len(near))
            i, j = min(near, key=partial(dist, middle))
            r = room[i, j]
            found.append((left + i * step, top + j * step, r))
            take(*found[-1][:2], r + 0.4 * most)
        return tuple(found)

    def _open_water(self, step: float, most: float) -> dict[tuple[int, int], float]:
        """For a grid over the frame, the distance to the edge of the sea or to the boat, up to `most`."""
        left, top, width, height = self.frame
        half, scale = self.hull
        shore = top if self.horizon is None else self.horizon
        room = {}
        for i in range(ceil(width / step)):
            for j in range(ceil(height / step)):
                x, y = left + i * step, top + j * step
                dx, dy = x - self.boat[0], y - self.boat[1]
                to_boat = max(abs(dx) - half * scale, dy - BOTTOM * scale, TOP * scale - dy)
                room[i, j] = min(most, to_boat, x - left, left + width - x, y - shore, top + height - y)
        return room

    def _taken(self, boat_links: bool) -> Iterator[Point]:
        """The fields, and points along the links."""
        yield from (point for _, point in self.fields)
        spacing = max(self.radius, sum(dist(*link) for link in self.links) / 800)
        for (x1, y1), (x2, y2) in self.links:
            if boat_links or self.boat not in ((x1, y1), (x2, y2)):
                count = ceil(dist((x1, y1), (x2, y2)) / spacing)
                yield from ((x1 + (x2 - x1) * i / count, y1 + (y2 - y1) * i / count) for i in range(1, count))
