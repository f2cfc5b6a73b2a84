"""#meeresart: a co-operative rescue game for 1–5."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

from wasserspiele.contracts.game import Game
from wasserspiele.core.pickles import keep_old_names
from wasserspiele.games.meeresart.art import LOOKS
from wasserspiele.games.meeresart.rules.options import PLAYERS, OptionsData, embed_board, name_board
from wasserspiele.games.meeresart.rules.position import from_position
from wasserspiele.games.meeresart.rules.state import SeaState

if TYPE_CHECKING:
    from random import Random

    from wasserspiele.contracts.batches import BatchKernel
    from wasserspiele.contracts.editor import Editor
    from wasserspiele.contracts.encoding import Encoding
    from wasserspiele.contracts.engine import Engine
    from wasserspiele.contracts.form import Form
    from wasserspiele.contracts.logbook import Chronicle
    from wasserspiele.contracts.presenter import Presenter
    from wasserspiele.contracts.puzzles import Puzzles
    from wasserspiele.contracts.sheets import Sheets
    from wasserspiele.contracts.tally import Tally
    from wasserspiele.contracts.teaching import Lesson, Rulebook
    from wasserspiele.contracts.voyage import Voyage
    from wasserspiele.core.state import Json
    from wasserspiele.locales import Words


class SeaGame(Game[SeaState]):
    name = SeaState.game
    title = "#meeresart"
    rules_version = 1
    players = PLAYERS
    cooperative = True
    looks = LOOKS
    options_model = OptionsData

    def from_position(self, position: Mapping[str, Any]) -> SeaState:
        return from_position(position)

    def options_to_row(self, options: Json) -> Json:
        return embed_board(options)

    def options_from_row(self, options: Json) -> Json:
        return name_board(options)

    @property
    def presenter(self) -> Presenter[SeaState]:
        from wasserspiele.games.meeresart.view.presenter import PRESENTER

        return PRESENTER

    @property
    def easy(self) -> Callable[[SeaState, Random], str]:
        from wasserspiele.games.meeresart.player.easy import choose

        return choose

    def form(self, t: Words) -> Form:
        from wasserspiele.games.meeresart.view.form import form

        return form(t)

    @property
    def engine(self) -> Engine[SeaState]:
        from wasserspiele.games.meeresart.player.engine import ENGINE

        return ENGINE

    @cached_property
    def training_mark(self) -> str:
        files = sorted(Path(__file__).parent.glob("player/weights/*.npz"))
        return f"{crc32(b''.join(map(Path.read_bytes, files))):x}"

    @property
    def sheets(self) -> Sheets[SeaState]:
        from wasserspiele.games.meeresart.sheets import SHEETS

        return SHEETS

    @property
    def editor(self) -> Editor:
        from wasserspiele.games.meeresart.editor.editor import EDITOR

        return EDITOR

    def rulebook(self, t: Words, start: SeaState | None = None, looks: Sequence[str] = ()) -> Rulebook:
        from wasserspiele.games.meeresart.teach.rulebook import rulebook

        return rulebook(start or self.new({}), tuple(dict.fromkeys((*looks, *self.looks))), t)

    def tutorial(self, t: Words) -> list[Lesson]:
        from wasserspiele.games.meeresart.teach.tutorial import tutorial

        return tutorial(t)

    @property
    def puzzles(self) -> Puzzles[SeaState]:
        from wasserspiele.games.meeresart.teach.puzzles import PUZZLES

        return PUZZLES

    @property
    def tally(self) -> Tally:
        from wasserspiele.games.meeresart.study.tally import TALLY

        return TALLY

    @property
    def encoding(self) -> Encoding[SeaState]:
        from wasserspiele.games.meeresart.study.encoding import ENCODING

        return ENCODING

    def batch_kernel(self, start: SeaState) -> BatchKernel[SeaState]:
        from wasserspiele.games.meeresart.study.batches import SeaBatchKernel

        return SeaBatchKernel(start)

    @property
    def chronicle(self) -> Chronicle[SeaState]:
        from wasserspiele.games.meeresart.view.chronicle import CHRONICLE

        return CHRONICLE

    @property
    def voyage(self) -> Voyage[SeaState]:
        from wasserspiele.games.meeresart.voyage.seas import VOYAGE

        return VOYAGE


GAME = SeaGame()

keep_old_names(
    __name__,
    {
        "board:Board": "rules.board:Board",
        "board:Field": "rules.board:Field",
        "encoding:SeaEncoding": "study.encoding:SeaEncoding",
        "events:Refused": "rules.events:Refused",
        "options:Options": "rules.options:Options",
        "pieces:Declaration": "rules.pieces:Declaration",
        "pieces:Encounter": "rules.pieces:Encounter",
        "pieces:Move": "rules.pieces:Swim",
        "pieces:Opening": "rules.pieces:Opening",
        "pieces:Rescuer": "rules.pieces:Rescuer",
        "routes:Way": "rules.routes:Way",
        "state:SeaState": "rules.rules:PlayableSeaState",
    },
)
