"""Strict checks of what callers pass. Each error names the argument and the cause."""

from secrets import randbits
from sys import float_info
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import CHANCE, State
from wasserspiele.games import GAMES
from wasserspiele.locales import Phrase
from wasserspiele.search.budget import Budget

MAX_COUNT = 2**62
"""Kernels count in 64 bits."""


def game_of(state: object) -> Game[Any]:
    if not isinstance(state, State):
        raise InvalidInput("state", Phrase("must be the state of a game, not {value}", value=quote(state)))
    return GAMES[state.game]


def acting_seat(state: State) -> int:
    game_of(state)
    if state.actor is None:
        raise InvalidInput("state", Phrase("no seat acts, because the game is over"))
    if state.actor == CHANCE:
        raise InvalidInput("state", Phrase("no seat acts, because the dice are to be thrown"))
    return state.actor


def budget_of(seconds: object, nodes: object) -> Budget | None:
    """The budget that one of the two arguments gives, or None if both are None."""
    if nodes is not None:
        if seconds is not None:
            raise InvalidInput("nodes", Phrase("cannot be given together with seconds"))
        return Budget(nodes=count("nodes", nodes, least=1))
    if seconds is None:
        return None
    return Budget(seconds=positive("seconds", seconds))


def positive(key: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= float_info.max:
        raise InvalidInput(key, Phrase("must be a number, not {value}", value=quote(value)))
    if value <= 0:
        raise InvalidInput(key, Phrase("must be more than {gt}, not {value}", gt=0, value=quote(value)))
    return float(value)


def count(key: str, value: object, *, least: int) -> int:
    number = _whole(key, value)
    if number < least:
        raise InvalidInput(key, Phrase("must be at least {ge}, not {value}", ge=least, value=quote(value)))
    if number > MAX_COUNT:
        raise InvalidInput(key, Phrase("must be at most {le}, not {value}", le=MAX_COUNT, value=quote(value)))
    return number


def seed_of(seed: object) -> int:
    """Any whole number, brought into the range that engines take, or a fresh seed for None."""
    return randbits(62) if seed is None else _whole("seed", seed) % MAX_COUNT


def _whole(key: str, value: object) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InvalidInput(key, Phrase("must be a whole number, not {value}", value=quote(value)))
    return int(value.__index__())
