"""A moment of #meeresart."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from wasserspiele.core.state import Json, State
from wasserspiele.games.meeresart.rules.board import Board, steps_to_nearest
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.pieces import Declaration, Encounter, Opening, Rescuer, Swim, seat_of


@dataclass(frozen=True, slots=True, repr=False)
class SeaState(State):
    """What is on the table. `rules.PlayableSeaState` adds who acts, what may be done and what follows."""

    game = "meeresart"

    options: Options
    turn: int
    """The seat on turn. It is 0 during the opening."""
    turns: int
    """How many turns the team has taken."""
    waiting: tuple[str, ...]
    """The fields on which swimmers wait, in board order."""
    rescuers: tuple[Rescuer, ...]
    """All rescuers, ordered by seat and then by number."""
    opening: Opening | None = None
    declared: Declaration | None = None
    """What the seat on turn has declared, until it has moved or passed."""
    total: int | None = None
    """What the seat on turn has rolled, until it has moved or passed."""
    encounter: Encounter | None = None
    """The encounter that awaits its roll."""
    owed: tuple[Swim, ...] = ()
    """The swims that must be made before the turn ends, in order. A rescuer that owes one blocks no field."""
    identities: tuple[int, ...] = field(default=(), compare=False)
    """Which people are in the water. See `people`."""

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
        """The rescuers that block a field: those that are not aboard and owe no swim."""
        owing = [swim.rescuer for swim in self.owed]
        return [rescuer for rescuer in self.rescuers if not rescuer.aboard and rescuer.name not in owing]

    def steps_to_nearest_swimmer(self, origin: str) -> int:
        return steps_to_nearest(self.board, self.waiting)[origin]

    def with_rescuer(self, rescuer: Rescuer) -> Self:
        """A copy in which this rescuer replaces the one of its name. It applies no rule."""
        return replace(self, rescuers=tuple(rescuer if each.name == rescuer.name else each for each in self.rescuers))

    def with_identities(self, identities: Sequence[int]) -> Self:
        return replace(self, identities=tuple(identities))

    def outcome(self, faces: Sequence[int]) -> str:
        return "roll:" + "+".join(map(str, faces))

    def position(self) -> Json:
        under_way = {
            "opening": self.opening and {"seats": list(self.opening.seats), "rolls": list(self.opening.rolls)},
            "declared": self.declared and self.declared.value,
            "total": self.total,
            "encounter": self.encounter and {"arriver": self.encounter.arriver, "resident": self.encounter.resident},
            "owed": [
                {"rescuer": swim.rescuer, "steps": swim.steps, "way": swim.way.value, "partner": swim.partner}
                for swim in self.owed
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
