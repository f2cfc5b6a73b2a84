"""How the kernel stores a state: a pond of 128 numbers of 16 bits.

    OCCUPANT + field     the animal on the field; during a tussle, the stronger one
    FIELD + animal       where the animal is
    FOOD + colour        where the food is
    DISC + animal        the value that the animal's owner has in its colour, which is its strength
    MARKER + seat, GOAL + seat
    TURN, WINNER
    WEAKER               the animal that awaits its drive
    PLAYERS, MARKER_SLIPS, DRIVEN_EATS    the options

A field is x + 8 * y. An animal is 4 * seat + colour. Colours are red, green, blue, yellow, so `colour ^ 1` is the
opposite one. `NONE` stands for no field, animal or seat.

An action is a number whose meaning follows from the state: the field for the food or the drive, or else
4 * colour + heading for a step, or `PASS`. A heading is the colour that the step raises.
"""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.search.jit import inline

Pond = NDArray[np.uint16]
Numbers = NDArray[np.int64]

OCCUPANT, FIELD, FOOD, DISC, MARKER, GOAL = 0, 64, 80, 84, 100, 104
TURN, WINNER, WEAKER, PLAYERS, MARKER_SLIPS, DRIVEN_EATS = range(108, 114)
SIZE = 128

NONE = 255
PASS = 16
MOST_ACTIONS = 36
DISC_SUM = 28

_HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))
NEIGHBOUR = np.array(
    [
        x + dx + 8 * (y + dy) if 0 <= x + dx < 8 and 0 <= y + dy < 8 else NONE
        for y in range(8)
        for x in range(8)
        for dx, dy in _HEADINGS
    ],
    np.uint8,
)
"""At 4 * field + heading."""
INNER = np.array([x + 8 * y for y in range(1, 7) for x in range(1, 7)], np.uint8)
"""The fields where food can land."""
DISTANCE = np.array([abs(a % 8 - b % 8) + abs(a // 8 - b // 8) for a in range(64) for b in range(64)], np.uint8)
"""At 64 * field + field."""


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
