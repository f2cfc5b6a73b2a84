"""A moment of Entengrütze."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self, TypeVar

from wasserspiele.core.state import CHANCE, Json, State
from wasserspiele.games.entengruetze.rules.options import Options
from wasserspiele.games.entengruetze.rules.pond import COLOURS, Animal, Colour, Field, discs

T = TypeVar("T")

_discs = lru_cache(maxsize=256)(discs)


@dataclass(frozen=True, slots=True, repr=False)
class PondState(State):
    """What is on the table. `rules.PlayablePondState` adds who acts, what may be done and what follows."""

    game = "entengruetze"

    options: Options
    turn: int
    winner: int | None
    markers: tuple[int, ...]
    goals: tuple[int, ...]
    animals: tuple[tuple[Field, ...], ...]
    """Each animal's field, by seat and colour. Two on one field are in a tussle, and a drive is awaited."""
    food: tuple[Field | None, ...]
    """The field of each colour's food. It is None from the meal until the dice have placed new food."""

    @property
    def players(self) -> int:
        return self.options.players

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.winner is None else (self.winner,)

    @property
    def dice(self) -> int:
        return 2 if self.actor == CHANCE else 0

    @property
    def missing_food(self) -> Colour | None:
        """The food to be placed next."""
        return COLOURS[self.food.index(None)] if None in self.food else None

    def field_of(self, animal: Animal) -> Field:
        return self.animals[animal.seat][animal.colour]

    def swimming(self) -> Iterator[tuple[Animal, Field]]:
        """Every animal with its field."""
        for seat, fields in enumerate(self.animals):
            for colour, field in zip(COLOURS, fields, strict=True):
                yield Animal(seat, colour), field

    def animals_on(self, field: Field) -> list[Animal]:
        return [
            Animal(seat, colour)
            for seat, fields in enumerate(self.animals)
            if field in fields
            for colour in COLOURS
            if fields[colour] == field
        ]

    def discs(self, seat: int) -> tuple[int, int, int, int]:
        return _discs(self.animals[seat])

    def strength(self, animal: Animal) -> int:
        return self.discs(animal.seat)[animal.colour]

    def worth(self, animal: Animal) -> int:
        """How far a meal of this animal would move its marker now."""
        values = self.discs(animal.seat)
        return values[animal.colour] - values[animal.colour.opposite]

    def with_animal(self, animal: Animal, field: Field) -> Self:
        """A copy with the animal on this field. Like the other `with_` methods, it applies no rule."""
        fields = _with(self.animals[animal.seat], animal.colour, field)
        animals = _with(self.animals, animal.seat, fields)
        # Every step needs this copy and the next one, and `replace` would take twice as long.
        return type(self)(self.options, self.turn, self.winner, self.markers, self.goals, animals, self.food)

    def with_turn(self, seat: int) -> Self:
        return type(self)(self.options, seat, self.winner, self.markers, self.goals, self.animals, self.food)

    def with_food(self, colour: Colour, field: Field | None) -> Self:
        return replace(self, food=_with(self.food, colour, field))

    def with_marker(self, seat: int, marker: int) -> Self:
        return replace(self, markers=_with(self.markers, seat, marker))

    def with_goal(self, seat: int, goal: int) -> Self:
        return replace(self, goals=_with(self.goals, seat, goal))

    def outcome(self, faces: Sequence[int]) -> str:
        return f"{self.missing_food}@{Field(*faces)}"

    def position(self) -> Json:
        def by_colour(values: Sequence[object]) -> Json:
            return dict(zip(map(str, COLOURS), values, strict=True))

        return {
            "game": self.game,
            "options": self.options.data(),
            "turn": self.turn,
            "winner": self.winner,
            "markers": list(self.markers),
            "goals": list(self.goals),
            "animals": [by_colour([str(field) for field in fields]) for fields in self.animals],
            "food": by_colour([None if field is None else str(field) for field in self.food]),
            "discs": [by_colour(discs(fields)) for fields in self.animals],
        }


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])
