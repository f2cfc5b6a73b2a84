"""Translation between action strings and the numbers that the adapters use."""

from collections.abc import Sequence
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
        return names[place]
