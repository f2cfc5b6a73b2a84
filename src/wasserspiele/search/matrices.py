"""The arrays that hold a network: C-ordered float32, with one set of lanes in each row."""

import numpy as np
from numpy.typing import NDArray

WIDTH = 32

Matrix = NDArray[np.float32]


def matrix(rows: int) -> Matrix:
    """Zeros, with each row starting on a cache line."""
    spare = np.zeros((rows + 1) * WIDTH, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + rows * WIDTH].reshape(rows, WIDTH)
