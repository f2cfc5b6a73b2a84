"""TD(λ): games of the network with itself, and gradient steps toward what they showed."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.layout import DECLARE, ENCOUNTER, OVER, Seas, as_int64
from wasserspiele.games.meeresart.kernel.play import apply, dice_act, throw
from wasserspiele.games.meeresart.player import network
from wasserspiele.games.meeresart.player.candidates import sensible_actions, without_absurd_moves
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.network import MESSAGE, OWN_A, OWN_B, SUMMARY_A, SUMMARY_B, Network, evaluate
from wasserspiele.games.meeresart.player.objective import ENCOUNTER_COST, cost
from wasserspiele.games.meeresart.player.one_ply import Scratch, one_ply_move
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import WIDTH, add_to_row, broadcast, load, plus_row, store, total, where_above
from wasserspiele.search.rng import Rng, below, uniform

Weights = NDArray[np.float32]
Samples: TypeAlias = Any
SAMPLE = np.dtype(
    [
        ("guide", "i8"),
        # The cost and the encounters since the sample before, and what a random action seems to have lost:
        ("paid", "f8"),
        ("met", "f8"),
        ("regret", "f8"),
        # The network's two outputs. After the games they are replaced by their targets:
        ("value", "f8"),
        ("encounters", "f8"),
    ]
)

RANDOM_DECLARATION_SHARE, RANDOM_MOVE_SHARE = 0.06, 0.015
LARGEST_ERROR = 6.0
"""In turns. Larger errors pull no harder, so that long games do not drown the rest."""
ENCOUNTERS_WEIGHT = 0.02
"""An error of one encounter pulls as hard as an error of so many turns."""


@jit
def play_on(
    guide: Guide, seas: Seas, net: Network, scratch: Scratch, seen: Seas, samples: Samples, work: int, rng: Rng
) -> int:
    """Play on in `seas[0]` until the game is over, `seen` is full or `work` states are judged. Returns the decisions.

    `seen` gets the state after each decision, and `samples` what happened and what the network made of it.
    """
    sea = seas[0]
    count = met = 0
    while sea.phase != OVER and count < len(seen) and work > 0:
        if dice_act(sea):
            met += sea.phase == ENCOUNTER
            apply(guide.chart, sea, throw(sea, rng))
            continue
        actions = sensible_actions(guide.chart, sea, scratch.choices)
        if not guide.chart.familiar:
            actions = without_absurd_moves(guide.chart, sea, scratch.choices, actions)
        work -= actions
        action = one_ply_move(guide, seas, net, scratch, actions)
        least = scratch.value
        if uniform(rng) < (RANDOM_DECLARATION_SHARE if sea.phase == DECLARE else RANDOM_MOVE_SHARE):
            scratch.choices.actions[0] = scratch.choices.actions[below(rng, actions)]
            action = one_ply_move(guide, seas, net, scratch, as_int64(1))
        sample = samples[count]
        sample.paid = cost(sea) + met * ENCOUNTER_COST
        sample.met = met
        sample.regret = scratch.value - least
        sample.value = scratch.value
        sample.encounters = scratch.encounters
        apply(guide.chart, sea, action)
        seen[count] = sea
        count += 1
        met = 0
    return count


@jit
def set_targets(samples: Samples, trace_decay: float) -> None:
    """Replace the outputs by their λ-returns. Regret is taken off, so that the targets are those of the best play.

    The last sample keeps its outputs, which stand in for the rest of the game.
    """
    value, encounters = samples[-1].value, samples[-1].encounters
    for index in range(len(samples) - 1, -1, -1):
        sample = samples[index]
        mixed_value = sample.value + trace_decay * (value - sample.value)
        mixed_encounters = sample.encounters + trace_decay * (encounters - sample.encounters)
        sample.value, sample.encounters = value, encounters
        value = sample.paid - sample.regret + mixed_value
        encounters = sample.met + mixed_encounters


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


@jit
def descend(weights: Weights, gradient: Weights, mean_square: Weights, rate: float, memory: float) -> None:
    """One step of RMSprop, which clears `gradient`. A floor keeps `mean_square` from slow, subnormal numbers."""
    step = np.float32(rate)
    old, new = np.float32(memory), np.float32(1 - memory)
    for index in range(len(weights)):
        mean_square[index] = old * mean_square[index] + new * (gradient[index] * gradient[index] + np.float32(1e-3))
        weights[index] -= step * gradient[index] / np.sqrt(mean_square[index])
        gradient[index] = 0
