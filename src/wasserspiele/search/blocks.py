"""Numbering the rows of a network's first layer.

Each input of a network has one row of weights. A block is a run of rows with one for each combination of a few small
numbers, such as a distance and a strength. A game declares its blocks once, and finds their rows with `row`.

>>> rows = Rows()
>>> bias, danger = rows.single(), rows.block(4, 3)
>>> bias, row(danger, 0, 0), row(danger, 2, 1), rows.count
(0, 1, 8, 13)
"""

from math import prod

from wasserspiele.search.jit import inline

Block = tuple[int, ...]
"""The first row, and then how many rows a step along each of four axes moves on. Numba compiles it as constants."""


class Rows:
    """Hands out rows in the order in which they are asked for."""

    def __init__(self) -> None:
        self.count = 0

    def block(self, *sizes: int) -> Block:
        first = self.count
        self.count += prod(sizes)
        return (first, *(prod(sizes[axis + 1 :]) for axis in range(4)))

    def single(self) -> int:
        return self.block()[0]


@inline
def row(block: Block, a: int, b: int = 0, c: int = 0, d: int = 0) -> int:
    """The row at these places on the block's axes. They are not checked against its sizes."""
    return block[0] + a * block[1] + b * block[2] + c * block[3] + d * block[4]


@inline
def capped(number: int, size: int) -> int:
    """The place of a number on an axis whose last place stands for all larger numbers too."""
    return min(number, size - 1)


@inline
def centred(number: int, size: int) -> int:
    """The place of a signed number on an axis that has 0 in the middle. Each end stands for all numbers beyond it."""
    return max(0, min(number + size // 2, size - 1))
