"""A game as the rest of the program sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, cast

from wasserspiele.core.cast import Cast
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import Model
from wasserspiele.locales import Words

if TYPE_CHECKING:
    from random import Random

    from wasserspiele.contracts.editor import Editor
    from wasserspiele.contracts.encoding import Encoding
    from wasserspiele.contracts.engine import Engine
    from wasserspiele.contracts.form import Form
    from wasserspiele.contracts.presenter import Presenter
    from wasserspiele.contracts.sheets import Sheets
    from wasserspiele.contracts.tally import Tally
    from wasserspiele.contracts.teaching import Lesson, Rulebook

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Game(Generic[S]):
    """A registry entry. Each further part is loaded on first use, from the module of its name in the game's folder."""

    name: str
    title: str
    rules_version: int
    players: range
    cooperative: bool
    looks: tuple[str, ...]
    """The species or colours to pick from. Seat n has the nth by default."""
    from_position: Callable[[Mapping[str, Any]], S]
    options_model: type[Model]
    """Tells the reader of files which keys and types the options have."""
    options_to_row: Callable[[Json], Json] = dict
    """The options with a copy of whatever shipped data they name, as a table stores them."""
    options_from_row: Callable[[Json], Json] = dict

    def new(self, options: Mapping[str, Any]) -> S:
        return self.from_position({"game": self.name, "options": options})

    def default_cast(self, players: int, t: Words) -> Cast:
        looks = self.looks[:players]
        return Cast(tuple(self.presenter.seat_name(look, t) for look in looks), looks)

    @property
    def easy(self) -> Callable[[S, Random], str]:
        """The `easy` bot, in plain Python."""
        return cast("Callable[[S, Random], str]", self._part("player.easy", "choose"))

    @property
    def engine(self) -> Engine[S]:
        return cast("Engine[S]", self._part("player.engine", "ENGINE"))

    @property
    def presenter(self) -> Presenter[S]:
        return cast("Presenter[S]", self._part("view.presenter", "PRESENTER"))

    @property
    def sheets(self) -> Sheets[S]:
        return cast("Sheets[S]", self._part("sheets", "SHEETS"))

    @property
    def encoding(self) -> Encoding[S]:
        return cast("Encoding[S]", self._part("study.encoding", "ENCODING"))

    @property
    def tally(self) -> Tally:
        return cast("Tally", self._part("study.tally", "TALLY"))

    @property
    def editor(self) -> Editor:
        return cast("Editor", self._part("editor.editor", "EDITOR"))

    def form(self, t: Words) -> Form:
        return cast("Form", self._part("view.form", "form")(t))

    def rulebook(self, t: Words) -> Rulebook:
        return cast("Rulebook", self._part("teach.rulebook", "rulebook")(t))

    def tutorial(self, t: Words) -> list[Lesson]:
        return cast("list[Lesson]", self._part("teach.tutorial", "tutorial")(t))

    def has(self, part: Literal["engine", "sheets", "editor", "rulebook", "tutorial", "tally", "encoding"]) -> bool:
        """Whether the game supplies a part that it may leave out. Asking loads nothing."""
        folder = {"engine": "player.", "editor": "editor.", "sheets": "", "tally": "study.", "encoding": "study."}
        return find_spec(f"wasserspiele.games.{self.name}.{folder.get(part, 'teach.')}{part}") is not None

    def _part(self, module: str, name: str) -> Any:
        return getattr(import_module(f"wasserspiele.games.{self.name}.{module}"), name)
