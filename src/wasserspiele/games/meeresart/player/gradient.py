"""The gradient of the network's errors, worked out backward through its layers."""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.layout import Seas
from wasserspiele.games.meeresart.player import network
from wasserspiele.games.meeresart.player.learning import Samples
from wasserspiele.games.meeresart.player.network import MESSAGE, OWN_A, OWN_B, SUMMARY_A, SUMMARY_B, Network, evaluate
from wasserspiele.games.meeresart.player.one_ply import Scratch
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import WIDTH, add_to_row, broadcast, load, plus_row, store, total, where_above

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
) -> None:
    """Add the gradient of the errors on a batch of samples to `gradient`."""
    activations = scratch.activations
    for index in batch:
        sample = samples[index]
        error = evaluate(guides[sample.guide], seen[index], net, activations, scratch.spare) - sample.value
        encounter_error = ENCOUNTERS_WEIGHT * (activations.encounters - sample.encounters)
        _back_through_last_layer(net, gradient, activations, _bounded(error), _bounded(encounter_error))
        _back_through_gates(net, gradient, activations)
        _back_to_features(gradient, activations)


@inline
def _bounded(error: float) -> np.float32:
    return np.float32(max(-LARGEST_ERROR, min(error, LARGEST_ERROR)))


@inline
def _back_through_last_layer(
    net: Network, gradient: Network, activations: network.Activations, error: np.float32, encounter_error: np.float32
) -> None:
    """`activations.pooled` is replaced by its gradient. For the summary that is the one before the rectifier."""
    pooled = activations.pooled
    zeros = broadcast(0)
    last = plus_row(broadcast(error) * load(net.out, network.COST), net.out, network.ENCOUNTERS, encounter_error)
    last = where_above(load(activations.last, 0), zeros, last)
    add_to_row(gradient.out, network.COST, load(activations.last, 0), error)
    add_to_row(gradient.out, network.ENCOUNTERS, load(activations.last, 0), encounter_error)
    add_to_row(gradient.bias, 0, last, 1.0)
    for part in range(network.TEAM_PARTS):
        before = load(pooled, part)
        for unit in range(WIDTH):
            add_to_row(gradient.mix, part * WIDTH + unit, last, pooled[part, unit])
            pooled[part, unit] = total(load(net.mix, part * WIDTH + unit) * last)
        store(pooled, part, where_above(before, zeros, load(pooled, part)))


@inline
def _back_through_gates(net: Network, gradient: Network, activations: network.Activations) -> None:
    """Each rescuer's two own parts, and the sums that it heard, are replaced by their gradients."""
    rescuers, heard = activations.rescuers, activations.heard
    zeros = broadcast(0)
    for index in range(activations.features.rescuers):
        own = network.RESCUER_PARTS * index
        a = where_above(load(rescuers, own + OWN_A), zeros, load(activations.pooled, OWN_A))
        b = where_above(load(rescuers, own + OWN_B), zeros, load(activations.pooled, OWN_B))
        store(rescuers, own + OWN_A, a)
        store(rescuers, own + OWN_B, b)
        for side in range(2):
            gate = network.GATES * activations.features.role[index] + 2 * side
            messages = load(heard, 2 * index + side)
            add_to_row(gradient.gates, gate + OWN_A, a * messages, 1.0)
            add_to_row(gradient.gates, gate + OWN_B, b * messages, 1.0)
            store(heard, 2 * index + side, a * load(net.gates, gate + OWN_A) + b * load(net.gates, gate + OWN_B))


@inline
def _back_to_features(gradient: Network, activations: network.Activations) -> None:
    features = activations.features
    rescuers, heard = activations.rescuers, activations.heard
    zeros = team_a = team_b = team_message = broadcast(0)
    for index in range(features.rescuers):
        own = network.RESCUER_PARTS * index
        a, b = load(rescuers, own + OWN_A), load(rescuers, own + OWN_B)
        message = load(activations.pooled, MESSAGE)
        for other in range(features.rescuers):
            message = plus_row(message, heard, 2 * other + network.AHEAD, features.meeting[other, index])
            message = plus_row(message, heard, 2 * other + network.BEHIND, features.meeting[index, other])
        message = where_above(load(rescuers, own + MESSAGE), zeros, message)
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
        add_to_row(gradient.team, row + SUMMARY_A, load(activations.pooled, SUMMARY_A), amount)
        add_to_row(gradient.team, row + SUMMARY_B, load(activations.pooled, SUMMARY_B), amount)
