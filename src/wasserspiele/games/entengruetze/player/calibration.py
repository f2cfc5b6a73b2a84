"""Turning the search's chances into those that people are shown.

A search may be too timid or too bold about a lead. So each seat's chance is raised to a power, the sharpness, and all
are scaled to add up to 1 again. The sharpness for each number of players is stored with the weights. Training fits it
to its own short searches, and `python -m benchmarks.pond_calibration --fit` then to the coach's.
"""

import numpy as np

from wasserspiele.games.entengruetze.player.network import Chances
from wasserspiele.games.entengruetze.player.storage import SHARPNESS, shipped_weights
from wasserspiele.games.entengruetze.player.tree import UNSURE


def calibrated(found: Chances) -> Chances:
    """The last axis counts the seats. Only a sure result is 0 or 1."""
    players = found.shape[-1]
    shown = _sharpened(found, float(shipped_weights(players)[SHARPNESS, players])).clip(UNSURE, 1 - UNSURE)
    return np.where((found < 0) | (found > 1), found.clip(0, 1), shown)


def fitted_sharpness(found: Chances, results: Chances) -> float:
    """The sharpness with the least squared error. Both arrays have a line for each pond and a column for each seat."""
    return min(
        (each / 100 for each in range(50, 151)), key=lambda each: np.sum((results - _sharpened(found, each)) ** 2)
    )


def _sharpened(found: Chances, sharpness: float) -> Chances:
    powers = found.clip(UNSURE, 1) ** sharpness
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
