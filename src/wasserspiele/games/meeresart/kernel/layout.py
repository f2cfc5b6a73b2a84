"""The kernel's memory: three NumPy records of fixed size, each of which compiled code passes as one pointer.

A chart holds a board's routes and distances. A sea holds a state. Choices hold a list of actions.

A place is the boat or a field. Places are numbered in board order, so the boat is 0. Rescuers are numbered seat by
seat. An action is an integer. A roll is its total. A move packs the rescuer, the place that it enters its destination
from, and that destination. A debt is a move that a rescuer owes.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.search.jit import inline

PLACES = 251
SEATS = 5
FIGURES = 5
RESCUERS = SEATS * FIGURES
LONGEST_MOVE = 12
MOST_ACTIONS = 6 * PLACES

BOAT = 0
NOBODY = -1
NOWHERE = -1

# Phases. In the first three the dice act.
OPENING, ROLL, ENCOUNTER, DECLARE, MOVE, OWED, OVER = range(7)
# Kinds of route. The first two are looked up in the chart.
ORDINARY, HOMEWARD, BACK, ONWARD = range(4)
# The actions that are neither a roll nor a move.
ALONE, TOGETHER, PASS = -1, -2, -3
# The two ends of a span in the chart.
BEGIN, END = range(2)
# Where a move keeps its rescuer and its origin, in bits. Its destination has the lowest byte.
_RESCUER_SHIFT, _ORIGIN_SHIFT = 16, 8

Chart: TypeAlias = Any
CHART = np.dtype(
    [
        ("places", "i8"),
        ("familiar", "i8"),  # Whether this is the default board, which one network knows field by field.
        ("branching", "f8"),  # The mean number of destinations of a move of seven.
        ("depth", "i2", PLACES),  # The steps to the boat.
        ("degree", "i2", PLACES),  # The number of neighbours.
        ("links", "i2", (PLACES, PLACES)),  # The neighbours, in board order.
        ("distance", "i2", (PLACES, PLACES)),  # The fewest steps, without passing through the boat.
        ("nearby", "i2", (PLACES, PLACES)),  # All fields, in the order in which swimmers are set down.
        ("reach", "i2", (PLACES, PLACES)),  # Bit n: an ordinary move of n steps can go from here to there.
        ("span", "i4", (2, PLACES, LONGEST_MOVE + 1, 2)),  # By kind, start and steps: a range of `arrivals`.
        ("arrivals", "u2", PLACES * ((LONGEST_MOVE + 1) * PLACES + LONGEST_MOVE)),  # Moves without their rescuer.
    ],
    align=True,
)

Sea: TypeAlias = Any
Seas = NDArray[np.void]
SEA = np.dtype(
    [
        ("players", "i2"),
        ("figures", "i2"),
        ("launch", "i2"),
        ("one_die", "i2"),
        ("lifebuoy", "i2"),
        ("bad_total", "i2"),  # The total of two dice that meets an obstacle, or 0 without obstacles.
        ("phase", "i2"),
        ("turn", "i2"),  # During the opening: who rolls.
        ("together", "i2"),
        ("total", "i2"),
        ("contenders", "i2"),  # A bit for each seat that has yet to roll in this round of the opening.
        ("lowest", "i2"),
        ("tied", "i2"),  # A bit for each seat that has rolled `lowest`.
        ("afloat", "i2"),  # How many rescuers are not aboard.
        ("swimmers", "i2"),  # How many wait.
        ("debts", "i2"),  # The height of the stack of owed moves. An encounter's two lie on top before its roll.
        ("debtor", "i1", RESCUERS),
        ("route", "i1", RESCUERS),
        ("steps", "i1", RESCUERS),
        ("partner", "i1", RESCUERS),
        ("at", "i2", RESCUERS),
        ("origin", "i2", RESCUERS),
        ("escorts", "i2", RESCUERS),
        ("waiting", "i2", PLACES),  # The fields of the first `swimmers`, in no order.
        ("occupied", "i1", PLACES),  # By field: 1 if a swimmer waits there.
        ("standing", "i1", PLACES),  # By field: the rescuer there, unless it owes a move.
    ],
    align=True,
)

Choices: TypeAlias = Any
CHOICES = np.dtype(
    [
        ("actions", "i4", MOST_ACTIONS),
        # Room for following routes: the fields reached after this step and the next, and where they were entered from.
        ("front", "i2", (2, PLACES)),
        ("entered", "i2", (2, PLACES)),
        ("entries", "i2", (2, PLACES)),  # All 0 between calls.
        # Room for drawing a move. For each rescuer that may move: its number, its first move's index in the list of
        # all moves, and that move's index in `arrivals`.
        ("mover", "i4", FIGURES + 1),
        ("listed", "i4", FIGURES + 1),
        ("charted", "i4", FIGURES + 1),
    ],
    align=True,
)


def blank(dtype: np.dtype[np.void]) -> Any:
    return np.zeros(1, dtype)[0]


def new_sea(waiting: Sequence[int], **entries: int) -> Sea:
    """A state before a declaration with everyone aboard. `entries` sets its options, or any other entry."""
    sea = blank(SEA)
    sea["phase"] = DECLARE
    sea["standing"] = NOBODY
    sea["swimmers"] = len(waiting)
    sea["waiting"][: len(waiting)] = waiting
    sea["occupied"][list(waiting)] = 1
    for name, value in entries.items():
        sea[name] = value
    return sea


def new_seas(*first: Sea, count: int) -> Seas:
    """Room for so many states, of which these are the first."""
    seas = np.zeros(count, SEA)
    for index, sea in enumerate(first):
        seas[index] = sea
    return seas


@inline
def as_int64(number: int) -> int:
    """Numba would compile a function once more for an argument of a narrower type."""
    return int(np.int64(number))


@inline
def pack(rescuer: int, origin: int, field: int) -> int:
    return rescuer << _RESCUER_SHIFT | origin << _ORIGIN_SHIFT | field


@inline
def with_rescuer(move: int, rescuer: int) -> int:
    """The chart's moves have no rescuer yet."""
    return rescuer << _RESCUER_SHIFT | move


@inline
def rescuer_of(move: int) -> int:
    return move >> _RESCUER_SHIFT


@inline
def origin_of(move: int) -> int:
    return move >> _ORIGIN_SHIFT & 255


@inline
def field_of(move: int) -> int:
    return move & 255
