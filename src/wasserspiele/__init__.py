"""Entengrütze and #meeresart. The names in `__all__` are public; every module below this one is private."""

from wasserspiele.bots import Advice, Bot, Playouts, advise, bot, playouts, solve
from wasserspiele.core.errors import IllegalAction
from wasserspiele.core.pickles import keep_old_names
from wasserspiele.core.state import CHANCE, State
from wasserspiele.games import from_position, new_game
from wasserspiele.lab import simulate

__all__ = [
    "CHANCE",
    "Advice",
    "Bot",
    "IllegalAction",
    "Playouts",
    "State",
    "advise",
    "bot",
    "from_position",
    "new_game",
    "playouts",
    "simulate",
    "solve",
]

keep_old_names(
    __name__,
    {
        "search.engine:Budget": "bots.arguments:Budget",
        "search.engine:Playouts": "bots:Playouts",
    },
)
