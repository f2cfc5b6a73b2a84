"""NumPy's default generator, PCG64, for kernels. From the same seed it gives the same numbers as `Generator.random`."""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.search.jit import inline

Pcg = NDArray[np.uint64]
"""The high and the low word of a state of 128 bits, and then those of its increment."""
WORDS = 4

_FACTOR_HIGH = np.uint64(0x2360ED051FC65DA4)
_FACTOR_LOW = np.uint64(0x4385DF649FCCF645)
_HALF = np.uint64(32)
_LOW_HALF = np.uint64(0xFFFFFFFF)


def pcg_of(generator: np.random.Generator) -> Pcg:
    """A copy of the generator as it is now."""
    state = generator.bit_generator.state["state"]
    return np.array([*divmod(state["state"], 2**64), *divmod(state["inc"], 2**64)], np.uint64)


@inline
def uniform(pcg: Pcg) -> float:
    """A number from 0 up to, but not including, 1."""
    low = pcg[1] * _FACTOR_LOW + pcg[3]
    carry = np.uint64(low < pcg[3])
    high = _high_word(pcg[1], _FACTOR_LOW) + pcg[1] * _FACTOR_HIGH + pcg[0] * _FACTOR_LOW + pcg[2] + carry
    pcg[0] = high
    pcg[1] = low
    rotation = high >> np.uint64(58)
    word = (high ^ low) >> rotation | (high ^ low) << ((np.uint64(64) - rotation) & np.uint64(63))
    return float(np.int64(word >> np.uint64(11))) * 2.0**-53


@inline
def _high_word(a: np.uint64, b: np.uint64) -> np.uint64:
    """The bits of a product that do not fit into one word."""
    first = (a >> _HALF) * (b & _LOW_HALF) + ((a & _LOW_HALF) * (b & _LOW_HALF) >> _HALF)
    second = (a & _LOW_HALF) * (b >> _HALF) + (first & _LOW_HALF)
    return (a >> _HALF) * (b >> _HALF) + (first >> _HALF) + (second >> _HALF)
