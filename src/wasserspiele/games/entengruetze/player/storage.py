"""The shipped weights: one set for two players, and one for more."""

from functools import cache
from pathlib import Path

from wasserspiele.games.entengruetze.player.network import LAYOUT_VERSION
from wasserspiele.games.entengruetze.player.policy import POLICY_END
from wasserspiele.search.lanes import Matrix
from wasserspiele.search.storage import WeightFiles

SHARPNESS = POLICY_END
"""The last row holds the calibration's sharpness, in the column of each number of players."""
ROWS = SHARPNESS + 1

FILES = WeightFiles(Path(__file__).with_name("weights"), LAYOUT_VERSION, ROWS)
SETS = {"duel": (2,), "crowd": (3, 4)}
"""Each set's name, with the numbers of players that it serves."""


def set_for(players: int) -> str:
    return next(name for name, served in SETS.items() if players in served)


@cache
def shipped_weights(players: int) -> Matrix:
    return FILES.load(set_for(players))
