"""A game as the rest of the program sees it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from wasserspiele.contracts.form import Form, plain_form
from wasserspiele.core.cast import Cast
from wasserspiele.core.errors import WordedError
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import Model
from wasserspiele.locales import Words

if TYPE_CHECKING:
    from random import Random

    from wasserspiele.contracts.batches import BatchKernel
    from wasserspiele.contracts.editor import Editor
    from wasserspiele.contracts.encoding import Encoding
    from wasserspiele.contracts.engine import Engine
    from wasserspiele.contracts.logbook import Chronicle
    from wasserspiele.contracts.presenter import Presenter
    from wasserspiele.contracts.puzzles import Puzzles
    from wasserspiele.contracts.sheets import Sheets
    from wasserspiele.contracts.tally import Tally
    from wasserspiele.contracts.teaching import Lesson, Rulebook
    from wasserspiele.contracts.voyage import Voyage

S = TypeVar("S", bound=State)

Part = Literal[
    "engine",
    "sheets",
    "editor",
    "rulebook",
    "tutorial",
    "puzzles",
    "tally",
    "encoding",
    "batch_kernel",
    "chronicle",
    "voyage",
]
"""The parts that a game may leave out."""


class MissingPart(WordedError):
    """A game was asked for a part that it leaves out."""

    def __init__(self, title: str, part: Part) -> None:
        super().__init__(title, part)
        self.title = title
        self.part = part

    def worded(self, t: Words) -> str:
        return t("This needs the part “{part}”, which the game {game} does not have.", part=self.part, game=self.title)


class Game(ABC, Generic[S]):
    """A game's entry in the registry. The game's `__init__.py` subclasses this, and calls its one instance `GAME`.

    A game supplies a part by overriding the member of that name. The override imports the part inside its body, so
    that a program loads only the parts that it uses.
    """

    name: str
    """The name of the game's folder, which is also its name in addresses, files and the Python API."""
    title: str
    rules_version: int
    players: range
    cooperative: bool
    looks: tuple[str, ...]
    """The species or colours to pick from. Seat n has the nth by default."""
    options_model: type[Model]
    """Tells the reader of files which keys and types the options have."""

    @abstractmethod
    def from_position(self, position: Mapping[str, Any]) -> S:
        """The state that a position describes. Raises `InvalidInput` if there is no such state."""

    @property
    @abstractmethod
    def presenter(self) -> Presenter[S]: ...

    @property
    @abstractmethod
    def easy(self) -> Callable[[S, Random], str]:
        """The `easy` bot, in plain Python."""

    def form(self, t: Words) -> Form:
        """What the game asks before it begins. By default that is only the number of players."""
        return plain_form(self.name, self.players, t)

    @property
    def engine(self) -> Engine[S]:
        raise MissingPart(self.title, "engine")

    @property
    def training_mark(self) -> str:
        """A few letters and digits that change whenever the engine is trained anew. Asking loads no engine."""
        return ""

    @property
    def sheets(self) -> Sheets[S]:
        raise MissingPart(self.title, "sheets")

    @property
    def editor(self) -> Editor:
        raise MissingPart(self.title, "editor")

    def rulebook(self, t: Words, start: S | None = None, looks: Sequence[str] = ()) -> Rulebook:
        """The usual rules, or those of a kit for this start and these looks, which are as in `Sheets.kit`."""
        raise MissingPart(self.title, "rulebook")

    def tutorial(self, t: Words) -> list[Lesson]:
        raise MissingPart(self.title, "tutorial")

    @property
    def puzzles(self) -> Puzzles[S]:
        raise MissingPart(self.title, "puzzles")

    @property
    def tally(self) -> Tally:
        raise MissingPart(self.title, "tally")

    @property
    def encoding(self) -> Encoding[S]:
        raise MissingPart(self.title, "encoding")

    def batch_kernel(self, start: S) -> BatchKernel[S]:
        raise MissingPart(self.title, "batch_kernel")

    @property
    def chronicle(self) -> Chronicle[S]:
        raise MissingPart(self.title, "chronicle")

    @property
    def voyage(self) -> Voyage[S]:
        raise MissingPart(self.title, "voyage")

    @property
    def has_opponents(self) -> bool:
        """Whether one person can play a duel against each level of the ladder."""
        return self.has("engine") and not self.cooperative and 2 in self.players

    def has(self, part: Part) -> bool:
        """Whether the game supplies a part that it may leave out. Asking loads nothing."""
        return getattr(type(self), part) is not getattr(Game, part)

    def require(self, part: Part) -> None:
        """Raise `MissingPart` now, in place of when the part is first used."""
        if not self.has(part):
            raise MissingPart(self.title, part)

    def options_to_row(self, options: Json) -> Json:
        """The options as a table stores them.

        If they name data that ships with the game, add a copy of it here. A later release may ship other data.
        """
        return options

    def options_from_row(self, options: Json) -> Json:
        """Undo `options_to_row`."""
        return options

    def rematch_start(self, start: S) -> S:
        """The start of the next game between the same seats. Where moving first helps, another seat should."""
        return start

    def new(self, options: Mapping[str, Any]) -> S:
        return self.from_position({"game": self.name, "options": options})

    def default_cast(self, players: int, t: Words) -> Cast:
        return self.presenter.default_cast(self.looks[:players], t)
