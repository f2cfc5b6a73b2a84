"""The rules of Entengrütze. They decide every real move; the kernel only imitates them."""

import re
from dataclasses import replace
from typing import TypeVar

from wasserspiele.core.errors import Common, IllegalAction
from wasserspiele.core.state import CHANCE, Actor, Event
from wasserspiele.games.entengruetze.rules.events import (
    Ate,
    Driven,
    FoodPlaced,
    GoalNeared,
    MarkerSlipped,
    Passed,
    Refused,
    Stepped,
    Tussled,
    Won,
)
from wasserspiele.games.entengruetze.rules.pond import FIELDS, INNER, LINES, NEIGHBOURS, Animal, Colour, Field
from wasserspiele.games.entengruetze.rules.state import PondState

T = TypeVar("T")

PASS = "pass"
ACTION = re.compile(r"(red|green|blue|yellow)@[a-h][1-8]|[a-h][1-8][->][a-h][1-8]|pass")


# What may be done


def actor(state: PondState) -> Actor:
    if state.winner is not None:
        return None
    if None in state.food:
        return CHANCE
    clash = tussle(state)
    return clash.stronger.seat if clash else state.turn


def legal_actions(state: PondState) -> list[str]:
    if state.winner is not None:
        return []
    if (colour := state.missing_food) is not None:
        return [f"{colour}@{field}" for field in food_fields(state)]
    if clash := tussle(state):
        return [f"{clash.field}>{field}" for field in drive_fields(state, clash.field)]
    return [f"{origin}-{target}" for origin, target in steps(state)] or [PASS]


def occupied(state: PondState) -> set[Field]:
    return {field for fields in state.animals for field in fields}


def food_fields(state: PondState) -> list[Field]:
    taken = occupied(state)
    return [field for field in INNER if field not in taken and field not in state.food]


def drive_fields(state: PondState, origin: Field) -> list[Field]:
    taken = occupied(state)
    return [field for field in LINES[origin] if field not in taken]


def steps(state: PondState) -> list[tuple[Field, Field]]:
    taken = occupied(state)
    return [
        (origin, target)
        for colour, origin in zip(Colour, state.animals[state.turn], strict=True)
        for target in NEIGHBOURS[origin]
        if target not in taken or equal_strength(state, Animal(state.turn, colour), target) is None
    ]


def equal_strength(state: PondState, animal: Animal, target: Field) -> int | None:
    """The strength that both animals would have after this step into a tussle, if it is the same."""
    clash = tussle(put(state, animal, target))
    return clash.strengths[0] if clash and clash.strengths[0] == clash.strengths[1] else None


def tussle(state: PondState) -> Tussled | None:
    """The tussle that awaits its drive, if two animals share a field."""
    seen: set[Field] = set()
    for fields in state.animals:
        for field in fields:
            if field in seen:
                weaker, stronger = sorted(state.animals_on(field), key=state.strength)
                return Tussled(field, stronger, weaker, (state.strength(stronger), state.strength(weaker)))
            seen.add(field)
    return None


def advance(state: PondState, action: str) -> tuple[PondState, list[Event]]:
    if not isinstance(action, str) or not ACTION.fullmatch(action):
        raise IllegalAction(action, Common.MALFORMED, {"examples": "a3-b3, b3>b7, red@c3, pass"})
    if state.winner is not None:
        raise IllegalAction(action, Common.GAME_OVER)
    events: list[Event] = []
    if (colour := state.missing_food) is not None:
        return place_food(state, colour, _food_field(state, colour, action), events), events
    if clash := tussle(state):
        return drive(state, clash, _drive_field(state, clash, action), events), events
    if action == PASS:
        if steps(state):
            raise IllegalAction(action, Refused.CAN_STEP)
        return next_turn(state), [Passed(state.turn)]
    return step(state, *_step(state, action), events), events


def _food_field(state: PondState, colour: Colour, action: str) -> Field:
    if "@" not in action:
        raise IllegalAction(action, Refused.FOOD_AWAITED)
    if not action.startswith(f"{colour}@"):
        raise IllegalAction(action, Refused.OTHER_FOOD)
    field = FIELDS[action[-2:]]
    if field not in food_fields(state):
        raise IllegalAction(action, Refused.FIELD_TAKEN if field in INNER else Refused.FOOD_ON_RIM)
    return field


def _drive_field(state: PondState, clash: Tussled, action: str) -> Field:
    if not action.startswith(f"{clash.field}>"):
        raise IllegalAction(action, Refused.DRIVE_AWAITED)
    field = FIELDS[action[-2:]]
    if field not in drive_fields(state, clash.field):
        raise IllegalAction(action, Refused.ANIMAL_THERE if field in LINES[clash.field] else Refused.NOT_IN_LINE)
    return field


def _step(state: PondState, action: str) -> tuple[Animal, Field]:
    if "-" not in action:
        raise IllegalAction(action, Refused.STEP_AWAITED)
    origin, target = FIELDS[action[:2]], FIELDS[action[-2:]]
    if origin not in state.animals[state.turn]:
        raise IllegalAction(action, Refused.NO_OWN_ANIMAL)
    if target not in NEIGHBOURS[origin]:
        raise IllegalAction(action, Refused.NOT_ADJACENT)
    [animal] = state.animals_on(origin)
    if (strength := equal_strength(state, animal, target)) is not None:
        raise IllegalAction(action, Refused.EQUAL_STRENGTH, {"strength": strength})
    return animal, target


# What follows


def place_food(state: PondState, colour: Colour, field: Field, events: list[Event]) -> PondState:
    events.append(FoodPlaced(colour, field))
    return replace(state, food=_with(state.food, colour, field))


def step(state: PondState, animal: Animal, target: Field, events: list[Event]) -> PondState:
    events.append(Stepped(animal, state.field_of(animal), target))
    state = pay_for_step(put(state, animal, target), events)
    if clash := tussle(state):
        events.append(clash)
        return state
    return end_move(eat(state, animal, events), events)


def pay_for_step(state: PondState, events: list[Event]) -> PondState:
    seat = state.turn
    if state.options.each_step == "goal" and state.goals[seat] > 0:
        events.append(GoalNeared(seat, state.goals[seat] - 1))
        return replace(state, goals=_with(state.goals, seat, state.goals[seat] - 1))
    if state.options.each_step == "marker" and state.markers[seat] > 0:
        events.append(MarkerSlipped(seat, state.markers[seat] - 1))
        return replace(state, markers=_with(state.markers, seat, state.markers[seat] - 1))
    return state


def drive(state: PondState, clash: Tussled, target: Field, events: list[Event]) -> PondState:
    events.append(Driven(clash.weaker, clash.field, target, clash.stronger))
    state = eat(put(state, clash.weaker, target), clash.stronger, events)
    if state.options.driven_eats:
        state = eat(state, clash.weaker, events)
    return end_move(state, events)


def eat(state: PondState, animal: Animal, events: list[Event]) -> PondState:
    """Nothing happens unless the food under the animal has its colour."""
    field = state.field_of(animal)
    if state.food[animal.colour] != field:
        return state
    worth = state.worth(animal)
    marker = max(0, state.markers[animal.seat] + worth)
    events.append(Ate(animal, field, worth, marker))
    return replace(
        state, markers=_with(state.markers, animal.seat, marker), food=_with(state.food, animal.colour, None)
    )


def end_move(state: PondState, events: list[Event]) -> PondState:
    winner = furthest_past_goal(state)
    if winner is None:
        return next_turn(state)
    events.append(Won(winner))
    return replace(state, winner=winner)


def furthest_past_goal(state: PondState) -> int | None:
    """Of the seats that have reached their goal stone, the one furthest past it; the first from the mover on a tie."""
    order = [(state.turn + n) % state.players for n in range(state.players)]
    leader = max(order, key=lambda seat: state.markers[seat] - state.goals[seat])
    return leader if state.markers[leader] >= state.goals[leader] else None


def next_turn(state: PondState) -> PondState:
    return replace(state, turn=(state.turn + 1) % state.players)


def put(state: PondState, animal: Animal, field: Field) -> PondState:
    """Move an animal and nothing else. Its seat's discs follow."""
    fields = _with(state.animals[animal.seat], animal.colour, field)
    return replace(state, animals=_with(state.animals, animal.seat, fields))


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


class PlayablePondState(PondState):
    """A state with the rules above as its methods. Every state of a game is one of these."""

    __slots__ = ()

    actor = property(actor)
    legal_actions = legal_actions
    advance = advance  # type: ignore[assignment]  # `replace` keeps the class, which the annotations cannot say.
