"""The errors that end a run."""

import json

from wasserspiele.core.errors import IllegalAction, WordedError
from wasserspiele.core.state import Json
from wasserspiele.locales import Phrase, Words

REPEATED_DEATHS = Phrase("The same games killed one worker after another. Does a bot crash or run out of memory?")


def too_slow(limit: float) -> Phrase:
    return Phrase("It took longer than the time limit of {seconds} s (--time-limit).", seconds=format(limit, "g"))


class ClusterFault(WordedError):
    def __init__(self, cause: Phrase) -> None:
        super().__init__(cause)
        self.cause = cause

    def worded(self, t: Words) -> str:
        return self.cause.worded(t)


class Fault(WordedError):
    """A bot or a measure failed in the game `number`. `position` is where, ready for `from_position`."""

    def __init__(self, name: str, number: int, position: Json, cause: str | Phrase | IllegalAction) -> None:
        super().__init__(name, number, position, cause)
        self.name = name
        self.number = number
        self.position = position
        self.cause = cause

    def worded(self, t: Words) -> str:
        cause = self.cause if isinstance(self.cause, str) else self.cause.worded(t)
        return "\n".join([self._head(t), cause, t("The position was:"), json.dumps(self.position, ensure_ascii=False)])

    def _head(self, t: Words) -> str:
        raise NotImplementedError


class BotFault(Fault):
    @property
    def bot(self) -> str:
        return self.name

    def _head(self, t: Words) -> str:
        if isinstance(self.cause, IllegalAction):
            return t("The bot {bot} chose an illegal action in game {number}:", bot=self.name, number=self.number)
        return t("The bot {bot} failed in game {number}:", bot=self.name, number=self.number)


class MeasureFault(Fault):
    def _head(self, t: Words) -> str:
        return t("The measure {measure} failed in game {number}:", measure=self.name, number=self.number)
