"""TD(λ): games of the network with itself, and gradient steps toward what they showed."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.layout import DECLARE, OVER, Chart, wide
from wasserspiele.games.meeresart.kernel.play import apply, dice_act, throw
from wasserspiele.games.meeresart.player.network import Mind, Net, Weights, evaluate
from wasserspiele.games.meeresart.player.policy import Desk, Seas, cost, greedy, list_sensible
from wasserspiele.search.jit import inline, lean
from wasserspiele.search.lanes import WIDTH, Lanes, Matrix, load, plus, spread, store, times, total, where_above
from wasserspiele.search.rng import Rng, below, uniform

Lessons: TypeAlias = Any
LESSON = np.dtype(
    [
        ("chart", "i8"),
        # What was paid since the lesson before, and what of that a stray action is thought to have cost:
        ("turns", "f8"),
        ("toll", "f8"),
        ("regret", "f8"),
        # The network's two outputs, which the end of the game turns into their targets:
        ("value", "f8"),
        ("tolls", "f8"),
    ]
)

STRAY_DECLARATIONS, STRAY_MOVES = 0.06, 0.015
LARGEST_ERROR = 6.0
"""In turns. Larger errors pull no harder, so that long games do not drown the rest."""
TOLL_WEIGHT = 0.3


@lean
def play_game(
    chart: Chart, seas: Seas, net: Net, desk: Desk, seen: Seas, lessons: Lessons, trace: float, rng: Rng
) -> int:
    """Play from `seas[0]` until the end or until `seen` is full, record the state after each decision, and count."""
    sea, count, paid = seas[0], 0, 0.0
    while sea.phase != OVER and count < len(seen):
        if dice_act(sea):
            paid += cost(chart, sea)
            apply(chart, sea, throw(sea, rng))
            continue
        lesson, action = lessons[count], greedy(chart, seas, net, desk)
        lesson.turns, lesson.toll, paid = cost(chart, sea), paid, 0.0
        lesson.value, lesson.tolls = desk.value - lesson.turns, desk.tolls
        strays = uniform(rng) < (STRAY_DECLARATIONS if sea.phase == DECLARE else STRAY_MOVES)
        if strays:
            action = wide(desk.choices.actions[below(rng, list_sensible(chart, sea, desk.choices))])
        apply(chart, sea, action)
        if strays:
            lesson.value = evaluate(chart, sea, net, desk.mind, desk.spare)
            lesson.tolls = desk.mind.tolls
        lesson.regret = lesson.turns + lesson.value - desk.value
        seen[count] = sea
        count += 1
    _set_targets(lessons, count, trace)
    return count - 1


@inline
def _set_targets(lessons: Lessons, count: int, trace: float) -> None:
    """Regret is taken off, so that the targets are those of the best play."""
    value, tolls = lessons[count - 1].value, lessons[count - 1].tolls
    for index in range(count - 1, -1, -1):
        lesson = lessons[index]
        mixed_value, mixed_tolls = (
            lesson.value + trace * (value - lesson.value),
            lesson.tolls + trace * (tolls - lesson.tolls),
        )
        lesson.value, lesson.tolls = value, tolls
        value, tolls = lesson.turns + lesson.toll - lesson.regret + mixed_value, lesson.toll + mixed_tolls


@lean
def study(
    charts: NDArray[np.void], seen: Seas, lessons: Lessons, batch: NDArray[np.int64], net: Net, slope: Net, desk: Desk
) -> None:
    """Add the gradient of the errors on a batch of lessons to `slope`."""
    for index in batch:
        lesson = lessons[index]
        error = evaluate(charts[lesson.chart], seen[index], net, desk.mind, desk.spare) - lesson.value
        _trace_back(net, slope, desk.mind, _bounded(error), _bounded(TOLL_WEIGHT * (desk.mind.tolls - lesson.tolls)))


@inline
def _bounded(error: float) -> np.float32:
    return np.float32(max(-LARGEST_ERROR, min(error, LARGEST_ERROR)))


@inline
def _trace_back(net: Net, slope: Net, mind: Mind, error: np.float32, toll_error: np.float32) -> None:
    """`mind.pooled` is replaced by its gradient."""
    sight, pooled, zero = mind.sight, mind.pooled, spread(np.float32(0))
    last = plus(times(spread(error), load(net.out, 0)), times(spread(toll_error), load(net.out, 1)))
    last = where_above(load(mind.last, 0), zero, last)
    _pull(slope.out, 0, error, load(mind.last, 0))
    _pull(slope.out, 1, toll_error, load(mind.last, 0))
    _pull(slope.bias, 0, np.float32(1), last)
    active_c, active_d = load(pooled, 2), load(pooled, 3)
    for part in range(4):
        for unit in range(WIDTH):
            _pull(slope.mix, part * WIDTH + unit, pooled[part, unit], last)
            pooled[part, unit] = total(times(load(net.mix, part * WIDTH + unit), last))
    a, b = zero, zero
    for index in range(sight.rescuers):
        own_a = where_above(load(mind.rescuers, 2 * index), zero, load(pooled, 0))
        own_b = where_above(load(mind.rescuers, 2 * index + 1), zero, load(pooled, 1))
        a, b = plus(a, own_a), plus(b, own_b)
        for entry in range(sight.ends[index], sight.ends[index + 1]):
            row, amount = 2 * sight.rows[np.uint64(entry)], sight.amounts[np.uint64(entry)]
            _pull(slope.rescuer, row, amount, own_a)
            _pull(slope.rescuer, row + 1, amount, own_b)
    c, d = where_above(active_c, zero, load(pooled, 2)), where_above(active_d, zero, load(pooled, 3))
    for entry in range(sight.ends[sight.rescuers], sight.ends[sight.rescuers + 1]):
        row, amount = 4 * sight.rows[np.uint64(entry)], sight.amounts[np.uint64(entry)]
        _pull(slope.team, row, amount, a)
        _pull(slope.team, row + 1, amount, b)
        _pull(slope.team, row + 2, amount, c)
        _pull(slope.team, row + 3, amount, d)


@inline
def _pull(table: Matrix, row: int, amount: np.float32, gradient: Lanes) -> None:
    store(table, row, plus(load(table, row), times(spread(amount), gradient)))


@lean
def take_step(weights: Weights, slope: Weights, power: Weights, rate: float, memory: float) -> None:
    """RMSprop. `slope` is cleared. The floors keep idle weights clear of subnormal numbers, which are slow."""
    step, old, new = np.float32(rate), np.float32(memory), np.float32(1 - memory)
    for index in range(len(weights)):
        power[index] = old * power[index] + new * (slope[index] * slope[index] + np.float32(1e-3))
        weights[index] -= step * slope[index] / np.sqrt(power[index])
        slope[index] = 0
