"""Every kind of document that a device's progress consists of. They are stored, and travel in the one file.

Two documents with the same key are merged by `progress.merged`, so a document holds facts that only grow. Add a field
only with a default. Any other change raises the kind's `version`, and the kind goes on reading its earlier versions.
"""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wasserspiele.core.validation import Model


class Document(Model):
    kind: ClassVar[str]
    """Its name in storage and in files. At most 32 characters."""
    is_saved: ClassVar[bool] = True
    """False for what can be worked out again. That stays out of the one file, and may have any size."""
    version: Literal[1] = 1


MOST_MISTAKES = 999


class PuzzleResult(Document):
    """How a puzzle went until it was first solved. `puzzle_results.result_key` gives its key."""

    kind = "puzzles"
    at: Annotated[int, Field(ge=0, lt=2**53)] = 0
    """The time of the latest move or help, in milliseconds since 1970."""
    solved: bool = False
    mistakes: Annotated[int, Field(ge=0, le=MOST_MISTAKES)] = 0
    help: Annotated[int, Field(ge=0, le=3)] = 0
    """The highest stage of help that was given."""


class LegResult(Document):
    """The best games on one leg of a voyage. Its key is the game's name, a dot, and the leg's key."""

    kind = "voyage"
    stars: Annotated[int, Field(ge=0, le=3)] = 0
    scores: dict[str, Annotated[int, Field(ge=-(10**9), le=0)]] = Field({}, max_length=16)
    """By the number of players, the length of the shortest game. It is negative, since merging keeps the greater."""

    def fewest(self, players: int) -> int | None:
        score = self.scores.get(str(players))
        return None if score is None else -score


class DayResult(Document):
    """The first finished game of a day's challenge. Its key is the game's name, a dot, and the date."""

    kind = "days"
    length: Annotated[int, Field(ge=0, le=10**9)]
    aided: bool = False


def kinds() -> dict[str, type[Document]]:
    return {each.kind: each for each in Document.__subclasses__() if each.__module__ == __name__}
