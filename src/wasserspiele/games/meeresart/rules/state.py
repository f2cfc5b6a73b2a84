"""A moment of #meeresart."""

from collections.abc import Sequence
from dataclasses import dataclass

from wasserspiele.core.state import Json, State
from wasserspiele.games.meeresart.rules.board import Board
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.pieces import Declaration, Encounter, Opening, Rescuer, Swim, seat_of


@dataclass(frozen=True, slots=True, repr=False)
class SeaState(State):
    """What is on the table. `rules.PlayableSeaState` adds who acts, what may be done and what follows."""

    game = "meeresart"

    options: Options
    turn: int
    """0 during the opening."""
    turns: int
    waiting: tuple[str, ...]
    """In board order."""
    rescuers: tuple[Rescuer, ...]
    """By seat, then by number."""
    opening: Opening | None = None
    declared: Declaration | None = None
    """From the declaration until the turn's free move is made."""
    total: int | None = None
    """From the roll until the turn's free move is made."""
    encounter: Encounter | None = None
    """One that awaits its roll."""
    owed: tuple[Swim, ...] = ()
    """The first is the next to be made. Their rescuers are lifted."""

    @property
    def board(self) -> Board:
        return self.options.board

    @property
    def players(self) -> int:
        return self.options.players

    @property
    def saved(self) -> int:
        return self.options.swimmers - len(self.waiting) - sum(rescuer.escorts for rescuer in self.rescuers)

    @property
    def won(self) -> bool:
        return not self.waiting and all(rescuer.aboard for rescuer in self.rescuers)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(range(self.players)) if self.won else ()

    @property
    def dice(self) -> int:
        if self.opening:
            return 1
        if self.encounter:
            return 2
        if self.declared is None or self.total is not None:
            return 0
        return 2 if self.declared is Declaration.TOGETHER and not self.options.one_die else 1

    def rescuer(self, name: str) -> Rescuer:
        return self.rescuers[seat_of(name) * self.options.figures + int(name[1]) - 1]

    def team(self, seat: int) -> tuple[Rescuer, ...]:
        return self.rescuers[seat * self.options.figures : (seat + 1) * self.options.figures]

    def afloat(self) -> list[Rescuer]:
        """The rescuers that stand on a field: neither aboard nor lifted."""
        lifted = [move.rescuer for move in self.owed]
        return [rescuer for rescuer in self.rescuers if not rescuer.aboard and rescuer.name not in lifted]

    def outcome(self, faces: Sequence[int]) -> str:
        return "roll:" + "+".join(map(str, faces))

    def position(self) -> Json:
        under_way = {
            "opening": self.opening and {"seats": list(self.opening.seats), "rolls": list(self.opening.rolls)},
            "declared": self.declared and self.declared.value,
            "total": self.total,
            "encounter": self.encounter and {"arriver": self.encounter.arriver, "resident": self.encounter.resident},
            "owed": [
                {"rescuer": move.rescuer, "steps": move.steps, "way": move.way.value, "partner": move.partner}
                for move in self.owed
            ],
        }
        if self.opening == Opening(tuple(range(self.players))):
            del under_way["opening"]
        return {
            "game": self.game,
            "options": self.options.data(),
            "turn": None if self.opening else self.turn,
            "turns": self.turns,
            "waiting": list(self.waiting),
            "saved": self.saved,
            "figures": {
                each.name: {"at": each.at, "from": each.came_from, "escorts": each.escorts} for each in self.rescuers
            },
            **{key: value for key, value in under_way.items() if value},
        }
