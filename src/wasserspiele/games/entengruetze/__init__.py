"""Entengrütze: a tactical pond game for 2–4."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from wasserspiele.contracts.game import Game
from wasserspiele.core.pickles import keep_old_names
from wasserspiele.games.entengruetze.art import LOOKS
from wasserspiele.games.entengruetze.rules.fair_start import is_fair_start
from wasserspiele.games.entengruetze.rules.options import PLAYERS, Options
from wasserspiele.games.entengruetze.rules.position import from_position
from wasserspiele.games.entengruetze.rules.state import PondState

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
    from wasserspiele.locales import Words


class PondGame(Game[PondState]):
    name = PondState.game
    title = "Entengrütze"
    rules_version = 1
    players = PLAYERS
    cooperative = False
    looks = LOOKS
    options_model = Options

    def from_position(self, position: Mapping[str, Any]) -> PondState:
        return from_position(position)

    def rematch_start(self, start: PondState) -> PondState:
        """The first move goes round. A start that has food in the pond is from the middle of a game, and stays.

        So does a fair start, or else one seat would get both the first move and what makes up for it.
        """
        stays = any(start.food) or is_fair_start(start)
        return start if stays else replace(start, turn=(start.turn + 1) % start.players)

    @property
    def presenter(self) -> Presenter[PondState]:
        from wasserspiele.games.entengruetze.view.presenter import PRESENTER

        return PRESENTER

    @property
    def easy(self) -> Callable[[PondState, Random], str]:
        from wasserspiele.games.entengruetze.player.easy import choose

        return choose

    def form(self, t: Words) -> Form:
        from wasserspiele.games.entengruetze.view.form import form

        return form(t)

    @property
    def engine(self) -> Engine[PondState]:
        from wasserspiele.games.entengruetze.player.engine import ENGINE

        return ENGINE

    @property
    def sheets(self) -> Sheets[PondState]:
        from wasserspiele.games.entengruetze.sheets import SHEETS

        return SHEETS

    @property
    def editor(self) -> Editor:
        from wasserspiele.games.entengruetze.editor.editor import EDITOR

        return EDITOR

    def rulebook(self, t: Words, start: PondState | None = None, looks: Sequence[str] = ()) -> Rulebook:
        from wasserspiele.games.entengruetze.teach.rulebook import rulebook

        return rulebook(start or self.new({}), tuple(dict.fromkeys((*looks, *self.looks))), t)

    def tutorial(self, t: Words) -> list[Lesson]:
        from wasserspiele.games.entengruetze.teach.tutorial import tutorial

        return tutorial(t)

    @property
    def puzzles(self) -> Puzzles[PondState]:
        from wasserspiele.games.entengruetze.teach.puzzles import PUZZLES

        return PUZZLES

    @property
    def tally(self) -> Tally:
        from wasserspiele.games.entengruetze.study.tally import TALLY

        return TALLY

    @property
    def encoding(self) -> Encoding[PondState]:
        from wasserspiele.games.entengruetze.study.encoding import ENCODING

        return ENCODING

    def batch_kernel(self, start: PondState) -> BatchKernel[PondState]:
        from wasserspiele.games.entengruetze.study.batches import PondBatchKernel

        return PondBatchKernel(start)

    @property
    def chronicle(self) -> Chronicle[PondState]:
        from wasserspiele.games.entengruetze.view.chronicle import CHRONICLE

        return CHRONICLE


GAME = PondGame()

keep_old_names(
    __name__,
    {
        "encoding:PondEncoding": "study.encoding:PondEncoding",
        "events:Refused": "rules.events:Refused",
        "options:Options": "rules.options:Options",
        "pond:Field": "rules.pond:Field",
        "state:PondState": "rules.rules:PlayablePondState",
    },
)
