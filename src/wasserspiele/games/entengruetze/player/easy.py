"""The `easy` bot plays like a child who has understood the goal: it heads for tasty food, and ignores the others."""

from random import Random

from wasserspiele.games.entengruetze.player.food import steps_to_food, worth_on_arrival
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.pond import COLOURS, FIELDS, Animal
from wasserspiele.games.entengruetze.rules.state import PondState

NOISE = 4.0
"""The most that chance adds to a step's appeal, which is the score that the bot picks its step by."""


def choose(state: PondState, rng: Random) -> str:
    return choose_among(state, state.legal_actions(), rng)


def choose_among(state: PondState, actions: list[str], rng: Random) -> str:
    tussle = rules.tussle(state)
    if tussle is not None:
        own = tussle.weaker.seat == tussle.stronger.seat
        return max(actions, key=lambda drive: _drive_appeal(state, tussle.weaker, drive, own=own) + rng.random())
    if actions == [rules.PASS]:
        return rules.PASS
    return max(actions, key=lambda step: step_appeal(state, step) + NOISE * rng.random())


def step_appeal(state: PondState, step: str) -> float:
    origin, target = (FIELDS[name] for name in step.split("-"))
    animal = Animal(state.turn, COLOURS[state.animals[state.turn].index(origin)])
    after = state.with_animal(animal, target)
    distance = steps_to_food(after, animal)
    worth = worth_on_arrival(after, animal)
    if distance == 0:
        return 10.0 if worth > 0 else -10.0
    if distance < steps_to_food(state, animal) and worth > 0:
        return 6.0 - distance / 2 - 3 * bool(state.animals_on(target))
    # With nothing tasty in reach, it raises the colour of the food that it is closest to.
    nearest = min((Animal(state.turn, colour) for colour in COLOURS), key=lambda each: steps_to_food(state, each))
    return float(worth_on_arrival(after, nearest) - worth_on_arrival(state, nearest))


def _drive_appeal(state: PondState, driven: Animal, drive: str, *, own: bool) -> float:
    """Its own animals go towards their food, and the others' away from it."""
    after = state.with_animal(driven, FIELDS[drive.partition(">")[2]])
    distance = steps_to_food(after, driven)
    if not own:
        return min(distance, 3)
    return -distance if distance or after.worth(driven) > 0 else -10
