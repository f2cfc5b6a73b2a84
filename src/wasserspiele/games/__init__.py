"""The registry of games. Each folder here is a game, and its `__init__.py` holds the entry `GAME`."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.core.validation import not_one_of
from wasserspiele.locales import Phrase, words

GAMES: dict[str, Game[Any]] = {
    module.name: import_module(f"{__name__}.{module.name}").GAME for module in iter_modules(__path__) if module.ispkg
}
"""By name, in alphabetical order."""


def game_named(name: object) -> Game[Any]:
    if not isinstance(name, str) or name not in GAMES:
        raise InvalidInput("game", not_one_of(name, GAMES))
    return GAMES[name]


def new_game(game: str, **options: Any) -> State:
    """The start of a game.

    >>> new_game("meeresart", players=1).legal_actions()
    ['alone']
    """
    state: State = game_named(game).new(options)
    return state


def from_position(position: Mapping[str, Any]) -> State:
    """The state that a position describes. What it leaves out is as at the start of a game.

    >>> from_position({"game": "entengruetze", "markers": [60, 0]}).position()["winner"]
    0
    """
    if not isinstance(position, Mapping):
        cause = Phrase("must be an object with keys and values, not {value}", value=quote(position))
        raise InvalidInput("position", cause)
    if "game" not in position:
        raise InvalidInput("game", Phrase("is missing"))
    state: State = game_named(position["game"]).from_position(position)
    return state


def _picture(state: State) -> str:
    game = GAMES[state.game]
    t = words("en")
    return str(game.presenter.picture(state, game.default_cast(state.players, t), t))


# Pickle stores a function under the name of its module, and only the top one is public.
from_position.__module__ = "wasserspiele"
State._connect(restore=from_position, draw=_picture)
