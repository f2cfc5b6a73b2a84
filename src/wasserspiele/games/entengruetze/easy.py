"""The `easy` bot plays like a child who has understood the goal: it heads for tasty food, and ignores the others."""

from random import Random

from wasserspiele.games.entengruetze import rules
from wasserspiele.games.entengruetze.pond import COLOURS, FIELDS, Animal, Field
from wasserspiele.games.entengruetze.state import PondState

WHIM = 2.5
"""Chance adds up to this much to each step's appeal. One field less to swim is worth 1."""


def choose(state: PondState, rng: Random) -> str:
    clash = rules.tussle(state)
    actions = state.legal_actions()
    if clash is not None:
        own = clash.weaker.seat == clash.stronger.seat
        return max(actions, key=lambda drive: _drive_appeal(state, clash.weaker, drive, own=own) + rng.random())
    if actions == ["pass"]:
        return "pass"
    return max(actions, key=lambda step: _step_appeal(state, step) + WHIM * rng.random())


def _step_appeal(state: PondState, step: str) -> float:
    origin, target = (FIELDS[name] for name in step.split("-"))
    animal = Animal(state.turn, COLOURS[state.animals[state.turn].index(origin)])
    after = rules.put(state, animal, target)
    distance, worth = _distance(after, animal), _worth_on_arrival(after, animal)
    if distance == 0:
        return 10.0 if worth > 0 else -10.0
    if distance < _distance(state, animal) and worth > 0:
        return 6.0 - distance / 2 - 3 * bool(state.animals_on(target))
    # With nothing tasty in reach, it thickens the colour of the food that it is closest to.
    keenest = min((Animal(state.turn, colour) for colour in COLOURS), key=lambda each: _distance(state, each))
    return float(_worth_on_arrival(after, keenest) - _worth_on_arrival(state, keenest))


def _drive_appeal(state: PondState, driven: Animal, drive: str, *, own: bool) -> float:
    """Its own animals go towards their food, and the others' away from it."""
    after = rules.put(state, driven, FIELDS[drive.partition(">")[2]])
    distance = _distance(after, driven)
    if not own:
        return min(distance, 3)
    return -distance if distance or after.worth(driven) > 0 else -10


def _food(state: PondState, animal: Animal) -> Field:
    """No food is missing while a seat acts."""
    return state.food[animal.colour] or state.field_of(animal)


def _distance(state: PondState, animal: Animal) -> int:
    field, food = state.field_of(animal), _food(state, animal)
    return abs(field.x - food.x) + abs(field.y - food.y)


def _worth_on_arrival(state: PondState, animal: Animal) -> int:
    return rules.put(state, animal, _food(state, animal)).worth(animal)
