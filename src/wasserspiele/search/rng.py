"""Random numbers for kernels: SplitMix64, whose whole state is one word in an array."""

from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from wasserspiele.search.jit import inline

Rng = NDArray[np.uint64]


def generator(seed: int) -> Rng:
    """A generator for any integer. Neighbouring seeds give unrelated streams."""
    digest = sha256(hex(seed).encode()).digest()
    return np.array([int.from_bytes(digest[:8])], np.uint64)


@inline
def scramble(word: np.uint64) -> np.uint64:
    """A hash of one word."""
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inline
def bits(rng: Rng) -> np.uint64:
    """64 random bits."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    return scramble(rng[0])


@inline
def below(rng: Rng, n: int) -> int:
    """A whole number from 0 to n - 1. The bias is below n / 2**32."""
    return int(np.int64(((bits(rng) >> np.uint64(32)) * np.uint64(n)) >> np.uint64(32)))


@inline
def uniform(rng: Rng) -> float:
    """A number from 0 up to, but not including, 1."""
    return float(np.int64(bits(rng) >> np.uint64(11))) * 2.0**-53
