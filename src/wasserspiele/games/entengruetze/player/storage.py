"""The weights on disk: one set for two players and one for more, as 16-bit floats."""

from functools import cache
from pathlib import Path

import numpy as np

from wasserspiele.games.entengruetze.player.network import ROWS
from wasserspiele.search.lanes import Matrix, matrix

FOLDER = Path(__file__).with_name("weights")
SETS = {"duel": (2,), "crowd": (3, 4)}
"""Each set's name, with the numbers of players that it serves."""


@cache
def weights_for(players: int) -> Matrix:
    name = next(name for name, served in SETS.items() if players in served)
    weights = matrix(ROWS)
    weights[:] = np.load(FOLDER / f"{name}.npy")
    return weights


def save(weights: Matrix, folder: Path, name: str) -> None:
    """Replace the file at one stroke, since a running server may be reading it."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{name}.draft.npy"
    np.save(draft, weights.astype(np.float16))
    draft.replace(folder / f"{name}.npy")
