"""A board on one sheet, or on several that are glued together."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from wasserspiele.contracts.sheets import BOARD_HEIGHT, BOARD_WIDTH, FLAP, HEIGHT, WIDTH, Poster, Sheet
from wasserspiele.core.errors import InvalidInput
from wasserspiele.drawing import craft
from wasserspiele.drawing.svg import Point, Pose, Svg, el, placed
from wasserspiele.locales import Phrase, Words

MAX_SHEETS = 100
_BLEED = 3.0
"""So much of a flap shows the picture, so that a crooked cut leaves no white gap."""
_WHOLE = 9
"""A board of up to this many sheets stays a rectangle, even if some of them are only water."""
_NEAR = 15.0
"""A tile this near to a path is printed. It is more than the radius of a field on a board of many sheets."""

Tile = tuple[int, int]
"""Column and row."""


def spread(poster: Poster, t: Words) -> list[Sheet]:
    poster = min(poster, turned(poster), key=lambda each: _count(each)[0] * _count(each)[1])
    columns, rows = _count(poster)
    size = poster.width / columns, poster.height / rows
    tiles = _tiles(poster, columns, rows)
    if len(tiles) > MAX_SHEETS:
        cause = Phrase(
            "With room for the figures on every field, this board needs {n} sheets, but the limit is {limit}. "
            "Space its fields more evenly.",
            n=len(tiles),
            limit=MAX_SHEETS,
        )
        raise InvalidInput("", cause)
    if len(tiles) == 1:
        return [Sheet(poster.title, _sheet(poster, tiles[0], size, {}))]
    numbers = {tile: number for number, tile in enumerate(tiles, 1)}
    flaps = {tile: t("Glue part {n} on here", n=number) for tile, number in numbers.items()}
    return [
        Sheet(
            t("{board}, part {n} of {all}", board=poster.title, n=number, all=len(tiles)),
            _sheet(poster, tile, size, flaps),
        )
        for tile, number in numbers.items()
    ]


def _count(poster: Poster) -> tuple[int, int]:
    def along(length: float, room: float) -> int:
        return 1 if length <= room + 0.01 else ceil(length / (room - FLAP) - 1e-6)

    return along(poster.width, BOARD_WIDTH), along(poster.height, BOARD_HEIGHT)


def turned(poster: Poster) -> Poster:
    art = placed(Pose(poster.height, 0, turn=90), poster.art)
    used = tuple(((poster.height - y1, x1), (poster.height - y2, x2)) for (x1, y1), (x2, y2) in poster.used)
    return replace(poster, art=art, width=poster.height, height=poster.width, used=used)


def _tiles(poster: Poster, columns: int, rows: int) -> list[Tile]:
    """The tiles to print, in reading order. That is also the order to glue them in."""
    if not poster.used or columns * rows <= _WHOLE:
        return [(column, row) for row in range(rows) for column in range(columns)]
    width, height = poster.width / columns, poster.height / rows
    near = {tile for line in poster.used for tile in _along(min(line), max(line), width, height)}
    return sorted(((c, r) for c, r in near if 0 <= c < columns and 0 <= r < rows), key=lambda tile: tile[::-1])


def _along(left: Point, right: Point, width: float, height: float) -> Iterator[Tile]:
    """The tiles that a line comes near."""
    x1, y1 = left
    x2, y2 = right
    for column in range(int((x1 - _NEAR) // width), int((x2 + _NEAR) // width) + 1):
        ends = max(x1, column * width - _NEAR), min(x2, (column + 1) * width + _NEAR)
        ys = [y1 + (y2 - y1) * (x - x1) / (x2 - x1) for x in ends] if x2 > x1 else [y1, y2]
        for row in range(int((min(ys) - _NEAR) // height), int((max(ys) + _NEAR) // height) + 1):
            yield column, row


def _sheet(poster: Poster, tile: Tile, size: tuple[float, float], flaps: dict[Tile, str]) -> Svg:
    column, row = tile
    width, height = size
    right = flaps.get((column + 1, row))
    below = flaps.get((column, row + 1))
    paper = width + FLAP * bool(right), height + FLAP * bool(below)
    shown = width + _BLEED * bool(right), height + _BLEED * bool(below)
    seams: dict[Tile, list[Point]] = {
        (column - 1, row): [(0, 0.2), (0, 0.8)],
        (column + 1, row): [(1, 0.2), (1, 0.8)],
        (column, row - 1): [(0.2, 0), (0.8, 0)],
        (column, row + 1): [(0.2, 1), (0.8, 1)],
    }
    marks = [(x * width, y * height) for other, points in seams.items() if other in flaps for x, y in points]
    return placed(
        Pose((WIDTH - paper[0]) / 2, (HEIGHT - paper[1]) / 2),
        craft.glue(craft.rectangle(0, 0, *paper)) if right or below else "",
        el("clipPath", el("path", d=craft.rectangle(0, 0, *shown)), id="kit-tile"),
        el(
            "g",
            el("path", d=craft.rectangle(0, 0, *shown), fill=craft.PAPER, class_="craft"),
            placed(Pose(-column * width, -row * height), poster.art),
            clip_path="url(#kit-tile)",
        ),
        (placed(Pose(*mark), _alignment_mark()) for mark in marks),
        placed(Pose(width + 6.5, height / 2, turn=90), craft.caption(right, 0, 0)) if right else "",
        craft.caption(below, width / 2, height + 6.5) if below else "",
        # Half of this line stays on the board, across every seam, so it is a fine one.
        craft.cut(craft.rectangle(0, 0, *paper), 0.15),
        craft.cut_marks(0, 0, *paper),
    )


def _alignment_mark() -> Svg:
    """A round mark on a seam. The cut halves it on the upper sheet, and the lower sheet makes it whole again."""
    ring = craft.drawn(craft.circle(1.7), stroke_width=0.2)
    return el(
        "g",
        ring,
        craft.drawn("M0 0H1.7A1.7 1.7 0 0 1 0 1.7V-1.7A1.7 1.7 0 0 0-1.7 0Z", craft.INK, stroke="none"),
        class_="craft",
    )
