"""How far an animal is from its food, and what the meal would be worth there."""

from wasserspiele.games.entengruetze.rules.pond import Animal, Field, steps_between
from wasserspiele.games.entengruetze.rules.state import PondState


def steps_to_food(state: PondState, animal: Animal) -> int:
    return steps_between(state.field_of(animal), _food(state, animal))


def worth_on_arrival(state: PondState, animal: Animal) -> int:
    """The meal's worth if the animal went there and its seat's other animals stayed."""
    return state.with_animal(animal, _food(state, animal)).worth(animal)


def _food(state: PondState, animal: Animal) -> Field:
    """Food that has not been placed yet counts as lying under the animal."""
    return state.food[animal.colour] or state.field_of(animal)
