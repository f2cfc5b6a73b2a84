"""Looking one ply ahead with the network. The middle of the ladder plays this way."""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import CHOICES, Seas, as_int64
from wasserspiele.games.meeresart.kernel.play import apply
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.network import ACTIVATIONS, Network, evaluate
from wasserspiele.games.meeresart.player.recall import RECALL
from wasserspiele.search.jit import inline
from wasserspiele.search.matrices import aligned

Scratch: TypeAlias = Any
SCRATCH = np.dtype(
    [
        ("activations", ACTIVATIONS),
        ("choices", CHOICES),
        ("spare", CHOICES),
        ("recall", RECALL),
        ("temperatures", "f8", 2),  # See `tree.BROAD`.
        ("work", "f8"),
    ],
    align=True,
)
"""Working memory for trying actions out. Each thread needs its own.

`choices` holds the actions that are being tried. The network lists owed moves too, and does so in `spare`.
`recall` holds for one network, one doubt and one set of options.
"""


def new_scratch(doubt: float) -> Scratch:
    scratch = aligned(SCRATCH)
    scratch["activations"]["doubt"] = doubt
    return scratch


@inline
def one_ply_move(guide: Guide, seas: Seas, net: Network, scratch: Scratch, count: int) -> int:
    """The best of the first `count` choices in `seas[0]`. `seas[1]` is overwritten."""
    best, lowest = 0, np.inf
    for index in range(count):
        action = as_int64(scratch.choices.actions[index])
        seas[1] = seas[0]
        apply(guide.chart, seas[1], action)
        value = evaluate(guide, seas[1], net, scratch.activations, scratch.spare)
        if value < lowest:
            best, lowest = action, value
    return best
