"""A dense layer with two rows of outputs, forward and backward. Its inputs are an even number of rows of a matrix.

Each input has two rows of weights. Fetching those takes longer than the sums do, and most inputs are rectified to 0.
So only the others are visited.
"""

import numpy as np

from wasserspiele.search.jit import inline
from wasserspiele.search.lanes import (
    WIDTH,
    Lanes,
    Matrix,
    add_to_row,
    broadcast,
    larger,
    load,
    lowest_bit,
    not_zero,
    plus_row,
    store,
    total,
    where_above,
)

OUTPUTS = 2
"""In rows."""
WEIGHTS_PER_ROW = OUTPUTS * WIDTH
"""The rows of weights for each row of inputs."""


@inline
def pair(rows: Matrix, row: int) -> tuple[Lanes, Lanes]:
    return load(rows, row), load(rows, row + 1)


@inline
def store_pair(rows: Matrix, row: int, a: Lanes, b: Lanes) -> None:
    store(rows, row, a)
    store(rows, row + 1, b)


@inline
def store_rectified(rows: Matrix, row: int, a: Lanes, b: Lanes) -> None:
    store_pair(rows, row, larger(a, broadcast(0)), larger(b, broadcast(0)))


@inline
def before_rectifier(outputs: Matrix, slopes: Matrix, row: int) -> tuple[Lanes, Lanes]:
    """The slopes along two rows of outputs, taken back through their rectifier."""
    a = where_above(load(outputs, row), broadcast(0), load(slopes, row))
    return a, where_above(load(outputs, row + 1), broadcast(0), load(slopes, row + 1))


@inline
def _live_inputs(inputs: Matrix, row: int) -> int:
    """One bit for each input of two rows."""
    return int(not_zero(load(inputs, row)) | not_zero(load(inputs, row + 1)) << WIDTH)


@inline
def forward(
    a: Lanes, b: Lanes, weights: Matrix, first: int, inputs: Matrix, row: int, rows: int
) -> tuple[Lanes, Lanes]:
    """`a` and `b` plus the weighted sum of so many rows of inputs. The weights begin at the row `first`."""
    for part in range(row, row + rows, 2):
        live = _live_inputs(inputs, part)
        while live:
            unit = lowest_bit(live)
            live &= live - 1
            amount = inputs[np.uint64(part), np.uint64(unit)]  # Beyond one row, this reads the next.
            a = plus_row(a, weights, first + OUTPUTS * unit, amount)
            b = plus_row(b, weights, first + OUTPUTS * unit + 1, amount)
        first += 2 * WEIGHTS_PER_ROW
    return a, b


@inline
def backward(
    a: Lanes,
    b: Lanes,
    weights: Matrix,
    gradient: Matrix,
    first: int,
    inputs: Matrix,
    slopes: Matrix,
    row: int,
    rows: int,
) -> None:
    """From the outputs' slopes `a` and `b`, add to the weights' gradient and to the slopes of the live inputs."""
    for part in range(row, row + rows, 2):
        live = _live_inputs(inputs, part)
        while live:
            unit = lowest_bit(live)
            live &= live - 1
            own = first + OUTPUTS * unit
            amount = inputs[np.uint64(part), np.uint64(unit)]
            slopes[np.uint64(part), np.uint64(unit)] += total(load(weights, own) * a + load(weights, own + 1) * b)
            add_to_row(gradient, own, a, amount)
            add_to_row(gradient, own + 1, b, amount)
        first += 2 * WEIGHTS_PER_ROW
