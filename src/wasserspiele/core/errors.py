"""The two kinds of mistake that callers can make. Both carry their cause unworded, so that any language can show it."""

import json
from decimal import Decimal
from enum import Enum
from reprlib import Repr
from typing import Any

from wasserspiele.locales import N_, Phrase, Words, words

_QUOTED = 60
"""The most characters of a user's value that a message shows."""


class Refusal(Enum):
    """Why an action is not allowed: the member's name is the code, its value the message. Each game has its own."""


class Common(Refusal):
    GAME_OVER = N_("The game is over.")
    MALFORMED = N_("This is no action of this game. Actions look like {examples}.")


class WordedError(ValueError):
    """An error that can be told in the user's language. `str()` gives English."""

    def worded(self, t: Words) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.worded(words("en"))


class IllegalAction(WordedError):
    """The action is not one of the state's legal actions. The message says why."""

    def __init__(self, action: object, refusal: Refusal, params: dict[str, Any] | None = None) -> None:
        super().__init__(action, refusal, params)
        self.action = action
        self.code = refusal.name.lower()
        self.cause = Phrase(refusal.value, **(params or {}))

    def worded(self, t: Words) -> str:
        return f"{quote(self.action)}: {self.cause.worded(t)}"


class InvalidInput(WordedError):
    """An impossible option, position, board or record. `key` is the place, such as `options.goal[1]`."""

    def __init__(self, key: str, cause: Phrase) -> None:
        super().__init__(key, cause)
        self.key = key
        self.cause = cause

    def under(self, parent: str) -> "InvalidInput":
        """The same error, seen from the object that holds the faulty one under the key `parent`."""
        dot = "." if parent and self.key and not self.key.startswith("[") else ""
        return InvalidInput(parent + dot + self.key, self.cause)

    def worded(self, t: Words) -> str:
        return f"{self.key}: {self.cause.worded(t)}" if self.key else self.cause.worded(t)


class _Spelling(Repr):
    """Like `repr`, but bounded in depth and length, and with the three constants as JSON writes them."""

    def __init__(self) -> None:
        super().__init__()
        self.maxother = self.maxlist = self.maxtuple = self.maxdict = _QUOTED

    def repr1(self, x: Any, level: int) -> str:
        if x is None or isinstance(x, bool):
            return json.dumps(x)
        if isinstance(x, str):
            return repr(x[:_QUOTED])
        if isinstance(x, int):
            return str(Decimal(x))  # An int refuses to print thousands of digits.
        return super().repr1(x, level)


def quote(value: object) -> str:
    """A user's value for a message: short, and free of control characters.

    >>> print(quote([None, True, "None"]), len(quote(10**5000)))
    [null, true, 'None'] 60
    """
    text = _Spelling().repr(value)
    return text if len(text) <= _QUOTED else text[: _QUOTED - 1] + "…"
