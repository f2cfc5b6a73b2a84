"""What a game supplies so that people can make boards of their own, and use them as files.

The editor's page is `editor/page.html` in the game's folder, with the script `editor/editor.js`. That page knows no
rules: it asks the `Editor`. A draft is what the page holds and saves as a file. It has the right form, but may not be
playable yet.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import IntEnum

from wasserspiele.core.state import Json, State
from wasserspiele.drawing.svg import Svg
from wasserspiele.locales import Words


@dataclass(frozen=True)
class Remark:
    """A fault of a draft, or a piece of advice."""

    text: str
    marks: tuple[str, ...] = ()
    """The places on the board that it is about."""
    severe: bool = True
    """Whether it keeps the draft from being played."""


@dataclass(frozen=True)
class Findings:
    """What the page is told about a draft after each change."""

    remarks: list[Remark]
    start: Json | None
    """The position to play and print. None if a remark is severe."""
    summary: str
    look: Json
    """The art that depends on the draft, for the game's own script."""


@dataclass(frozen=True)
class Opened:
    """A file that was opened in the editor."""

    draft: Json
    notice: str = ""
    """Tells the user if the file held more than a draft can."""


@dataclass(frozen=True)
class BoardPreview:
    """A draft as the shelf shows it."""

    picture: Svg
    """A whole picture that is clear at the size of a stamp."""
    start: Json | None
    """As in `Findings`."""


class Claim(IntEnum):
    """Whether a file belongs to a game."""

    NO = 0
    MAYBE = 1
    YES = 2


class Editor(ABC):
    """Methods raise `InvalidInput` for what is no draft. Drafts come from anyone, so the work on one is bounded."""

    max_bytes: int
    """The size of the largest file that can be opened."""
    max_name = 80
    """The most characters in a board's name. A draft with the key `name` holds it. Otherwise only the shelf does."""
    sizes: tuple[str, ...] = ()
    """Those in which `generate` makes boards. Empty if it makes none."""

    @abstractmethod
    def materials(self, t: Words) -> Json:
        """What the game's script needs from the start: art, limits, and under `first` the draft to begin with."""

    @abstractmethod
    def review(self, draft: object, t: Words) -> Findings: ...

    @abstractmethod
    def preview(self, draft: object) -> BoardPreview: ...

    @abstractmethod
    def open(self, data: bytes, t: Words) -> Opened:
        """A file as a draft. It may have faults that can be mended in the editor."""

    def generate(self, size: str, seed: int) -> Json:
        """A playable draft made by chance, in one of `sizes`. The same seed gives the same draft."""
        raise NotImplementedError

    def estimate(self, draft: object, t: Words) -> str:
        """How long a game on a playable draft takes. Empty if drafts do not decide that."""
        return ""

    @abstractmethod
    def claim(self, keys: Json) -> Claim:
        """Whether a file is this game's, judged by its top level. The keys come in lower case."""

    @abstractmethod
    def clean(self, data: bytes) -> Json:
        """The content of a file as strict JSON. Raises `InvalidInput` unless it is fit to play."""

    @abstractmethod
    def start(self, content: Json) -> Json:
        """The position in which a game starts, given what `clean` or `shipped` returned."""

    def draft_of(self, start: State) -> Json | None:
        """The board of one's own on which a game starts, as a draft. None if there is no such board."""
        return None

    def shipped(self) -> dict[str, Json]:
        """The boards that ship with the game, by name. Each is what `clean` would return for its file."""
        return {}
