"""Looking one ply ahead with the network. The training and the middle of the ladder play this way."""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import CHOICES, Seas, as_int64, blank
from wasserspiele.games.meeresart.kernel.play import apply
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.network import ACTIVATIONS, Network, evaluate
from wasserspiele.search.jit import inline

Scratch: TypeAlias = Any
SCRATCH = np.dtype(
    [
        ("activations", ACTIVATIONS),
        ("choices", CHOICES),
        ("spare", CHOICES),
        ("value", "f8"),
        ("encounters", "f8"),
        ("work", "f8"),
    ],
    align=True,
)
"""Working memory for trying actions out. Each thread needs its own.

`choices` holds the actions that are being tried. The network lists owed moves too, and does so in `spare`.
"""


def new_scratch(doubt: float) -> Scratch:
    scratch = blank(SCRATCH)
    scratch["activations"]["doubt"] = doubt
    return scratch


@inline
def one_ply_move(guide: Guide, seas: Seas, net: Network, scratch: Scratch, count: int) -> int:
    """The best of the first `count` choices in `seas[0]`. `seas[1]` is overwritten.

    `scratch` gets the cost and the encounters that are expected after it.
    """
    best = 0
    scratch.value = np.inf
    for index in range(count):
        action = as_int64(scratch.choices.actions[index])
        seas[1] = seas[0]
        apply(guide.chart, seas[1], action)
        value = evaluate(guide, seas[1], net, scratch.activations, scratch.spare)
        if value < scratch.value:
            best = action
            scratch.value = value
            scratch.encounters = scratch.activations.encounters
    return best
