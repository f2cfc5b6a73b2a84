"""The pond's fields, the four colours, and the animals' start."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

SIZE = 8
DISC_TOTAL = 28
"""What a colour and its opposite add up to."""


class Field(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{'abcdefgh'[self.x]}{self.y + 1}"


class Colour(IntEnum):
    """The colours of animals, food and discs, in the order in which food is placed."""

    RED = 0
    GREEN = 1
    BLUE = 2
    YELLOW = 3

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def opposite(self) -> "Colour":
        return COLOURS[self ^ 1]


class Animal(NamedTuple):
    seat: int
    colour: Colour


def steps_between(first: Field, second: Field) -> int:
    return abs(first.x - second.x) + abs(first.y - second.y)


COLOURS = tuple(Colour)
FIELDS = {str(field): field for field in (Field(x, y) for x in range(SIZE) for y in range(SIZE))}
"""All fields by their names, `a1` to `h8`."""
INNER = tuple(field for field in FIELDS.values() if 1 <= field.x <= 6 and 1 <= field.y <= 6)
"""The fields that two dice can name."""
LINES = {
    field: tuple(other for other in FIELDS.values() if (other.x == field.x) != (other.y == field.y))
    for field in FIELDS.values()
}
"""The other fields in each field's row and column."""
NEIGHBOURS = {
    field: tuple(other for other in line if steps_between(field, other) == 1) for field, line in LINES.items()
}
START = tuple(
    tuple(FIELDS[name] for name in row.split()) for row in ("a3 h6 d1 e8", "a6 h3 e1 d8", "a5 h4 f1 c8", "a4 h5 c1 f8")
)
"""Where the animals start, by seat and colour."""


def discs(animals: Iterable[Field]) -> tuple[int, int, int, int]:
    """A seat's value for each colour, which follows from where its four animals stand.

    >>> discs(START[0])
    (14, 14, 14, 14)
    """
    red, blue = map(sum, zip(*animals, strict=True))
    return red, DISC_TOTAL - red, blue, DISC_TOTAL - blue


def is_even(setup: Iterable[Iterable[Field]]) -> bool:
    """Whether the animals of each seat stand so that all its discs show 14."""
    return all(discs(animals) == discs(START[0]) for animals in setup)


def raised_colour(origin: Field, target: Field) -> Colour:
    """The colour that grows on a seat's discs when one of its animals goes this straight way.

    >>> print(raised_colour(FIELDS["a3"], FIELDS["b3"]))
    red
    """
    if origin.y == target.y:
        return Colour.RED if target.x > origin.x else Colour.GREEN
    return Colour.BLUE if target.y > origin.y else Colour.YELLOW
