"""How far an animal is from its food, and what the meal would bring. Missing food counts as under the animal."""

from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.pond import Animal, Field
from wasserspiele.games.entengruetze.rules.state import PondState


def apart(a: Field, b: Field) -> int:
    """The number of steps between two fields."""
    return abs(a.x - b.x) + abs(a.y - b.y)


def way_to_food(state: PondState, animal: Animal) -> int:
    return apart(state.field_of(animal), _food(state, animal))


def worth_on_arrival(state: PondState, animal: Animal) -> int:
    """The meal's worth if the animal went there and its seat's other animals stayed."""
    return rules.put(state, animal, _food(state, animal)).worth(animal)


def _food(state: PondState, animal: Animal) -> Field:
    return state.food[animal.colour] or state.field_of(animal)
