"""The shipped weights: one set for the familiar board, and one for all others."""

from functools import cache
from pathlib import Path

from wasserspiele.games.meeresart.player.network import LAYOUT_VERSION, ROWS
from wasserspiele.search.lanes import Matrix
from wasserspiele.search.storage import WeightFiles

FILES = WeightFiles(Path(__file__).with_name("weights"), LAYOUT_VERSION, ROWS)
FAMILIAR = "open-sea"
GENERAL = "any-sea"


@cache
def shipped_weights(*, familiar: bool) -> Matrix:
    return FILES.load(FAMILIAR if familiar else GENERAL)
