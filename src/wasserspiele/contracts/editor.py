"""What a game supplies so that people can make boards of their own. The editor's page knows no rules: it asks this.

A draft is what the editor holds and saves as a file. It has the right form, but may not be playable yet.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from wasserspiele.core.state import Json
from wasserspiele.locales import Words


@dataclass(frozen=True)
class Remark:
    text: str
    marks: tuple[str, ...] = ()
    """The places on the board that it is about."""
    severe: bool = True
    """Whether it keeps the draft from being played."""


@dataclass(frozen=True)
class Findings:
    remarks: list[Remark]
    start: Json | None
    """The position to play and print, unless a remark is severe."""
    summary: str
    look: Json
    """The art that depends on the draft, for the game's own script."""


@dataclass(frozen=True)
class Opened:
    draft: Json
    notice: str = ""
    """What of the file the draft does not hold."""


class Editor(ABC):
    """Methods raise `InvalidInput` for what is no draft, and their work is bounded."""

    max_bytes: int
    """Of a file to open."""

    @abstractmethod
    def materials(self, t: Words) -> Json:
        """What the game's script needs from the start: art, limits, and under `first` the draft to begin with."""

    @abstractmethod
    def review(self, draft: object, t: Words) -> Findings: ...

    @abstractmethod
    def open(self, data: bytes, t: Words) -> Opened:
        """A file as a draft."""

    def estimate(self, draft: object, t: Words) -> str:
        """How long a game on a playable draft takes. Empty if drafts do not decide that."""
        return ""
