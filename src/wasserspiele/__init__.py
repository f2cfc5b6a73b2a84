"""Entengrütze and #meeresart. The names in `__all__` are public; every module below this one is private."""

from wasserspiele.core.errors import IllegalAction
from wasserspiele.core.state import CHANCE, State
from wasserspiele.games import from_position, new_game

__all__ = ["CHANCE", "IllegalAction", "State", "from_position", "new_game"]
