"""Choosing by the network alone, with no look-ahead."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.layout import (
    CHOICES,
    DECLARE,
    ENCOUNTER,
    MOVE,
    ONWARD,
    OWED,
    SEA,
    Chart,
    Choices,
    Sea,
    field_of,
    wide,
)
from wasserspiele.games.meeresart.kernel.play import apply, list_actions, must_go_onward
from wasserspiele.games.meeresart.player.features import toll
from wasserspiele.games.meeresart.player.network import MIND, Net, evaluate
from wasserspiele.search.jit import inline, lean

Desk: TypeAlias = Any
DESK = np.dtype(
    [("mind", MIND), ("choices", CHOICES), ("spare", CHOICES), ("value", "f8"), ("tolls", "f8")], align=True
)
"""Room to think in. Each thread needs its own."""

Seas = NDArray[np.void]


def new_seas(*first: Sea, count: int) -> Seas:
    seas = np.zeros(count, SEA)
    for index, sea in enumerate(first):
        seas[index] = sea
    return seas


@lean
def list_sensible(chart: Chart, sea: Sea, choices: Choices) -> int:
    """The legal actions, less the onward steps that could circle for ever.

    A step is left out if it owes another, does not lead homeward, and some step does. That cuts every circle at its
    shallowest field, where a homeward step is always on offer.
    """
    count = list_actions(chart, sea, choices)
    debt = sea.debts - 1
    if sea.phase != OWED or sea.route[debt] != ONWARD:
        return count
    rescuer = sea.debtor[debt]
    depth, way_home = chart.depth[sea.at[rescuer]], False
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
    if sea.phase == ENCOUNTER:
        return toll(chart, sea)
    return 1.0 if sea.phase == DECLARE else 0.0


@lean
def greedy(chart: Chart, seas: Seas, net: Net, desk: Desk) -> int:
    """The best action in `seas[0]`, with its value and tolls in `desk`. `seas[1]` is overwritten."""
    best, lowest = 0, np.inf
    for index in range(list_sensible(chart, seas[0], desk.choices)):
        action = wide(desk.choices.actions[index])
        seas[1] = seas[0]
        apply(chart, seas[1], action)
        value = evaluate(chart, seas[1], net, desk.mind, desk.spare)
        if value < lowest:
            best, lowest, desk.tolls = action, value, desk.mind.tolls
    desk.value = cost(chart, seas[0]) + lowest
    return int(best)


@lean
def appraise(chart: Chart, seas: Seas, net: Net, desk: Desk) -> None:
    """Put into `desk` the value and tolls of `seas[0]`, in any phase after the opening. `seas[1]` is overwritten."""
    if seas[0].phase in (MOVE, OWED):
        greedy(chart, seas, net, desk)
    else:
        desk.value = evaluate(chart, seas[0], net, desk.mind, desk.spare)
        desk.tolls = desk.mind.tolls
