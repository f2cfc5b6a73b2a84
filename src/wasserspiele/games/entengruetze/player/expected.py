"""The moves that the search expects.

The search gives them as a line of actions. Here the rules play that line, so that what a hint says about it is true.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from wasserspiele.core.state import Event
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, FoodPlaced, Passed, Stepped, Tussled
from wasserspiele.games.entengruetze.rules.state import PondState

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class ExpectedMove:
    """A step with its drive and its meals."""

    before: PondState
    after: PondState
    events: tuple[Event, ...]
    number: int
    """How many moves the advised seat has made in the line, this one included."""
    certain: bool
    """Whether the move depends on no roll, because the line places no food before it."""

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def drive(self) -> Driven | None:
        return next(iter(self.all(Driven)), None)


def expected_moves(state: PondState, line: Sequence[str]) -> list[ExpectedMove]:
    moves: list[ExpectedMove] = []
    events: list[Event] = []
    seat = state.actor
    before = state
    certain = True
    # If the line begins with a drive after the advised seat's own step, that is its first move.
    number = int(rules.tussle(state) is not None and state.turn == seat)
    for action in line:
        mover = state.turn
        state, caused = state.advance(action)
        if isinstance(caused[0], FoodPlaced):
            before = state
            certain = False
            continue
        number += mover == seat and isinstance(caused[0], Stepped | Passed)
        events += caused
        if not isinstance(caused[-1], Tussled):
            moves.append(ExpectedMove(before, state, tuple(events), number, certain))
            before = state
            events = []
    return moves


def meals_of_present_food(moves: Sequence[ExpectedMove]) -> Iterator[tuple[ExpectedMove, Ate]]:
    """The meals of food that is on the pond now. Where later food lands is only the line's guess."""
    eaten = set()
    for move in moves:
        for meal in move.all(Ate):
            if meal.animal.colour not in eaten:
                eaten.add(meal.animal.colour)
                yield move, meal
