"""The board editor's knowledge of #meeresart: faults, art and the length of a game."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations
from math import dist
from statistics import median_high

from wasserspiele.contracts.editor import BoardPreview, Claim, Editor, Findings, Opened, Remark
from wasserspiele.core.state import Json, State
from wasserspiele.drawing.strokes import at
from wasserspiele.drawing.svg import document
from wasserspiele.games.meeresart.art import boat, sea
from wasserspiele.games.meeresart.art.chart import Chart
from wasserspiele.games.meeresart.editor.generator import SIZES, generate
from wasserspiele.games.meeresart.editor.trial import try_out
from wasserspiele.games.meeresart.rules import board as boards
from wasserspiele.games.meeresart.rules.board import BOAT, Board
from wasserspiele.games.meeresart.rules.boardfile import MAX_BYTES, read_data, start_on
from wasserspiele.games.meeresart.rules.position import from_position
from wasserspiele.locales import Words

_EMPTY = {"name": "", "size": [210, 297], "boat": {"x": 105, "y": 40}, "fields": [], "paths": [], "spots": []}
_LARGEST_RADIUS, _SMALLEST_RADIUS = 1 / 33, 1 / 80
"""The bounds of a field's radius, as fractions of the sheet's longer side."""
_FIRST_FIELDS = 3
"""Fields are drawn at their largest until there are more than these, which say nothing about the spacing to come."""


class SeaEditor(Editor):
    max_bytes = MAX_BYTES
    max_name = boards.MAX_NAME
    sizes = tuple(SIZES)

    def materials(self, t: Words) -> Json:
        origin = (0.0, 0.0)
        sample = _Sketch((10 / _LARGEST_RADIUS,) * 2, origin, (("f1", origin),), ((origin, origin),), ())
        return {
            "first": _EMPTY,
            "shipped": self.shipped(),
            "limits": {"fields": boards.MAX_FIELDS},
            "look": _look(boards.draft(_EMPTY)),
            "parts": {
                "field": sea.field(origin, 10) + sea.field_names(sample),
                "spot": sea.field(origin, 10, spot=1),
                "rope": sea.paths(sample),
                "dinghy": _hull(boat.HALVES[-1], 0.4),
            },
        }

    def review(self, draft: object, t: Words) -> Findings:
        board = _drawable(draft)
        remarks = [*_faults(board, t), *_advice(board, t)]
        counts = (
            t.plural("{n} field", "{n} fields", len(board.fields)),
            t.plural("{n} numbered spot", "{n} numbered spots", len(board.spots)),
        )
        start = None if any(remark.severe for remark in remarks) else start_on(board)
        return Findings(remarks, start, ", ".join(counts), _look(board))

    def preview(self, draft: object) -> BoardPreview:
        board = _drawable(draft)
        chart = _sketch(board)
        half, scale = chart.hull
        # It has no islands, since finding room for them takes ten times as long as all the rest.
        layers = (
            sea.sea(chart.frame, chart.horizon, 2 * chart.unit),
            sea.paths(chart),
            sea.fields(chart, numbered=True),
            at(*chart.boat, boat.boat(half), scale=scale),
        )
        start = start_on(board) if len(board.fields) > 1 and not boards.faults(board) else None
        return BoardPreview(document(chart.frame, layers, class_="sea-board"), start)

    def open(self, data: bytes, t: Words) -> Opened:
        return Opened(_drawable(read_data(data)).data())

    def generate(self, size: str, seed: int) -> Json:
        return generate(SIZES[size], seed)

    def estimate(self, draft: object, t: Words) -> str:
        start = from_position(start_on(boards.from_data(draft)))
        trial = try_out(start)
        if not trial.games:
            return t("A very long game: our trial game was not over after {turns} turns.", turns=round(trial.turns))
        turns = _roughly(trial.turns)
        if start.players == 1:
            return t("One player takes about {turns} turns.", turns=turns)
        return t(
            "Two players take about {turns} turns, and {usual} on the usual sea.", turns=turns, usual=_usual_turns()
        )

    def claim(self, keys: Json) -> Claim:
        """A board does not name its game, and any of its keys may be misspelt. So any file may be meant as one."""
        return Claim.MAYBE

    def clean(self, data: bytes) -> Json:
        return boards.from_data(read_data(data)).data()

    def start(self, content: Json) -> Json:
        return start_on(boards.from_data(content))

    def draft_of(self, start: State) -> Json | None:
        board = start.position()["options"]["board"]
        return None if isinstance(board, str) else board

    def shipped(self) -> dict[str, Json]:
        return {name: boards.shipped(name).data() for name in boards.shipped_names()}


@cache
def _usual_turns() -> int:
    return _roughly(try_out(from_position({"game": "meeresart"})).turns)


def _roughly(turns: float) -> int:
    step = 1 if turns < 20 else 5 if turns < 150 else 10
    return step * round(turns / step)


def _drawable(draft: object) -> Board:
    """A board whose ids are sound. Other faults can be shown on it and mended in the editor."""
    board = boards.draft(draft)
    for fault in boards.faults(board):
        if fault.error.key not in ("paths", "spots") or sum(map(len, board.paths)) > boards.MAX_PATH_ENTRIES:
            raise fault.error
    return board


def _faults(board: Board, t: Words) -> Iterator[Remark]:
    """The rules' faults, told as what to do about them."""
    if not board.fields:
        yield Remark(t("Tap or click the water to place the first field."))
        return
    for _, places in boards.faults(board):
        if not places:
            yield Remark(t("Give at least one field a number. People will wait there."))
        elif places == (BOAT,):
            yield Remark(t("Draw a path from the boat to a field."), places)
        else:
            text = t.plural(
                "{n} field is cut off: {fields}. Link it with the others; a way through the boat does not count.",
                "{n} fields are cut off: {fields}. Link them with the others; a way through the boat does not count.",
                len(places),
                fields=_some(places, t),
            )
            yield Remark(text, places)
    if len(board.fields) == 1:
        yield Remark(t("Place another field: a rescuer and a person in the water need one each."))


def _advice(board: Board, t: Words) -> Iterator[Remark]:
    width, height = board.size
    reach = 2 * _sketch(board).radius
    points = board.points
    close = {name for pair in combinations(points, 2) if dist(*map(points.__getitem__, pair)) < reach for name in pair}
    if crowded := tuple(name for name in points if name in close):
        names = _some(crowded, t)
        text = t("Too close together: {fields}. Move them apart, or all fields will be small.", fields=names)
        yield Remark(text, crowded, severe=False)
    if outside := tuple(name for name, (x, y) in points.items() if not (0 <= x <= width and 0 <= y <= height)):
        text = t("Off the sheet: {fields}. Move them, or make the sheet larger.", fields=_some(outside, t))
        yield Remark(text, outside, severe=False)
    if len(board.fields) > 1 and not boards.faults(board) and len(start_on(board)["options"]) > 1:
        yield Remark(t("This sea is so small that it is played with fewer figures than usual."), severe=False)


def _some(places: tuple[str, ...], t: Words) -> str:
    names = [t("Boat") if name == BOAT else name for name in places]
    return t.join(names if len(names) <= 6 else [*names[:5], t("{n} more", n=len(names) - 5)])


class _Sketch(Chart):
    @cached_property
    def radius(self) -> float:
        """Follows the typical gap between fields. The smallest gap may be a slip, which the editor points out."""
        longer = max(self.size)
        points = [point for _, point in self.fields]
        gaps = [min((dist(one, other) for other in points if other != one), default=longer) for one in points]
        usual = median_high(gaps + [longer] * _FIRST_FIELDS)
        return max(min(0.4 * usual, longer * _LARGEST_RADIUS), longer * _SMALLEST_RADIUS)


def _sketch(board: Board) -> Chart:
    points = board.points
    links = tuple((points[here], points[there]) for here in points for there in board.links[here] if here < there)
    return _Sketch(board.size, board.boat, tuple((name, (x, y)) for name, x, y in board.fields), links, board.spots)


def _hull(half: float, scale: float) -> Json:
    box = [side * scale for side in (-half, boat.TOP, half, boat.BOTTOM)]
    return {"markup": at(0, 0, boat.boat(half), scale=scale), "box": box}


def _look(board: Board) -> Json:
    chart = _sketch(board)
    water = sea.sea(chart.frame, chart.horizon, chart.unit)
    # Islands are drawn only on a playable board. Before that, they would jump aside for every new field.
    life = "" if boards.faults(board) else sea.sea_life(chart)
    return {"water": water + life, "hull": _hull(*chart.hull), "radius": chart.radius}


EDITOR = SeaEditor()
