"""The gradient of the network's errors, worked out backward through its layers."""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.layout import Sea, Seas
from wasserspiele.games.meeresart.player import foresight, network
from wasserspiele.games.meeresart.player.foresight_gradient import look_back
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.layers import OUTPUTS, backward, before_rectifier, pair, store_pair
from wasserspiele.games.meeresart.player.learning import Samples
from wasserspiele.games.meeresart.player.network import (
    MESSAGE,
    OWN_A,
    OWN_B,
    SUMMARY_A,
    SUMMARY_B,
    Activations,
    Network,
    evaluate,
)
from wasserspiele.games.meeresart.player.one_ply import Scratch
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import add_to_row, broadcast, load, plus_row, store, where_above

LARGEST_ERROR = 3.0
"""In turns. Larger errors pull no harder, so that long games do not drown the rest."""
ENCOUNTERS_WEIGHT = 0.02
"""An error of one encounter pulls as hard as an error of so many turns."""


@jit
def add_gradient(
    guides: NDArray[np.void],
    seen: Seas,
    samples: Samples,
    batch: NDArray[np.int64],
    net: Network,
    gradient: Network,
    scratch: Scratch,
    slopes: Activations,
) -> float:
    """Add the gradient of the errors on a batch of samples to `gradient`. Returns the sum of their squares.

    `slopes` is working memory. Each of its rows gets the slope of an error along that row of the activations.
    """
    activations = scratch.activations
    squares = 0.0
    for index in batch:
        sample = samples[index]
        guide, sea = guides[sample.guide], seen[index]
        error = evaluate(guide, sea, net, activations, scratch.spare) - sample.value
        squares += _bounded(error) ** 2
        encounter_error = ENCOUNTERS_WEIGHT * (activations.encounters - sample.encounters)
        _back_through_last_layer(net, gradient, activations, slopes, _bounded(error), _bounded(encounter_error))
        _back_through_foresight(guide, sea, net, gradient, activations, slopes)
        _back_through_gates(net, gradient, activations, slopes)
        _back_to_features(gradient, activations, slopes)
    return squares


@inline
def _bounded(error: float) -> float:
    return max(-LARGEST_ERROR, min(error, LARGEST_ERROR))


@inline
def _back_through_last_layer(
    net: Network, gradient: Network, activations: Activations, slopes: Activations, error: float, encounter_error: float
) -> None:
    for part in range(OUTPUTS):
        cost, encounters = OUTPUTS * network.COST + part, OUTPUTS * network.ENCOUNTERS + part
        store(slopes.last, part, plus_row(broadcast(error) * load(net.out, cost), net.out, encounters, encounter_error))
        add_to_row(gradient.out, cost, load(activations.last, part), error)
        add_to_row(gradient.out, encounters, load(activations.last, part), encounter_error)
    a, b = before_rectifier(activations.last, slopes.last, 0)
    add_to_row(gradient.bias, 0, a, 1.0)
    add_to_row(gradient.bias, 1, b, 1.0)
    for part in range(network.POOLED):
        store(slopes.pooled, part, broadcast(0))
    backward(a, b, net.mix, gradient.mix, 0, activations.pooled, slopes.pooled, 0, network.POOLED)


@inline
def _back_through_foresight(
    guide: Guide, sea: Sea, net: Network, gradient: Network, activations: Activations, slopes: Activations
) -> None:
    """Leaves the slopes of each rescuer's own parts in the first hop of the foresight, on any board."""
    features, memory, ahead = activations.features, activations.foresight, slopes.foresight
    last_hop = foresight.HOPS if guide.chart.familiar else 0
    a, b = pair(slopes.pooled, OWN_A)
    for index in range(features.rescuers):
        store_pair(ahead.states, foresight.state_row(last_hop, index), a, b)
    if guide.chart.familiar:
        a, b = pair(slopes.pooled, SUMMARY_A)
        store_pair(ahead.team_after, 0, a, b)
        look_back(guide, sea, features, net.foresight, gradient.foresight, memory, ahead)
        a, b = before_rectifier(memory.team, ahead.team, 0)
        store_pair(slopes.pooled, SUMMARY_A, a, b)


@inline
def _back_through_gates(net: Network, gradient: Network, activations: Activations, slopes: Activations) -> None:
    zeros = broadcast(0)
    for index in range(activations.features.rescuers):
        own = network.RESCUER_PARTS * index
        a, b = pair(slopes.foresight.states, foresight.state_row(0, index))
        a = where_above(load(activations.rescuers, own + OWN_A), zeros, a)
        b = where_above(load(activations.rescuers, own + OWN_B), zeros, b)
        store_pair(slopes.rescuers, own + OWN_A, a, b)
        for side in range(2):
            gate, heard = network.GATES * activations.features.role[index] + 2 * side, 2 * index + side
            messages = load(activations.heard, heard)
            add_to_row(gradient.gates, gate + OWN_A, a * messages, 1.0)
            add_to_row(gradient.gates, gate + OWN_B, b * messages, 1.0)
            store(slopes.heard, heard, a * load(net.gates, gate + OWN_A) + b * load(net.gates, gate + OWN_B))


@inline
def _back_to_features(gradient: Network, activations: Activations, slopes: Activations) -> None:
    features, heard = activations.features, slopes.heard
    zeros = team_a = team_b = team_message = broadcast(0)
    for index in range(features.rescuers):
        own = network.RESCUER_PARTS * index
        a, b = pair(slopes.rescuers, own + OWN_A)
        message = load(slopes.pooled, MESSAGE)
        for other in range(features.rescuers):
            message = plus_row(message, heard, 2 * other + network.AHEAD, features.meeting[other, index])
            message = plus_row(message, heard, 2 * other + network.BEHIND, features.meeting[index, other])
        message = where_above(load(activations.rescuers, own + MESSAGE), zeros, message)
        team_a += a
        team_b += b
        team_message += message
        for entry in range(features.ends[index], features.ends[index + 1]):
            row, amount = network.RESCUER_PARTS * features.rows[np.uint64(entry)], features.amounts[np.uint64(entry)]
            add_to_row(gradient.rescuer, row + OWN_A, a, amount)
            add_to_row(gradient.rescuer, row + OWN_B, b, amount)
            add_to_row(gradient.rescuer, row + MESSAGE, message, amount)

    for entry in range(features.ends[features.rescuers], features.ends[features.rescuers + 1]):
        row, amount = network.TEAM_PARTS * features.rows[np.uint64(entry)], features.amounts[np.uint64(entry)]
        add_to_row(gradient.team, row + OWN_A, team_a, amount)
        add_to_row(gradient.team, row + OWN_B, team_b, amount)
        add_to_row(gradient.team, row + MESSAGE, team_message, amount)
        add_to_row(gradient.team, row + SUMMARY_A, load(slopes.pooled, SUMMARY_A), amount)
        add_to_row(gradient.team, row + SUMMARY_B, load(slopes.pooled, SUMMARY_B), amount)
