"""Lanes: a value of 32 floats, which compiled code keeps in vector registers and computes with as one.

Kernels write `+` and `*` between two of them. The other operations are defined in `instructions`. A row that is loaded
or stored is not checked against its matrix's bounds.
"""

import sys
from typing import Any

import numpy as np

from wasserspiele.search.jit import inline
from wasserspiele.search.matrices import WIDTH, Matrix, matrix

if sys.platform == "emscripten":
    # Only compiled code can call these, and in a browser that code comes ready-made.
    broadcast = larger = load = lowest_bit = not_zero = store = total = where_above = None
else:
    from wasserspiele.search.instructions import (
        broadcast,
        larger,
        load,
        lowest_bit,
        not_zero,
        store,
        total,
        where_above,
    )

__all__ = [
    "WIDTH",
    "Lanes",
    "Matrix",
    "add_to_row",
    "broadcast",
    "larger",
    "load",
    "lowest_bit",
    "matrix",
    "not_zero",
    "plus_row",
    "store",
    "total",
    "where_above",
]

Lanes = Any


@inline
def plus_row(lanes: Lanes, array: Matrix, row: int, factor: float | np.float32) -> Lanes:
    """The lanes plus a multiple of one row."""
    return lanes + load(array, row) * broadcast(factor)


@inline
def add_to_row(array: Matrix, row: int, lanes: Lanes, factor: float | np.float32) -> None:
    """Add a multiple of the lanes to one row."""
    store(array, row, load(array, row) + lanes * broadcast(factor))
