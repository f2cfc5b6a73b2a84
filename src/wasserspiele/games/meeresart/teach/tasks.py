"""The task of the sea's puzzles. The solver decides for all seats, and the coming dice lie open."""

from dataclasses import dataclass
from typing import Self

from wasserspiele.contracts.puzzles import Attempt
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import Json
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.rules import PASS
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import Words

_MOVE = 4
"""What the need for one more move adds to the shortfall, in fields."""


@dataclass(frozen=True, slots=True)
class Rescue(Attempt[SeaState]):
    """Have everyone aboard after at most `turns` turns. Each roll takes the next of `faces`, while they last."""

    state: SeaState
    turns: int
    faces: tuple[int, ...]
    begun: int = 0
    """How many turns have been declared."""
    used: int = 0
    """How many faces have been rolled."""

    @property
    def task(self) -> Json:
        return {"kind": "rescue", "turns": self.turns, "faces": list(self.faces)}

    @property
    def length(self) -> int:
        return self.turns

    @property
    def solved(self) -> bool | None:
        if self.state.won:
            return True
        return False if (self._is_to_declare and self.begun == self.turns) or self._out_of_dice else None

    @property
    def solver_acts(self) -> bool:
        return not self.state.dice

    @property
    def in_first_move(self) -> bool:
        return self.begun == 0 or (self.begun == 1 and self.state.declared is not None)

    @property
    def shortfall(self) -> float:
        state = self.state
        depth = state.board.depth
        afloat = sum(_MOVE + depth[each.at] for each in state.rescuers if not each.aboard)
        return afloat + sum(2 * (_MOVE + depth[field]) for field in state.waiting)

    @property
    def open_dice(self) -> tuple[tuple[int, ...], int]:
        return self.faces, self.used

    @property
    def _out_of_dice(self) -> bool:
        return self.used + self.state.dice > len(self.faces)

    def actions(self) -> list[str]:
        state = self.state
        return [state.outcome(self.faces[self.used :][: state.dice])] if state.dice else state.legal_actions()

    def relevant_actions(self) -> list[str]:
        state = self.state
        if self.begun < self.turns or state.dice or len(state.owed) > 1:
            return self.actions()
        # The very last move is of no use if it ends on an empty field.
        ends = {BOAT, *state.waiting, *(each.at for each in state.rescuers)}
        return [action for action in self.actions() if action != PASS and action.partition(">")[2] in ends]

    def after(self, action: str) -> Self:
        state = self.state.apply(action)
        begun = self.begun + state.turns - self.state.turns
        return type(self)(state, self.turns, self.faces, begun, self.used + self.state.dice)

    def goal(self, cast: Cast, t: Words) -> str:
        return t.plural("Bring everyone aboard in one turn.", "Bring everyone aboard in {n} turns.", self.turns)

    def conditions(self, t: Words) -> str:
        options = self.state.options
        if options.bad_total:
            return t("Obstacles: a 4 alone, or {total} with two dice.", total=options.bad_total)
        return t("With the lifebuoy.") if options.lifebuoy else ""

    def for_paper(self, cast: Cast, t: Words) -> str:
        state = self.state
        if state.players == 1:
            return ""
        order = ", ".join(cast.names[(state.turn + n) % state.players] for n in range(state.players))
        return t(
            "Order of play: {order}. Leaving the boat takes a {launch} or more.",
            order=order,
            launch=state.options.launch,
        )

    def allowance(self, t: Words) -> str:
        turn = self.begun + (self.solved is None and self._is_to_declare)
        return t("Turn {n} of {turns}", n=turn, turns=self.turns)

    @property
    def _is_to_declare(self) -> bool:
        state = self.state
        return state.declared is None and not state.owed and not state.encounter

    def verdict(self, cast: Cast, t: Words) -> str:
        state = self.state
        if self.solved:
            return t("Ahoi! Everyone is aboard.")
        left = state.options.swimmers - state.saved + sum(not each.aboard for each in state.rescuers)
        if self._out_of_dice:
            return t.plural(
                "The dice run out with one person still in the water.",
                "The dice run out with {n} people still in the water.",
                left,
            )
        return t.plural(
            "After the last turn, one person is still in the water.",
            "After the last turn, {n} people are still in the water.",
            left,
        )
