"""Positions from which an environment is to start."""

from collections.abc import Mapping

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.core.validation import under
from wasserspiele.games import from_position
from wasserspiele.locales import Phrase


def running_state(key: str, position: object, usual: State) -> State:
    """The state for a position whose game is not over. If it names no game or options, those of `usual` hold."""
    ours = usual.position()
    with under(key):
        if isinstance(position, State):
            state = position
        elif isinstance(position, Mapping):
            state = from_position({"game": ours["game"], "options": ours["options"], **position})
        else:
            raise InvalidInput("", Phrase("must be an object with keys and values, not {value}", value=quote(position)))
        if state.actor is None:
            raise InvalidInput("", Phrase("nothing can be played, because the game is over"))
        _require("game", state.game, usual.game)
    return state


def fitting_state(key: str, position: object, start: State) -> State:
    """Like `running_state`, but it must have the options of `start`, on which an environment's spaces depend."""
    state = running_state(key, position, start)
    options = state.position()["options"]
    with under(key):
        for name, value in start.position()["options"].items():
            _require(f"options.{name}", options.get(name), value)
    return state


def _require(key: str, value: object, expected: object) -> None:
    if value != expected:
        cause = Phrase(
            "must be {expected} in this environment, not {value}", expected=quote(expected), value=quote(value)
        )
        raise InvalidInput(key, cause)
