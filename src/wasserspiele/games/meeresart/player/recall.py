"""The network's values of the states that a search has met lately.

Different rolls reach the same field, and two rescuers of one seat can change places. So a search meets many states
again. A state is known by a hash of all that the network sees in it.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import NOBODY, Sea
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import scramble

ENTRIES = 1 << 13
"""A new value replaces the one whose hash ends in the same bits."""

Recall: TypeAlias = Any
RECALL = np.dtype([("keys", "u8", ENTRIES), ("values", "f4", ENTRIES), ("encounters", "f4", ENTRIES)])

_TURN, _SWIMMER, _RESCUER, _DEBT = (kind << 60 for kind in range(1, 5))


@inline
def _scattered(number: int) -> np.uint64:
    return scramble(np.uint64(number))


@inline
def _likeness(sea: Sea, rescuer: int) -> int:
    """What tells a rescuer from others, in 24 bits. Its number within its seat does not."""
    return int(rescuer // sea.figures << 16 | sea.escorts[rescuer] << 8 | sea.at[rescuer])


@jit
def key_of(sea: Sea) -> np.uint64:
    """The hash is a sum, so the order of the rescuers and swimmers does not count. The options are not part of it."""
    key = _scattered(_TURN | sea.turn << 8 | sea.phase << 1 | (sea.together if sea.phase == layout.ROLL else 0))
    for swimmer in range(sea.swimmers):
        key += _scattered(_SWIMMER | sea.waiting[swimmer])
    for rescuer in range(sea.players * sea.figures):
        key += _scattered(_RESCUER | _likeness(sea, rescuer))
    for debt in range(sea.debts):
        rescuer, partner = sea.debtor[debt], sea.partner[debt]
        origin = sea.origin[rescuer] if sea.route[debt] >= layout.BACK else 0
        move = origin << 8 | sea.route[debt] << 4 | sea.steps[debt]
        avoided = 0 if partner == NOBODY else 1 + sea.at[partner]
        key += _scattered(_DEBT | debt << 52 | avoided << 40 | move << 24 | _likeness(sea, rescuer))
    return key
