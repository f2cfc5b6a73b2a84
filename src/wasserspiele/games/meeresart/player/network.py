"""The evaluation: the expected number of further turns, plus the penalties for the encounters to come.

The team's features give a context and a summary. Each rescuer's features are added to the context and rectified. Their
sum over all rescuers goes through one more layer, together with the summary. So one set of weights serves any size of
team. A second output gives the penalties alone, so that they can be taken off the values that people are shown.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import OVER, RESCUERS, Chart, Choices, Sea
from wasserspiele.games.meeresart.player.features import FEATURES, RESCUER_ROWS, TEAM_ROWS, describe, encounter_penalty
from wasserspiele.search.jit import jit
from wasserspiele.search.lanes import WIDTH, Matrix, broadcast, larger, load, matrix, plus_row, store, total

LAYOUT_VERSION = 1
"""Stored with the weights. It goes up with any change to what a row means, here or in the features."""

# A feature's weights are several rows of the matrix. A rescuer's feature has the first two, and the team's all four.
CONTEXT_A, CONTEXT_B, SUMMARY_A, SUMMARY_B = range(4)
RESCUER_PARTS = 2
TEAM_PARTS = 4
# The outputs, and what an output of 1 stands for.
TURNS, ENCOUNTERS = range(2)
TURNS_PER_UNIT = 4.0
ENCOUNTERS_PER_UNIT = 10.0

Network: TypeAlias = Any
NETWORK = np.dtype(
    [
        ("team", "f4", (TEAM_PARTS * TEAM_ROWS, WIDTH)),
        ("rescuer", "f4", (RESCUER_PARTS * RESCUER_ROWS, WIDTH)),
        ("mix", "f4", (TEAM_PARTS * WIDTH, WIDTH)),
        ("bias", "f4", (1, WIDTH)),
        ("out", "f4", (2, WIDTH)),
    ]
)
ROWS = NETWORK.itemsize // matrix(1).nbytes

Activations: TypeAlias = Any
ACTIVATIONS = np.dtype(
    [
        ("rescuers", "f4", (RESCUER_PARTS * RESCUERS, WIDTH)),
        ("pooled", "f4", (TEAM_PARTS, WIDTH)),  # The sum over the rescuers, and then the summary.
        ("last", "f4", (1, WIDTH)),
        ("penalties", "f8"),
        ("features", FEATURES),
    ],
    align=True,
)
"""What an evaluation leaves behind."""


def as_network(weights: Matrix) -> Network:
    """A view of the weights by layer."""
    return weights.reshape(-1).view(NETWORK)[0]


@jit
def evaluate(chart: Chart, sea: Sea, net: Network, activations: Activations, choices: Choices) -> float:
    """The value of a finished game, or of a state that `describe` takes."""
    if sea.phase == OVER:
        activations.penalties = 0.0
        return 0.0
    features = activations.features
    pooled = activations.pooled
    zeros = broadcast(0)
    describe(chart, sea, features, choices)

    a = b = c = d = zeros
    for entry in range(features.ends[features.rescuers], features.ends[features.rescuers + 1]):
        row, amount = TEAM_PARTS * features.rows[np.uint64(entry)], features.amounts[np.uint64(entry)]
        a = plus_row(a, net.team, row + CONTEXT_A, amount)
        b = plus_row(b, net.team, row + CONTEXT_B, amount)
        c = plus_row(c, net.team, row + SUMMARY_A, amount)
        d = plus_row(d, net.team, row + SUMMARY_B, amount)
    store(pooled, SUMMARY_A, larger(c, zeros))
    store(pooled, SUMMARY_B, larger(d, zeros))

    pool_a = pool_b = zeros
    for index in range(features.rescuers):
        own_a, own_b = a, b
        for entry in range(features.ends[index], features.ends[index + 1]):
            row, amount = RESCUER_PARTS * features.rows[np.uint64(entry)], features.amounts[np.uint64(entry)]
            own_a = plus_row(own_a, net.rescuer, row + CONTEXT_A, amount)
            own_b = plus_row(own_b, net.rescuer, row + CONTEXT_B, amount)
        own_a, own_b = larger(own_a, zeros), larger(own_b, zeros)
        store(activations.rescuers, RESCUER_PARTS * index + CONTEXT_A, own_a)
        store(activations.rescuers, RESCUER_PARTS * index + CONTEXT_B, own_b)
        pool_a += own_a
        pool_b += own_b
    store(pooled, CONTEXT_A, pool_a)
    store(pooled, CONTEXT_B, pool_b)

    # Four sums run side by side, so that no addition waits for the one before.
    a = load(net.bias, 0)
    b = c = d = zeros
    for unit in range(WIDTH):
        a = plus_row(a, net.mix, CONTEXT_A * WIDTH + unit, pooled[CONTEXT_A, unit])
        b = plus_row(b, net.mix, CONTEXT_B * WIDTH + unit, pooled[CONTEXT_B, unit])
        c = plus_row(c, net.mix, SUMMARY_A * WIDTH + unit, pooled[SUMMARY_A, unit])
        d = plus_row(d, net.mix, SUMMARY_B * WIDTH + unit, pooled[SUMMARY_B, unit])
    last = larger(a + b + (c + d), zeros)
    store(activations.last, 0, last)
    penalty = encounter_penalty(chart, sea)
    activations.penalties = penalty * ENCOUNTERS_PER_UNIT * total(last * load(net.out, ENCOUNTERS))
    return float(features.estimate + TURNS_PER_UNIT * total(last * load(net.out, TURNS)))
