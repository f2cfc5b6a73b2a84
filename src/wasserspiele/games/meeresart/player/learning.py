"""TD(λ): games of the network with itself, and gradient steps toward what they showed."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.layout import DECLARE, OVER, Chart, Seas, as_int64
from wasserspiele.games.meeresart.kernel.play import apply, dice_act, throw
from wasserspiele.games.meeresart.player import network
from wasserspiele.games.meeresart.player.network import CONTEXT_A, CONTEXT_B, SUMMARY_A, SUMMARY_B, Network, evaluate
from wasserspiele.games.meeresart.player.one_ply import Scratch, cost, one_ply_move, sensible_actions
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import WIDTH, add_to_row, broadcast, load, plus_row, total, where_above
from wasserspiele.search.rng import Rng, below, uniform

Weights = NDArray[np.float32]
Samples: TypeAlias = Any
SAMPLE = np.dtype(
    [
        ("chart", "i8"),
        # The turns and penalties since the sample before, and what a random action seems to have lost against the best:
        ("turns", "f8"),
        ("penalty", "f8"),
        ("regret", "f8"),
        # The network's two outputs. After the game they are replaced by their targets:
        ("value", "f8"),
        ("penalties", "f8"),
    ]
)

RANDOM_DECLARATION_SHARE, RANDOM_MOVE_SHARE = 0.06, 0.015
LARGEST_ERROR = 6.0
"""In turns. Larger errors pull no harder, so that long games do not drown the rest."""
PENALTY_WEIGHT = 0.3


@jit
def play_game(
    chart: Chart, seas: Seas, net: Network, scratch: Scratch, seen: Seas, samples: Samples, trace_decay: float, rng: Rng
) -> int:
    """Play from `seas[0]` until the game is over or `seen` is full, and return the number of samples.

    `seen` gets the state after each decision, and `samples` what the network should learn about it.
    """
    sea = seas[0]
    count = 0
    paid = 0.0
    while sea.phase != OVER and count < len(seen):
        if dice_act(sea):
            paid += cost(chart, sea)
            apply(chart, sea, throw(sea, rng))
            continue
        action = one_ply_move(chart, seas, net, scratch)
        sample = samples[count]
        sample.turns = cost(chart, sea)
        sample.penalty = paid
        sample.value = scratch.value - sample.turns
        sample.penalties = scratch.penalties
        paid = 0.0
        explores = uniform(rng) < (RANDOM_DECLARATION_SHARE if sea.phase == DECLARE else RANDOM_MOVE_SHARE)
        if explores:
            action = as_int64(scratch.choices.actions[below(rng, sensible_actions(chart, sea, scratch.choices))])
        apply(chart, sea, action)
        if explores:
            sample.value = evaluate(chart, sea, net, scratch.activations, scratch.spare)
            sample.penalties = scratch.activations.penalties
        sample.regret = sample.turns + sample.value - scratch.value
        seen[count] = sea
        count += 1
    _set_targets(samples, count, trace_decay)
    return count - 1


@inline
def _set_targets(samples: Samples, count: int, trace_decay: float) -> None:
    """Replace the outputs by their λ-returns. Regret is taken off, so that the targets are those of the best play."""
    value, penalties = samples[count - 1].value, samples[count - 1].penalties
    for index in range(count - 1, -1, -1):
        sample = samples[index]
        mixed_value = sample.value + trace_decay * (value - sample.value)
        mixed_penalties = sample.penalties + trace_decay * (penalties - sample.penalties)
        sample.value, sample.penalties = value, penalties
        value = sample.turns + sample.penalty - sample.regret + mixed_value
        penalties = sample.penalty + mixed_penalties


@jit
def add_gradient(
    charts: NDArray[np.void],
    seen: Seas,
    samples: Samples,
    batch: NDArray[np.int64],
    net: Network,
    gradient: Network,
    scratch: Scratch,
) -> None:
    """Add the gradient of the errors on a batch of samples to `gradient`."""
    for index in batch:
        sample = samples[index]
        error = evaluate(charts[sample.chart], seen[index], net, scratch.activations, scratch.spare) - sample.value
        penalty_error = PENALTY_WEIGHT * (scratch.activations.penalties - sample.penalties)
        _backpropagate(net, gradient, scratch.activations, _bounded(error), _bounded(penalty_error))


@inline
def _bounded(error: float) -> np.float32:
    return np.float32(max(-LARGEST_ERROR, min(error, LARGEST_ERROR)))


@inline
def _backpropagate(
    net: Network, gradient: Network, activations: network.Activations, error: np.float32, penalty_error: np.float32
) -> None:
    """`activations.pooled` is replaced by its gradient."""
    features = activations.features
    pooled = activations.pooled
    zeros = broadcast(0)
    last = plus_row(broadcast(error) * load(net.out, network.TURNS), net.out, network.ENCOUNTERS, penalty_error)
    last = where_above(load(activations.last, 0), zeros, last)
    add_to_row(gradient.out, network.TURNS, load(activations.last, 0), error)
    add_to_row(gradient.out, network.ENCOUNTERS, load(activations.last, 0), penalty_error)
    add_to_row(gradient.bias, 0, last, 1.0)

    summary_a, summary_b = load(pooled, SUMMARY_A), load(pooled, SUMMARY_B)
    for part in range(network.TEAM_PARTS):
        for unit in range(WIDTH):
            add_to_row(gradient.mix, part * WIDTH + unit, last, pooled[part, unit])
            pooled[part, unit] = total(load(net.mix, part * WIDTH + unit) * last)

    a = b = zeros
    for index in range(features.rescuers):
        own = network.RESCUER_PARTS * index
        own_a = where_above(load(activations.rescuers, own + CONTEXT_A), zeros, load(pooled, CONTEXT_A))
        own_b = where_above(load(activations.rescuers, own + CONTEXT_B), zeros, load(pooled, CONTEXT_B))
        a += own_a
        b += own_b
        for entry in range(features.ends[index], features.ends[index + 1]):
            row, amount = network.RESCUER_PARTS * features.rows[np.uint64(entry)], features.amounts[np.uint64(entry)]
            add_to_row(gradient.rescuer, row + CONTEXT_A, own_a, amount)
            add_to_row(gradient.rescuer, row + CONTEXT_B, own_b, amount)

    c = where_above(summary_a, zeros, load(pooled, SUMMARY_A))
    d = where_above(summary_b, zeros, load(pooled, SUMMARY_B))
    for entry in range(features.ends[features.rescuers], features.ends[features.rescuers + 1]):
        row, amount = network.TEAM_PARTS * features.rows[np.uint64(entry)], features.amounts[np.uint64(entry)]
        add_to_row(gradient.team, row + CONTEXT_A, a, amount)
        add_to_row(gradient.team, row + CONTEXT_B, b, amount)
        add_to_row(gradient.team, row + SUMMARY_A, c, amount)
        add_to_row(gradient.team, row + SUMMARY_B, d, amount)


@jit
def descend(weights: Weights, gradient: Weights, mean_square: Weights, rate: float, memory: float) -> None:
    """One step of RMSprop, which clears `gradient`. A floor keeps `mean_square` from slow, subnormal numbers."""
    step = np.float32(rate)
    old, new = np.float32(memory), np.float32(1 - memory)
    for index in range(len(weights)):
        mean_square[index] = old * mean_square[index] + new * (gradient[index] * gradient[index] + np.float32(1e-3))
        weights[index] -= step * gradient[index] / np.sqrt(mean_square[index])
        gradient[index] = 0
