"""The stone circle: a rounded ring around the pond, of which each seat has its own stretch."""

from dataclasses import dataclass
from math import ceil, cos, pi, radians, sin

from wasserspiele.drawing.strokes import dot, line, oval, rod, shade, shape
from wasserspiele.drawing.svg import Pose, Svg, el, placed
from wasserspiele.games.entengruetze.art.animals import medallion
from wasserspiele.games.entengruetze.art.palette import CREAM, GOLD, INK, TINTS, inked, label
from wasserspiele.games.entengruetze.art.pond import MIDDLE
from wasserspiele.games.entengruetze.art.wildlife import stone

_HALF = MIDDLE + 74
_BEND = 74
_STRAIGHT = 2 * (_HALF - _BEND)
_QUARTER = _STRAIGHT + _BEND * pi / 2
_GREYS = ("#dcd7ca", "#c9c6bd", "#d8cdb8")
_NARROWEST_STONE = 44
_GOAL_GAP = 84
"""A goal stone that is closer than this to its marker is drawn a little ahead, so that the marker never hides it."""


def _on_ring(way: float) -> Pose:
    """The place after going this far from the lower left, to the right and on around the pond."""
    side, along = divmod(way, _QUARTER)
    angle = max(0, along - _STRAIGHT) / _BEND
    x = min(along, _STRAIGHT) - _STRAIGHT / 2 + _BEND * sin(angle)
    y = _HALF - _BEND + _BEND * cos(angle)
    c, s = cos(radians(-90 * side)), sin(radians(-90 * side))
    return Pose(round(MIDDLE + x * c - y * s), round(MIDDLE + x * s + y * c), round(-90 * side - angle * 180 / pi))


@dataclass(frozen=True)
class Circle:
    """The ring of a game. Where a stone for each field would be too small to see, one stands for several."""

    players: int
    longest: int
    """The furthest goal that any seat started with."""

    @property
    def _stretch(self) -> float:
        return 4 * _QUARTER / self.players

    @property
    def _fields_per_stone(self) -> int:
        return next(n for n in (1, 2, 5, 10, 20) if self._stretch / (ceil(self.longest / n) + 2) >= _NARROWEST_STONE)

    @property
    def _stones(self) -> int:
        """The number of stones for each seat. There is one to spare, which keeps a goal clear of the next start."""
        return ceil(self.longest / self._fields_per_stone) + 2

    def _way(self, seat: int, field: float) -> float:
        return (seat + min(field / self._fields_per_stone, self._stones - 1) / self._stones) * self._stretch

    def marker(self, seat: int, field: int) -> Pose:
        at = _on_ring(self._way(seat, field))
        return Pose(at.x, at.y)

    def way(self, seat: int, start: int, end: int) -> list[Pose]:
        """The corners that a marker passes between two fields, and then where it stops."""
        here, there = self._way(seat, start), self._way(seat, end)
        corners = [side * _QUARTER + (_STRAIGHT + _QUARTER) / 2 for side in range(4)]
        passed = sorted((at for at in corners if min(here, there) < at < max(here, there)), reverse=there < here)
        return [Pose(pose.x, pose.y) for pose in map(_on_ring, [*passed, there])]

    def goal_stone(self, seat: int, field: int, marker: int) -> Pose:
        behind = self._way(seat, marker)
        gap = max(0, self._way(seat, field) - behind)
        at = _on_ring(behind + max(gap, (_GOAL_GAP + gap) / 2))
        return Pose(at.x, at.y)

    def stones(self, looks: tuple[str, ...]) -> Svg:
        pitch = self._stretch / self._stones
        per_stone = self._fields_per_stone
        numbered = {1: 5, 10: 20}.get(per_stone, 10)
        stones = []
        signs = []
        for seat, look in enumerate(looks):
            for n in range(self._stones):
                field = n * per_stone
                at = _on_ring(self._way(seat, field))
                marked = field % numbered == 0 and n < self._stones - 1
                fill = TINTS[look].main if marked else _GREYS[(n + n // 3) % len(_GREYS)]
                stones.append(placed(Pose(at.x, at.y - 2), stone(fill, min(pitch - 1, 76), (n + seat) % 7, at.turn)))
                if n == 0:
                    signs.append(placed(at, shape("M-13-5H1V-12L15 0L1 12V5H-13Z", CREAM)))
                elif marked:
                    number = el(
                        "g", label(field, 0, 0, 23 if field < 100 else 19), class_=None if field < 100 else "long"
                    )
                    signs.append(placed(Pose(at.x, at.y - 2), number, class_="stone-number"))
        return inked(stones, signs, width=2, class_="stones")


def marker(look: str) -> Svg:
    """A seat's marker, about 74 wide. Its bright rim sets it off from the stones of its own tint."""
    rim = inked(dot(0, 0, 36, "#fff"), width=2.5)
    return shade(dot(0, 3, 37, INK), opacity=0.4) + rim + placed(Pose(scale=0.64), medallion(look))


def ghost(look: str) -> Svg:
    """A faint marker that shows where the real one would go."""
    rim = dot(0, 0, 33, "#fff", stroke=INK, stroke_width=4, stroke_dasharray="9 5.8")
    return rim + placed(Pose(scale=0.6), medallion(look), opacity=0.55)


def goal_stone(look: str) -> Svg:
    """A boulder with a chequered flag, about 66 wide."""
    tint = TINTS[look]
    return inked(
        shade(oval(0, 26, 33, 8, INK), opacity=0.35),
        shape("M-29 27L-32 10L-23-6L-6-10L16-5L29 7L30 25L12 31H-14Z", tint.dark),
        shade(shape("M-29 10L-22-4L-6-8L15-3L25 7L8 17L-13 18Z", tint.main)),
        line("M-13 18L-14 30M8 17L12 30", width=1.5),
        shape("M-10-31H29V-7H-10Z", "#fff", stroke_width=2.5),
        shape("M-10-31h13v12h-13zM16-31h13v12h-13zM3-19h13v12h-13z", INK, stroke="none"),
        rod("M-12-30V7", GOLD, 3, 2),
    )


def warning() -> Svg:
    """The sign at the marker of a seat that is about to win."""
    return el("g", inked(dot(0, 0, 18, "#d8262c"), label("!", 0, 0, 28, "#fff"), stroke=CREAM), class_="warning")
