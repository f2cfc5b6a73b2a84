"""The arrays that hold a network: C-ordered float32, with one set of lanes in each row."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

WIDTH = 32

Matrix = NDArray[np.float32]


def matrix(rows: int) -> Matrix:
    """Zeros, with each row starting on a cache line."""
    spare = np.zeros((rows + 1) * WIDTH, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + rows * WIDTH].reshape(rows, WIDTH)


def aligned(dtype: np.dtype[np.void]) -> Any:
    """A record of zeros that starts on a cache line, as the matrices at its beginning then do."""
    rows = -(-dtype.itemsize // (4 * WIDTH))
    return matrix(rows).reshape(-1).view(np.uint8)[: dtype.itemsize].view(dtype)[0]
