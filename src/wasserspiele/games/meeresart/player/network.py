"""The value of a state: the expected number of further declarations, plus the tolls for encounters.

The team's rows give a context and a summary. Each rescuer's rows are added to the context and rectified, and the sum
over all rescuers goes, beside the summary, through one more layer. So one set of weights serves any size of team.
A second output tells the tolls alone, so that they can be taken off what people are shown.

A rescuer's 64 units are two matrix rows, and the team's 128 are four: two of context, then two of summary.
"""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.layout import OVER, RESCUERS, Chart, Choices, Sea
from wasserspiele.games.meeresart.player.features import RESCUER_ROWS, SIGHT, TEAM_ROWS, look, toll
from wasserspiele.search.jit import inline, lean
from wasserspiele.search.lanes import WIDTH, Lanes, Matrix, larger, load, matrix, plus, spread, store, times, total

TURNS_PER_UNIT, ENCOUNTERS_PER_UNIT = 4.0, 10.0
FOLDER = Path(__file__).with_name("weights")

Weights = NDArray[np.float32]
Net: TypeAlias = Any
NET = np.dtype(
    [
        ("team", "f4", (4 * TEAM_ROWS, WIDTH)),
        ("rescuer", "f4", (2 * RESCUER_ROWS, WIDTH)),
        ("mix", "f4", (4 * WIDTH, WIDTH)),
        ("bias", "f4", (1, WIDTH)),
        ("out", "f4", (2, WIDTH)),
    ]
)

Mind: TypeAlias = Any
MIND = np.dtype(
    [
        ("rescuers", "f4", (2 * RESCUERS, WIDTH)),
        ("pooled", "f4", (4, WIDTH)),
        ("last", "f4", (1, WIDTH)),
        ("tolls", "f8"),
        ("sight", SIGHT),
    ],
    align=True,
)


def new_weights() -> Weights:
    return matrix(NET.itemsize // 4 // WIDTH).reshape(-1)


def as_net(weights: Weights) -> Net:
    return weights.view(NET)[0]


def weights_file(folder: Path, *, familiar: bool) -> Path:
    return folder / ("open-sea.npy" if familiar else "any-sea.npy")


@cache
def shipped_net(*, familiar: bool) -> Net:
    """The network for the default board, or the one for all others."""
    weights = new_weights()
    weights[:] = np.load(weights_file(FOLDER, familiar=familiar))
    return as_net(weights)


@lean
def evaluate(chart: Chart, sea: Sea, net: Net, mind: Mind, choices: Choices) -> float:
    """The value of a state that `look` can describe, or of a finished game. Layers and tolls stay in `mind`."""
    sight, pooled, zero = mind.sight, mind.pooled, spread(np.float32(0))
    if sea.phase == OVER:
        mind.tolls = 0.0
        return 0.0
    look(chart, sea, sight, choices)
    a, b, c, d = zero, zero, zero, zero
    for entry in range(sight.ends[sight.rescuers], sight.ends[sight.rescuers + 1]):
        row, amount = 4 * sight.rows[np.uint64(entry)], sight.amounts[np.uint64(entry)]
        a, b = _add(a, net.team, row, amount), _add(b, net.team, row + 1, amount)
        c, d = _add(c, net.team, row + 2, amount), _add(d, net.team, row + 3, amount)
    store(pooled, 2, larger(c, zero))
    store(pooled, 3, larger(d, zero))
    pool_a, pool_b = zero, zero
    for index in range(sight.rescuers):
        own_a, own_b = a, b
        for entry in range(sight.ends[index], sight.ends[index + 1]):
            row, amount = 2 * sight.rows[np.uint64(entry)], sight.amounts[np.uint64(entry)]
            own_a, own_b = _add(own_a, net.rescuer, row, amount), _add(own_b, net.rescuer, row + 1, amount)
        own_a, own_b = larger(own_a, zero), larger(own_b, zero)
        store(mind.rescuers, 2 * index, own_a)
        store(mind.rescuers, 2 * index + 1, own_b)
        pool_a, pool_b = plus(pool_a, own_a), plus(pool_b, own_b)
    store(pooled, 0, pool_a)
    store(pooled, 1, pool_b)
    # Four sums side by side, so that no addition waits for the one before.
    a, b, c, d = load(net.bias, 0), zero, zero, zero
    for unit in range(WIDTH):
        a, b = _add(a, net.mix, unit, pooled[0, unit]), _add(b, net.mix, WIDTH + unit, pooled[1, unit])
        c, d = _add(c, net.mix, 2 * WIDTH + unit, pooled[2, unit]), _add(d, net.mix, 3 * WIDTH + unit, pooled[3, unit])
    last = larger(plus(plus(a, b), plus(c, d)), zero)
    store(mind.last, 0, last)
    mind.tolls = toll(chart, sea) * ENCOUNTERS_PER_UNIT * total(times(last, load(net.out, 1)))
    return float(sight.estimate + TURNS_PER_UNIT * total(times(last, load(net.out, 0))))


@inline
def _add(lanes: Lanes, table: Matrix, row: int, amount: np.float32) -> Lanes:
    return plus(lanes, times(spread(amount), load(table, row)))
