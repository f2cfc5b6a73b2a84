"""The ways into a game's compiled code."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from wasserspiele.bots.arguments import count, game_of, seed_of
from wasserspiele.contracts.engine import Engine, Playouts
from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.extras import needs_library
from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.locales import Phrase

compiling: ContextVar[Callable[[], AbstractContextManager[None]]] = ContextVar("compiling", default=nullcontext)
"""Goes around the compiling of an engine. Whoever times a bot can stop the clock with it."""


def _engine_of(game: Game[Any]) -> Engine[Any]:
    if game.has("engine"):
        with needs_library("Numba"):
            import_module("wasserspiele.search.jit")
    return game.engine


@cache
def warm_engine(game: str) -> Engine[Any]:
    """A game's engine, compiled, so that budgets hold from here on."""
    with compiling.get()():
        engine = _engine_of(GAMES[game])
        engine.warm()
    return engine


def playouts(state: State, actions: int = 10**6, *, seed: int | None = None) -> Playouts:
    """Play at random in the kernel until `actions` are made, rolls included. Every game begins at `state`."""
    game = game_of(state)
    actions = count("actions", actions, least=0)
    seed = seed_of(seed)
    if state.actor is None:
        raise InvalidInput("state", Phrase("nothing can be played, because the game is over"))
    return _engine_of(game).playouts(state, actions, seed)


def solve(state: State) -> float:
    """The exact expected number of further turns, for the states that the game's engine can solve.

    Any other state gets a `ValueError` that says why it cannot be solved.
    """
    return _engine_of(game_of(state)).solve(state)


def network_of(state: State) -> str | None:
    """The name of the weights that the game's engine plays this state with, if it has several sets."""
    return _engine_of(game_of(state)).network(state)


@lru_cache(maxsize=64)
def pars(start: State) -> dict[str, float]:
    """For a team game, the mean turns that each bot level needs."""
    return warm_engine(start.game).pars(start)
