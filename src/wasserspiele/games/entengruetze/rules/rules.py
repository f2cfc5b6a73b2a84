"""The rules of Entengrütze. They decide every real move; the kernel only imitates them."""

import re
from dataclasses import replace

from wasserspiele.core.errors import Common, IllegalAction
from wasserspiele.core.state import CHANCE, Actor, Event
from wasserspiele.games.entengruetze.rules import pond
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
from wasserspiele.games.entengruetze.rules.pond import FIELDS, Animal, Colour, Field
from wasserspiele.games.entengruetze.rules.state import PondState

PASS = "pass"
ACTION = re.compile(r"(red|green|blue|yellow)@[a-h][1-8]|[a-h][1-8][->][a-h][1-8]|pass")


# What may be done


def actor(state: PondState) -> Actor:
    if state.winner is not None:
        return None
    if None in state.food:
        return CHANCE
    tussled = tussle(state)
    return tussled.stronger.seat if tussled else state.turn


def legal_actions(state: PondState) -> list[str]:
    if state.winner is not None:
        return []
    if (colour := state.missing_food) is not None:
        return [f"{colour}@{field}" for field in food_fields(state)]
    if tussled := tussle(state):
        return [f"{tussled.field}>{field}" for field in drive_fields(state, tussled.field)]
    return [f"{origin}-{target}" for origin, target in steps(state)] or [PASS]


def occupied(state: PondState) -> set[Field]:
    return {field for fields in state.animals for field in fields}


def food_fields(state: PondState) -> list[Field]:
    taken = occupied(state)
    return [field for field in pond.INNER if field not in taken and field not in state.food]


def drive_fields(state: PondState, origin: Field) -> list[Field]:
    taken = occupied(state)
    return [field for field in pond.LINES[origin] if field not in taken]


def steps(state: PondState) -> list[tuple[Field, Field]]:
    taken = occupied(state)
    return [
        (origin, target)
        for colour, origin in zip(Colour, state.animals[state.turn], strict=True)
        for target in pond.NEIGHBOURS[origin]
        if target not in taken or equal_strength(state, Animal(state.turn, colour), target) is None
    ]


def equal_strength(state: PondState, animal: Animal, target: Field) -> int | None:
    """The strength that both animals would have after this step into a tussle, if it is the same."""
    tussled = tussle(state.with_animal(animal, target))
    return tussled.strengths[0] if tussled and tussled.strengths[0] == tussled.strengths[1] else None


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
    if tussled := tussle(state):
        return drive(state, tussled, _drive_field(state, tussled, action), events), events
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
        raise IllegalAction(action, Refused.FIELD_TAKEN if field in pond.INNER else Refused.FOOD_ON_RIM)
    return field


def _drive_field(state: PondState, tussled: Tussled, action: str) -> Field:
    if not action.startswith(f"{tussled.field}>"):
        raise IllegalAction(action, Refused.DRIVE_AWAITED)
    field = FIELDS[action[-2:]]
    if field not in drive_fields(state, tussled.field):
        raise IllegalAction(action, Refused.ANIMAL_THERE if field in pond.LINES[tussled.field] else Refused.NOT_IN_LINE)
    return field


def _step(state: PondState, action: str) -> tuple[Animal, Field]:
    if "-" not in action:
        raise IllegalAction(action, Refused.STEP_AWAITED)
    origin, target = FIELDS[action[:2]], FIELDS[action[-2:]]
    if origin not in state.animals[state.turn]:
        raise IllegalAction(action, Refused.NO_OWN_ANIMAL)
    if target not in pond.NEIGHBOURS[origin]:
        raise IllegalAction(action, Refused.NOT_ADJACENT)
    [animal] = state.animals_on(origin)
    if (strength := equal_strength(state, animal, target)) is not None:
        raise IllegalAction(action, Refused.EQUAL_STRENGTH, {"strength": strength})
    return animal, target


# What follows


def place_food(state: PondState, colour: Colour, field: Field, events: list[Event]) -> PondState:
    events.append(FoodPlaced(colour, field))
    return state.with_food(colour, field)


def step(state: PondState, animal: Animal, target: Field, events: list[Event]) -> PondState:
    origin = state.field_of(animal)
    events.append(Stepped(animal, origin, target, pond.raised_colour(origin, target)))
    state = pay_for_step(state.with_animal(animal, target), events)
    if tussled := tussle(state):
        events.append(tussled)
        return state
    return end_move(eat(state, animal, events), events)


def pay_for_step(state: PondState, events: list[Event]) -> PondState:
    seat = state.turn
    if state.options.each_step == "goal" and state.goals[seat] > 0:
        events.append(GoalNeared(seat, state.goals[seat] - 1))
        return state.with_goal(seat, state.goals[seat] - 1)
    if state.options.each_step == "marker" and state.markers[seat] > 0:
        events.append(MarkerSlipped(seat, state.markers[seat] - 1))
        return state.with_marker(seat, state.markers[seat] - 1)
    return state


def drive(state: PondState, tussled: Tussled, target: Field, events: list[Event]) -> PondState:
    origin = tussled.field
    raised = pond.raised_colour(origin, target)
    length = pond.steps_between(origin, target)
    events.append(Driven(tussled.weaker, origin, target, tussled.stronger, raised, length))
    state = eat(state.with_animal(tussled.weaker, target), tussled.stronger, events)
    if state.options.driven_eats:
        state = eat(state, tussled.weaker, events)
    return end_move(state, events)


def eat(state: PondState, animal: Animal, events: list[Event]) -> PondState:
    """An animal eats the food under it if that has its colour. The marker never goes behind the start."""
    field = state.field_of(animal)
    if state.food[animal.colour] != field:
        return state
    discs = state.discs(animal.seat)
    values = discs[animal.colour], discs[animal.colour.opposite]
    worth = state.worth(animal)
    marker = max(0, state.markers[animal.seat] + worth)
    events.append(Ate(animal, field, values, worth, marker - state.markers[animal.seat], marker))
    return state.with_marker(animal.seat, marker).with_food(animal.colour, None)


def end_move(state: PondState, events: list[Event]) -> PondState:
    winner = furthest_past_goal(state)
    if winner is None:
        return next_turn(state)
    events.append(Won(winner))
    return replace(state, winner=winner)


def furthest_past_goal(state: PondState) -> int | None:
    """The winner: of the seats that have reached their goal stone, the one that is furthest past it.

    A tie goes to the seat that comes first in the order of play, counted from the seat on turn.
    """
    order = [(state.turn + n) % state.players for n in range(state.players)]
    leader = max(order, key=lambda seat: state.markers[seat] - state.goals[seat])
    return leader if state.markers[leader] >= state.goals[leader] else None


def next_turn(state: PondState) -> PondState:
    return state.with_turn((state.turn + 1) % state.players)


class PlayablePondState(PondState):
    """A state with the rules above as its methods. Every state of a game is one of these."""

    __slots__ = ()

    actor = property(actor)
    legal_actions = legal_actions
    advance = advance  # type: ignore[assignment]  # `replace` keeps the class, which the annotations cannot say.
