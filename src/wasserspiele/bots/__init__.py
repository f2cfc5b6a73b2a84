"""Bots, the coach and the kernels, for any game. Numba is loaded only when something here needs it."""

from wasserspiele.bots.advice import Advice, advise, advise_at_table
from wasserspiele.bots.kernels import playouts, solve
from wasserspiele.bots.levels import BOTS, LADDER, LEVELS, Bot, bot
from wasserspiele.contracts.engine import Playouts

__all__ = [
    "BOTS",
    "LADDER",
    "LEVELS",
    "Advice",
    "Bot",
    "Playouts",
    "advise",
    "advise_at_table",
    "bot",
    "playouts",
    "solve",
]
