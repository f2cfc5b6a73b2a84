"""A line of the search, played through by the readable rules, so that what a hint says about it is true."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from wasserspiele.core.state import Event
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, FoodPlaced, Passed, Stepped
from wasserspiele.games.entengruetze.rules.state import PondState

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Move:
    """A step with its drive and its meals."""

    before: PondState
    after: PondState
    events: tuple[Event, ...]
    number: int
    """How many moves the advised seat has made in the line, this one included."""
    certain: bool
    """Whether no food was placed before it."""

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def drive(self) -> Driven | None:
        return next(iter(self.all(Driven)), None)


def moves_of(state: PondState, line: Sequence[str]) -> list[Move]:
    moves: list[Move] = []
    events: list[Event] = []
    seat, before, certain = state.actor, state, True
    number = int(rules.tussle(state) is not None and state.turn == seat)
    for action in line:
        mover = state.turn
        state, caused = state.advance(action)
        if isinstance(caused[0], FoodPlaced):
            before, certain = state, False
            continue
        number += mover == seat and isinstance(caused[0], Stepped | Passed)
        events += caused
        if rules.tussle(state) is None:
            moves.append(Move(before, state, tuple(events), number, certain))
            before, events = state, []
    return moves


def meals_in_sight(moves: Sequence[Move]) -> Iterator[tuple[Move, Ate]]:
    """The meals of food that is on the pond now. Where later food lands is only the line's guess."""
    eaten = set()
    for move in moves:
        for meal in move.all(Ate):
            if meal.animal.colour not in eaten:
                eaten.add(meal.animal.colour)
                yield move, meal
