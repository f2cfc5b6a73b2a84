"""The kernel's memory. A state is a pond: an array of 128 numbers of 16 bits, whose entries are named below.

A field is x + 8 * y. An animal is 4 * seat + colour. The opposite of a colour is `colour ^ 1`.
`NONE` stands for no field, animal or seat.

An action is a number whose meaning follows from the state. For a roll or a drive it is the field. For a step it is
4 * colour + heading, or `PASS`. A heading is the colour whose disc the step raises.
"""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.search.jit import inline

Pond = NDArray[np.uint16]
Numbers = NDArray[np.int64]

SIDE = 8
FIELDS = SIDE * SIDE
SEATS = 4
COLOURS = 4
RED, GREEN, BLUE, YELLOW = range(COLOURS)
ANIMALS = SEATS * COLOURS
DISC_TOTAL = 28
"""The values of two opposite colours always add up to this."""

OCCUPANT = 0  # By field: the animal on it. During a tussle that is the stronger one.
FIELD = OCCUPANT + FIELDS  # By animal: where it is.
FOOD = FIELD + ANIMALS  # By colour: where the food is.
DISC = FOOD + COLOURS  # By animal: its owner's value in its colour, which is its strength.
MARKER = DISC + ANIMALS  # By seat.
GOAL = MARKER + SEATS  # By seat.
TURN = GOAL + SEATS
WINNER = TURN + 1
WEAKER = WINNER + 1  # The animal that awaits its drive.
PLAYERS = WEAKER + 1
MARKER_SLIPS = PLAYERS + 1  # 1 if each step moves the marker back, and 0 if it moves the goal stone.
DRIVEN_EATS = MARKER_SLIPS + 1
SIZE = 128

NONE = 255
STEP_ACTIONS = PASS = 16
MOST_ACTIONS = 36  # A roll has the most: one for each inner field.


@inline
def at(numbers: NDArray[np.unsignedinteger], index: int) -> int:
    """One entry as a signed number. The unsigned index spares Numba's test for counting from the end."""
    return np.int64(numbers[np.uint64(index)])  # type: ignore[return-value]


@inline
def put(pond: Pond, index: int, value: int) -> None:
    pond[np.uint64(index)] = value


@inline
def copy(source: Pond, target: Pond) -> None:
    for index in range(SIZE):
        target[index] = source[index]


@inline
def field_at(x: int, y: int) -> int:
    return x + SIDE * y


@inline
def x_of(field: int) -> int:
    return field & 7


@inline
def y_of(field: int) -> int:
    return field >> 3


@inline
def animal_of(seat: int, colour: int) -> int:
    return COLOURS * seat + colour


@inline
def seat_of(animal: int) -> int:
    return animal >> 2


@inline
def colour_of(animal: int) -> int:
    return animal & 3


@inline
def stepper_of(step: int) -> int:
    """The colour of the animal that makes the step."""
    return step >> 2


@inline
def heading_of(step: int) -> int:
    return step & 3


_HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_POINTS = [(x_of(field), y_of(field)) for field in range(FIELDS)]
_NEIGHBOURS = np.array(
    [field_at(x + dx, y + dy) if (x + dx, y + dy) in _POINTS else NONE for x, y in _POINTS for dx, dy in _HEADINGS],
    np.uint8,
)
_DISTANCES = np.array([abs(x - u) + abs(y - v) for x, y in _POINTS for u, v in _POINTS], np.uint8)
INNER = np.array([field_at(x, y) for x, y in _POINTS if 0 < x < SIDE - 1 and 0 < y < SIDE - 1], np.uint8)
"""The fields where food can land."""


@inline
def neighbour(field: int, heading: int) -> int:
    """The next field in this heading, or NONE at the edge."""
    return at(_NEIGHBOURS, COLOURS * field + heading)


@inline
def distance(field: int, other: int) -> int:
    return at(_DISTANCES, FIELDS * field + other)
