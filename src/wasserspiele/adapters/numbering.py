"""Translation between action strings and the numbers that the adapters use."""

import json
from collections.abc import Sequence
from functools import lru_cache
from operator import index

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import CHANCE, Actor, State
from wasserspiele.games import GAMES
from wasserspiele.locales import Phrase


class Numbering:
    """The numbers of the actions in all states that have the options of `start`."""

    def __init__(self, start: State) -> None:
        encoding = GAMES[start.game].encoding
        self.names: dict[Actor, Sequence[str]] = {seat: encoding.actions(start, seat) for seat in range(start.players)}
        self.names[CHANCE] = encoding.rolls(start)
        self._numbers = {actor: {name: n for n, name in enumerate(names)} for actor, names in self.names.items()}

    def legal(self, state: State) -> list[int]:
        """The numbers of the legal actions, in ascending order."""
        return sorted(self.number(state.actor, action) for action in state.legal_actions())

    def number(self, actor: Actor, action: str) -> int:
        return self._numbers[actor][action]

    def name(self, actor: Actor, number: object) -> str:
        return self.names[actor][self.checked(actor, number)]

    def checked(self, actor: Actor, number: object) -> int:
        """The number as a plain integer, if any action has it."""
        names = self.names[actor]
        try:
            place = index(number)  # type: ignore[arg-type]
        except TypeError:
            place = -1
        if not 0 <= place < len(names):
            cause = Phrase(
                "must be a whole number from 0 to {last}, not {value}", last=len(names) - 1, value=quote(number)
            )
            raise InvalidInput("action", cause)
        return place


shared_numbering = lru_cache(maxsize=16)(Numbering)
"""A search copies an environment very often, and numbering the actions takes longer than the copy."""


def numbering_of(state: State) -> Numbering:
    """The numbering for any state of a game."""
    return _numbering_for(state.game, json.dumps(state.position()["options"]))


@lru_cache(maxsize=16)
def _numbering_for(game: str, options: str) -> Numbering:
    return Numbering(GAMES[game].new(json.loads(options)))
