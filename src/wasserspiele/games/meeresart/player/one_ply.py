"""Looking one ply ahead with the network. Training and `medium` play this way."""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import CHOICES, Chart, Choices, Sea, Seas, field_of
from wasserspiele.games.meeresart.kernel.play import apply, legal_actions, must_go_onward
from wasserspiele.games.meeresart.player.features import encounter_penalty
from wasserspiele.games.meeresart.player.network import ACTIVATIONS, Network, evaluate
from wasserspiele.search.jit import inline, jit

Scratch: TypeAlias = Any
SCRATCH = np.dtype(
    [("activations", ACTIVATIONS), ("choices", CHOICES), ("spare", CHOICES), ("value", "f8"), ("penalties", "f8")],
    align=True,
)
"""Working memory for trying actions out. Each thread needs its own.

`choices` holds the actions that are being tried. The network lists owed moves too, and does so in `spare`.
"""


@jit
def sensible_actions(chart: Chart, sea: Sea, choices: Choices) -> int:
    """The legal actions, less the onward steps that could circle for ever.

    If some step leads homeward, each other step that would owe a further one is left out. That cuts every circle
    at its shallowest field, where a homeward step is always on offer.
    """
    count = legal_actions(chart, sea, choices)
    debt = sea.debts - 1
    if sea.phase != layout.OWED or sea.route[debt] != layout.ONWARD:
        return count
    rescuer = sea.debtor[debt]
    depth = chart.depth[sea.at[rescuer]]
    way_home = False
    for index in range(count):
        way_home |= chart.depth[field_of(choices.actions[index])] < depth
    kept = 0
    for index in range(count):
        field = field_of(choices.actions[index])
        if not (way_home and chart.depth[field] >= depth and must_go_onward(sea, rescuer, field, sea.partner[debt])):
            choices.actions[kept] = choices.actions[index]
            kept += 1
    return kept


@inline
def cost(chart: Chart, sea: Sea) -> float:
    """What any action of this state adds to the value."""
    if sea.phase == layout.ENCOUNTER:
        return encounter_penalty(chart, sea)
    return 1.0 if sea.phase == layout.DECLARE else 0.0


@jit
def one_ply_move(chart: Chart, seas: Seas, net: Network, scratch: Scratch) -> int:
    """The best action in `seas[0]`, with its value and penalties in `scratch`. `seas[1]` is overwritten."""
    best, lowest = 0, np.inf
    for index in range(sensible_actions(chart, seas[0], scratch.choices)):
        action = layout.as_int64(scratch.choices.actions[index])
        seas[1] = seas[0]
        apply(chart, seas[1], action)
        value = evaluate(chart, seas[1], net, scratch.activations, scratch.spare)
        if value < lowest:
            best, lowest = action, value
            scratch.penalties = scratch.activations.penalties
    scratch.value = cost(chart, seas[0]) + lowest
    return int(best)


@jit
def judge(chart: Chart, seas: Seas, net: Network, scratch: Scratch) -> None:
    """Put the value and penalties of `seas[0]` into `scratch`. The opening must be over. `seas[1]` is overwritten."""
    if seas[0].phase in (layout.MOVE, layout.OWED):
        one_ply_move(chart, seas, net, scratch)
    else:
        scratch.value = evaluate(chart, seas[0], net, scratch.activations, scratch.spare)
        scratch.penalties = scratch.activations.penalties
