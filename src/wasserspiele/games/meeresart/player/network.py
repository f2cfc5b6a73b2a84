"""The evaluation: the expected cost of the rest of the game, and the expected number of encounters in it.

The team's features give a context and a summary. Each rescuer's features are added to the context. A part of the result
is the rescuer's message, which goes to the rescuers that it may meet and to those that may meet it. So the network can
tell what an encounter would be good for. The rectified sum over all rescuers goes through one more layer, together with
the summary. One set of weights thus serves any size of team.

On the familiar board, the layers of `foresight` come before that sum.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import OVER, RESCUERS, ROLL, Choices, Sea
from wasserspiele.games.meeresart.player import foresight
from wasserspiele.games.meeresart.player.features import FEATURES, RESCUER_ROWS, ROLES, TEAM_ROWS, Features, describe
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.layers import OUTPUTS, WEIGHTS_PER_ROW, forward, pair, store_rectified
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import WIDTH, Lanes, Matrix, broadcast, larger, load, matrix, plus_row, store, total

LAYOUT_VERSION = 3
"""Stored with the weights. It goes up with any change to what a row means, here or in the features."""

# A feature's weights are several rows of the matrix. A rescuer's feature has the first three, and the team's all five.
OWN_A, OWN_B, MESSAGE, SUMMARY_A, SUMMARY_B = range(5)
RESCUER_PARTS = 3
TEAM_PARTS = 5
POOLED = TEAM_PARTS + 1
"""The rows that the last layer reads, which must be an even number."""
# A rescuer hears two sums of messages: from those that it may meet, and from those that may meet it.
AHEAD, BEHIND = range(2)
# Each role has four gates, which say how much of each sum goes into each of its two own parts.
AHEAD_A, AHEAD_B, BEHIND_A, BEHIND_B = range(4)
GATES = 4
# The outputs, and what an output of 1 stands for.
COST, ENCOUNTERS = range(2)
TURNS_PER_UNIT = 4.0
ENCOUNTERS_PER_UNIT = 10.0

Network: TypeAlias = Any
NETWORK = np.dtype(
    [
        ("team", "f4", (TEAM_PARTS * TEAM_ROWS, WIDTH)),
        ("rescuer", "f4", (RESCUER_PARTS * RESCUER_ROWS, WIDTH)),
        ("gates", "f4", (GATES * ROLES, WIDTH)),
        ("mix", "f4", (POOLED * WEIGHTS_PER_ROW, WIDTH)),
        ("bias", "f4", (OUTPUTS, WIDTH)),
        ("out", "f4", (2 * OUTPUTS, WIDTH)),
        ("paces", "f4", (2, WIDTH)),
        ("foresight", foresight.WEIGHTS),
    ]
)
ROWS = NETWORK.itemsize // matrix(1).nbytes

Activations: TypeAlias = Any
ACTIVATIONS = np.dtype(
    [
        ("rescuers", "f4", (RESCUER_PARTS * RESCUERS, WIDTH)),
        ("heard", "f4", (2 * RESCUERS, WIDTH)),
        ("pooled", "f4", (POOLED, WIDTH)),  # The sum over the rescuers, the summary, and a row of zeros.
        ("last", "f4", (OUTPUTS, WIDTH)),
        ("foresight", foresight.MEMORY),
        ("encounters", "f8"),
        ("doubt", "f8"),  # The caller sets this: the share of a value that comes from the rough estimate alone.
        ("features", FEATURES),
    ],
    align=True,
)
"""What an evaluation leaves behind."""


def as_network(weights: Matrix) -> Network:
    """A view of the weights by layer."""
    return weights.reshape(-1).view(NETWORK)[0]


@jit
def evaluate(guide: Guide, sea: Sea, net: Network, activations: Activations, choices: Choices) -> float:
    """The cost of a finished game, or of a state that `describe` takes. Its encounters are left in `activations`."""
    features = activations.features
    if sea.phase == OVER:
        activations.encounters = features.estimate = 0.0
        return 0.0
    pooled = activations.pooled
    zeros = broadcast(0)
    describe(guide, sea, features, choices)

    a = b = message = c = d = zeros
    for entry in range(features.ends[features.rescuers], features.ends[features.rescuers + 1]):
        row, amount = TEAM_PARTS * features.rows[np.uint64(entry)], features.amounts[np.uint64(entry)]
        a = plus_row(a, net.team, row + OWN_A, amount)
        b = plus_row(b, net.team, row + OWN_B, amount)
        message = plus_row(message, net.team, row + MESSAGE, amount)
        c = plus_row(c, net.team, row + SUMMARY_A, amount)
        d = plus_row(d, net.team, row + SUMMARY_B, amount)
    store_rectified(pooled, SUMMARY_A, c, d)
    _look_at_each_rescuer(net, activations, a, b, message)
    _pass_messages(net, activations)
    if guide.chart.familiar:
        _look_ahead(guide, sea, net, activations, choices)

    a, b = pair(net.bias, 0)
    a, b = forward(a, b, net.mix, 0, pooled, 0, POOLED)
    store_rectified(activations.last, 0, a, b)
    activations.encounters = guide.encounter_pace * features.estimate
    activations.encounters += ENCOUNTERS_PER_UNIT * _output(net, activations, ENCOUNTERS)
    learnt = guide.pace * features.estimate + TURNS_PER_UNIT * _output(net, activations, COST)
    rough = max(1.0, guide.pace) * (features.estimate - _moves_in_hand(sea, features))
    return float(learnt + activations.doubt * (rough - learnt))


@inline
def _output(net: Network, activations: Activations, output: int) -> float:
    a, b = pair(net.out, OUTPUTS * output)
    return float(total(a * load(activations.last, 0) + b * load(activations.last, 1)))


@inline
def _moves_in_hand(sea: Sea, features: Features) -> float:
    """About the turns of work that are paid for, but not done yet. An encounter counts less than one sure move."""
    if sea.phase != ROLL:
        return float(0.4 * sea.debts)
    if sea.together:
        return 1.0
    return 0.9 if features.lone[0] else 0.4 * (sea.swimmers > 0)


@inline
def _look_at_each_rescuer(net: Network, activations: Activations, team_a: Lanes, team_b: Lanes, team: Lanes) -> None:
    """The three lanes are the context for the two own parts and for the message."""
    features = activations.features
    pool = broadcast(0)
    for index in range(features.rescuers):
        a, b, message = team_a, team_b, team
        for entry in range(features.ends[index], features.ends[index + 1]):
            row, amount = RESCUER_PARTS * features.rows[np.uint64(entry)], features.amounts[np.uint64(entry)]
            a = plus_row(a, net.rescuer, row + OWN_A, amount)
            b = plus_row(b, net.rescuer, row + OWN_B, amount)
            message = plus_row(message, net.rescuer, row + MESSAGE, amount)
        message = larger(message, broadcast(0))
        store(activations.rescuers, RESCUER_PARTS * index + OWN_A, a)
        store(activations.rescuers, RESCUER_PARTS * index + OWN_B, b)
        store(activations.rescuers, RESCUER_PARTS * index + MESSAGE, message)
        pool += message
    store(activations.pooled, MESSAGE, pool)


@inline
def _pass_messages(net: Network, activations: Activations) -> None:
    features = activations.features
    rescuers = activations.rescuers
    zeros = pool_a = pool_b = broadcast(0)
    for index in range(features.rescuers):
        ahead = behind = zeros
        for other in range(features.rescuers):
            one, two = np.uint64(index), np.uint64(other)
            ahead = plus_row(ahead, rescuers, RESCUER_PARTS * other + MESSAGE, features.meeting[one, two])
            behind = plus_row(behind, rescuers, RESCUER_PARTS * other + MESSAGE, features.meeting[two, one])
        store(activations.heard, 2 * index + AHEAD, ahead)
        store(activations.heard, 2 * index + BEHIND, behind)
        own = RESCUER_PARTS * index
        gates = GATES * features.role[index]
        a = ahead * load(net.gates, gates + AHEAD_A) + behind * load(net.gates, gates + BEHIND_A)
        b = ahead * load(net.gates, gates + AHEAD_B) + behind * load(net.gates, gates + BEHIND_B)
        a = larger(a + load(rescuers, own + OWN_A), zeros)
        b = larger(b + load(rescuers, own + OWN_B), zeros)
        store(rescuers, own + OWN_A, a)
        store(rescuers, own + OWN_B, b)
        pool_a += a
        pool_b += b
    store(activations.pooled, OWN_A, pool_a)
    store(activations.pooled, OWN_B, pool_b)


@inline
def _look_ahead(guide: Guide, sea: Sea, net: Network, activations: Activations, choices: Choices) -> None:
    """Replace the sum of the rescuers' own parts, and the summary, by what they are after the layers of `foresight`."""
    features, memory = activations.features, activations.foresight
    for part in range(foresight.UNITS):
        store(memory.team, part, load(activations.pooled, SUMMARY_A + part))
        for index in range(features.rescuers):
            own = load(activations.rescuers, RESCUER_PARTS * index + OWN_A + part)
            store(memory.states, foresight.state_row(0, index) + part, own)
    foresight.look_ahead(guide, sea, features, net.foresight, memory, choices)
    for part in range(foresight.UNITS):
        store(activations.pooled, SUMMARY_A + part, load(memory.team_after, part))
        pool = broadcast(0)
        for index in range(features.rescuers):
            pool += load(memory.states, foresight.state_row(foresight.HOPS, index) + part)
        store(activations.pooled, OWN_A + part, pool)
