"""A sea as a graph of fields around the boat, with spots for swimmers. Coordinates are millimetres."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

import pydantic

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import Json
from wasserspiele.core.validation import Model, validate
from wasserspiele.locales import Phrase

BOAT = "boat"
FIELD_ID = re.compile(r"[a-zäöüß0-9_-]{1,16}")
MAX_FIELDS = 250
MAX_PATH_ENTRIES = 3000
MAX_NAME = 80
MAX_MILLIMETRES = 100_000

Coordinate = Annotated[float, pydantic.Field(ge=-MAX_MILLIMETRES, le=MAX_MILLIMETRES)]
Length = Annotated[float, pydantic.Field(gt=0, le=MAX_MILLIMETRES)]


class PointData(Model):
    x: Coordinate
    y: Coordinate


class FieldData(PointData):
    id: str


class BoardData(Model):
    """A board as JSON holds it. Whether it can be played is for `faults` to say."""

    name: Annotated[str, pydantic.Field(max_length=MAX_NAME)] = ""
    size: Annotated[list[Length], pydantic.Field(min_length=2, max_length=2)] = [210, 297]
    boat: PointData
    fields: Annotated[list[FieldData], pydantic.Field(max_length=MAX_FIELDS)]
    paths: Annotated[list[list[str]], pydantic.Field(max_length=MAX_PATH_ENTRIES)]
    spots: Annotated[list[str], pydantic.Field(max_length=MAX_FIELDS)]


class Field(NamedTuple):
    id: str
    x: float
    y: float


class Fault(NamedTuple):
    """What is wrong with a board, and the places on it (fields or the boat) where that shows."""

    error: InvalidInput
    places: tuple[str, ...] = ()


@dataclass(frozen=True)
class Board:
    name: str
    size: tuple[float, float]
    boat: tuple[float, float]
    fields: tuple[Field, ...]
    paths: tuple[tuple[str, ...], ...]
    spots: tuple[str, ...]
    shipped: bool = field(default=False, compare=False)
    """Whether options may refer to it by name."""

    @cached_property
    def points(self) -> dict[str, tuple[float, float]]:
        """Where the boat and each field lie, in board order."""
        return {BOAT: self.boat} | {each.id: (each.x, each.y) for each in self.fields}

    @cached_property
    def order(self) -> dict[str, int]:
        """The rank of each place in board order: the boat, then the fields as listed."""
        return {place: rank for rank, place in enumerate(self.points)}

    @cached_property
    def links(self) -> dict[str, tuple[str, ...]]:
        """The neighbours of the boat and each field, in board order."""
        links: dict[str, set[str]] = {place: set() for place in self.points}
        for path in self.paths:
            for here, there in pairwise(path):
                links[here].add(there)
                links[there].add(here)
        return {place: tuple(sorted(others, key=self.order.__getitem__)) for place, others in links.items()}

    @cached_property
    def depth(self) -> dict[str, int]:
        return self.distances(BOAT)

    def distances(self, *origins: str) -> dict[str, int]:
        """The fewest steps from any of the origins to each field, not passing through the boat."""
        distances = dict.fromkeys(origins, 0)
        queue = list(origins)
        for here in queue:
            for there in self.links[here]:
                if there != BOAT and there not in distances:
                    distances[there] = distances[here] + 1
                    queue.append(there)
        return distances

    def data(self) -> Json:
        return {
            "name": self.name,
            "size": [_plain(length) for length in self.size],
            "boat": {"x": _plain(self.boat[0]), "y": _plain(self.boat[1])},
            "fields": [{"id": each.id, "x": _plain(each.x), "y": _plain(each.y)} for each in self.fields],
            "paths": [list(path) for path in self.paths],
            "spots": list(self.spots),
        }

    @cached_property
    def _hash(self) -> int:
        return hash((self.fields, self.paths, self.spots))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # Without what is cached: the hash of strings differs from process to process.
        return Board, (self.name, self.size, self.boat, self.fields, self.paths, self.spots, self.shipped)


@lru_cache(maxsize=64)
def steps_to_nearest(board: Board, fields: tuple[str, ...]) -> Mapping[str, int]:
    """From the boat and from each field, the fewest steps to one of these fields."""
    steps = board.distances(*fields)
    return steps | {BOAT: 1 + min(steps[first] for first in board.links[BOAT])}


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number


def draft(data: object) -> Board:
    """A board of the right form, which may still have `faults`."""
    given = validate(BoardData, dict(data) if isinstance(data, Mapping) else data)
    return Board(
        name=given.name,
        size=(given.size[0], given.size[1]),
        boat=(given.boat.x, given.boat.y),
        fields=tuple(Field(each.id, each.x, each.y) for each in given.fields),
        paths=tuple(map(tuple, given.paths)),
        spots=tuple(given.spots),
    )


def from_data(data: object) -> Board:
    board = draft(data)
    for fault in faults(board):
        raise fault.error
    return board


def faults(board: Board) -> list[Fault]:
    """All that keeps a board from being played. Its links are judged only once all its ids are sound."""
    return list(_id_faults(board)) or list(_layout_faults(board))


def _id_faults(board: Board) -> Iterator[Fault]:
    def fault(key: str, cause: Phrase, *places: str) -> Fault:
        return Fault(InvalidInput(key, cause), places)

    ids: set[str] = set()
    for n, (name, _, _) in enumerate(board.fields):
        if name == BOAT or not FIELD_ID.fullmatch(name):
            cause = Phrase(
                "must be 1 to 16 lower-case letters, digits, _ or -, and not 'boat'; it is {value}", value=quote(name)
            )
            yield fault(f"fields[{n}].id", cause, name)
        elif name in ids:
            yield fault(f"fields[{n}].id", Phrase("{value} occurs twice", value=quote(name)), name)
        ids.add(name)
    if sum(map(len, board.paths)) > MAX_PATH_ENTRIES:
        yield fault("paths", Phrase("has more entries than the limit of {max_length}", max_length=MAX_PATH_ENTRIES))
        return
    for n, path in enumerate(board.paths):
        for m, name in enumerate(path):
            if name != BOAT and name not in ids:
                yield fault(f"paths[{n}][{m}]", no_field(name))
            elif m and name == path[m - 1]:
                yield fault(f"paths[{n}][{m}]", Phrase("links {value} to itself", value=quote(name)), name)
    for n, name in enumerate(board.spots):
        if name not in ids:
            yield fault(f"spots[{n}]", no_field(name))
        elif name in board.spots[:n]:
            yield fault(f"spots[{n}]", Phrase("{value} occurs twice", value=quote(name)), name)


def _layout_faults(board: Board) -> Iterator[Fault]:
    if not board.links[BOAT]:
        yield Fault(InvalidInput("paths", Phrase("no path leads to the boat")), (BOAT,))
    ids = [each.id for each in board.fields]
    if ids and len(board.distances(ids[0])) < len(ids):
        largest = max(map(board.distances, ids), key=len)
        cut_off = tuple(name for name in ids if name not in largest)
        shown = ", ".join(cut_off[:8]) + (", …" if len(cut_off) > 8 else "")
        cause = Phrase(
            "{fields} cannot be reached from the other fields without passing through the boat", fields=shown
        )
        yield Fault(InvalidInput("paths", cause), cut_off)
    if not board.spots:
        yield Fault(InvalidInput("spots", Phrase("needs at least one field where a swimmer waits")))


def no_field(name: object) -> Phrase:
    return Phrase("{value} is no field of the board", value=quote(name))


@cache
def shipped_names() -> tuple[str, ...]:
    names = (file.name for file in (files(__package__) / "boards").iterdir())
    return tuple(sorted(name.removesuffix(".json") for name in names if name.endswith(".json")))


@cache
def shipped(name: str) -> Board:
    """One of the boards in `shipped_names`."""
    data = json.loads((files(__package__) / "boards" / f"{name}.json").read_bytes())
    return replace(from_data(data), name=name, shipped=True)
