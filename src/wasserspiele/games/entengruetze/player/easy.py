"""The `easy` bot plays like a child who has understood the goal: it heads for tasty food, and ignores the others."""

from random import Random

from wasserspiele.games.entengruetze.player.prospects import way_to_food, worth_on_arrival
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.pond import COLOURS, FIELDS, Animal
from wasserspiele.games.entengruetze.rules.state import PondState

WHIM = 4.0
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
    distance, worth = way_to_food(after, animal), worth_on_arrival(after, animal)
    if distance == 0:
        return 10.0 if worth > 0 else -10.0
    if distance < way_to_food(state, animal) and worth > 0:
        return 6.0 - distance / 2 - 3 * bool(state.animals_on(target))
    # With nothing tasty in reach, it thickens the colour of the food that it is closest to.
    keenest = min((Animal(state.turn, colour) for colour in COLOURS), key=lambda each: way_to_food(state, each))
    return float(worth_on_arrival(after, keenest) - worth_on_arrival(state, keenest))


def _drive_appeal(state: PondState, driven: Animal, drive: str, *, own: bool) -> float:
    """Its own animals go towards their food, and the others' away from it."""
    after = rules.put(state, driven, FIELDS[drive.partition(">")[2]])
    distance = way_to_food(after, driven)
    if not own:
        return min(distance, 3)
    return -distance if distance or after.worth(driven) > 0 else -10
