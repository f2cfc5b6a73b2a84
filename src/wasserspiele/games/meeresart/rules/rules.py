"""The rules of #meeresart, written to be read. The kernel is tested against them."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from itertools import product

from wasserspiele.core.errors import Common, IllegalAction
from wasserspiele.core.state import CHANCE, Actor, Event
from wasserspiele.games.meeresart.rules.board import BOAT, FIELD_ID
from wasserspiele.games.meeresart.rules.events import (
    Began,
    Cooperated,
    Declared,
    Met,
    Moved,
    MustMoveOn,
    OpeningRolled,
    OpeningTied,
    Passed,
    PickedUp,
    Quarrelled,
    Refused,
    Rolled,
    Saved,
    SetDown,
    Won,
)
from wasserspiele.games.meeresart.rules.people import follow
from wasserspiele.games.meeresart.rules.pieces import Declaration, Encounter, Opening, Rescuer, Swim, seat_of
from wasserspiele.games.meeresart.rules.routes import Route, Way, routes
from wasserspiele.games.meeresart.rules.state import SeaState

PASS = "pass"
ACTION = re.compile(rf"alone|together|pass|roll:[1-6](\+[1-6])?|[A-E][1-5]>{FIELD_ID.pattern}")
OBSTACLE_ALONE = 4
ONE_DIE_BONUS = 3
HIGHEST_QUARREL = 4


# What may be done


def actor(state: SeaState) -> Actor:
    if state.dice:
        return CHANCE
    if state.owed:
        return seat_of(state.owed[0].rescuer)
    return None if state.won else state.turn


def legal_actions(state: SeaState) -> list[str]:
    if state.dice:
        return [state.outcome(faces) for faces in product(range(1, 7), repeat=state.dice)]
    if state.won:
        return []
    if not state.owed and state.declared is None:
        return [declaration.value for declaration in declarations(state)]
    ends = [f"{swim.rescuer}>{end}" for swim in swims(state) for end in destinations(state, swim)]
    return [PASS, *ends] if may_pass(state) else ends


def declarations(state: SeaState) -> list[Declaration]:
    possible = {kind_of(rescuer) for rescuer in state.team(state.turn)}
    return [declaration for declaration in Declaration if declaration in possible]


def kind_of(rescuer: Rescuer) -> Declaration:
    return Declaration.TOGETHER if rescuer.escorts else Declaration.ALONE


def swims(state: SeaState) -> list[Swim]:
    """The swim that is owed next, or else those that the turn's roll allows."""
    if state.owed or state.total is None:
        return list(state.owed[:1])
    way = Way.HOMEWARD if obstacle(state) else Way.ANY
    return [
        Swim(rescuer.name, state.total, Way.ANY if rescuer.aboard else way)
        for rescuer in state.team(state.turn)
        if _hindrance(state, rescuer) is None
    ]


def destinations(state: SeaState, swim: Swim) -> Mapping[str, Route]:
    rescuer = state.rescuer(swim.rescuer)
    return routes(state.board, rescuer.at, rescuer.came_from, swim.steps, swim.way)


def may_pass(state: SeaState) -> bool:
    team = state.team(state.turn)
    return not state.owed and not any(kind_of(rescuer) is state.declared and not rescuer.aboard for rescuer in team)


def obstacle(state: SeaState) -> bool:
    """Whether the turn's roll has brought an obstacle."""
    if state.options.bad_total is None:
        return False
    return state.total == (OBSTACLE_ALONE if state.declared is Declaration.ALONE else state.options.bad_total)


def must_dodge(state: SeaState) -> bool:
    """Whether the turn's roll has brought an obstacle that makes a rescuer turn towards the boat."""
    return not state.owed and any(swim.way is Way.HOMEWARD for swim in swims(state))


def may_launch(state: SeaState) -> bool:
    """Whether the turn's roll is high enough for a rescuer to leave the boat."""
    return state.total is not None and state.total >= state.options.launch


def bonus(state: SeaState, declaration: Declaration) -> int:
    """What is added to a turn's roll after this declaration."""
    return ONE_DIE_BONUS if declaration is Declaration.TOGETHER and state.options.one_die else 0


def has_free_hand(state: SeaState, rescuer: Rescuer) -> bool:
    """Whether the rescuer can take one more swimmer along."""
    return state.options.lifebuoy or not rescuer.escorts


def _hindrance(state: SeaState, rescuer: Rescuer) -> Refused | None:
    """Why this rescuer of the seat on turn may not use the roll."""
    if kind_of(rescuer) is not state.declared:
        return Refused.ESCORTING if rescuer.escorts else Refused.NOT_ESCORTING
    if not rescuer.aboard:
        return None
    aboard = [each for each in state.team(state.turn) if each.aboard]
    if not may_launch(state):
        return Refused.ROLL_TOO_LOW
    if obstacle(state) and len(aboard) < state.options.figures:
        return Refused.OBSTACLE_AT_BOAT
    return None if rescuer is aboard[0] else Refused.NOT_FIRST_ABOARD


def advance(state: SeaState, action: str) -> tuple[SeaState, list[Event]]:
    if not isinstance(action, str) or not ACTION.fullmatch(action):
        raise IllegalAction(action, Common.MALFORMED, {"examples": "alone, together, roll:4, roll:3+5, A1>c4, pass"})
    if state.won:
        raise IllegalAction(action, Common.GAME_OVER)
    events: list[Event] = []
    if state.dice:
        return roll(state, _faces(state, action), events), events
    if not state.owed and state.declared is None:
        return declare(state, _declaration(state, action), events), events
    if action == PASS and may_pass(state):
        events.append(Passed(state.turn))
        return end_turn(replace(state, declared=None, total=None), events), events
    return make_move(state, *_move(state, action), events), events


def _faces(state: SeaState, action: str) -> tuple[int, ...]:
    faces = action.removeprefix("roll:").split("+") if action.startswith("roll:") else []
    if len(faces) != state.dice:
        raise IllegalAction(action, Refused.ONE_DIE_AWAITED if state.dice == 1 else Refused.TWO_DICE_AWAITED)
    return tuple(map(int, faces))


def _declaration(state: SeaState, action: str) -> Declaration:
    if action not in tuple(Declaration):
        raise IllegalAction(action, Refused.DECLARATION_AWAITED)
    if action not in declarations(state):
        raise IllegalAction(action, Refused.NOBODY_ALONE if action == Declaration.ALONE else Refused.NOBODY_TOGETHER)
    return Declaration(action)


def _move(state: SeaState, action: str) -> tuple[Swim, Route]:
    name, _, end = action.partition(">")
    for swim in swims(state):
        if swim.rescuer == name:
            if end not in (ends := destinations(state, swim)):
                raise IllegalAction(action, Refused.NO_ROUTE, {"fields": ", ".join(ends)})
            return swim, ends[end]
    if state.owed:
        raise IllegalAction(action, Refused.MOVE_OWED, {"rescuer": state.owed[0].rescuer})
    if not end:
        raise IllegalAction(action, Refused.MUST_MOVE if action == PASS else Refused.MOVE_AWAITED)
    team = {rescuer.name: rescuer for rescuer in state.team(state.turn)}
    hindrance = _hindrance(state, team[name]) if name in team else None
    first_aboard = next((rescuer.name for rescuer in team.values() if rescuer.aboard), None)
    raise IllegalAction(
        action, hindrance or Refused.NOT_YOURS, {"launch": state.options.launch, "rescuer": first_aboard}
    )


# What follows


def declare(state: SeaState, declaration: Declaration, events: list[Event]) -> SeaState:
    events.append(Declared(state.turn, declaration))
    return replace(state, declared=declaration, turns=state.turns + 1)


def roll(state: SeaState, faces: tuple[int, ...], events: list[Event]) -> SeaState:
    if state.opening:
        return roll_for_first_turn(state, state.opening, faces[0], events)
    if state.encounter:
        return settle_encounter(replace(state, encounter=None), state.encounter, faces, events)
    assert state.declared is not None
    added = bonus(state, state.declared)
    total = sum(faces) + added
    rolled = replace(state, total=total)
    events.append(Rolled(state.turn, state.declared, faces, added, total, obstacle(rolled)))
    return rolled


def roll_for_first_turn(state: SeaState, opening: Opening, face: int, events: list[Event]) -> SeaState:
    events.append(OpeningRolled(opening.roller, face))
    rolls = (*opening.rolls, face)
    if len(rolls) < len(opening.seats):
        return replace(state, opening=Opening(opening.seats, rolls))
    lowest = tuple(seat for seat, rolled in zip(opening.seats, rolls, strict=True) if rolled == min(rolls))
    if len(lowest) > 1:
        events.append(OpeningTied(lowest))
        return replace(state, opening=Opening(lowest))
    events.append(Began(lowest[0]))
    return replace(state, opening=None, turn=lowest[0])


def make_move(state: SeaState, swim: Swim, route: Route, events: list[Event]) -> SeaState:
    hindered = not state.owed and obstacle(state)
    if hindered:
        state = set_down(state, [swim.rescuer], events)
    mover = state.rescuer(swim.rescuer)
    state = replace(state, declared=None, total=None, owed=state.owed[1:])
    events.append(Moved(mover.name, route, swim.way, swim.steps, hindered and not mover.aboard, state.owed))
    state = land(state, replace(mover, at=route[-1], came_from=route[-2]), swim.partner, events)
    return state if state.encounter or state.owed else end_turn(state, events)


def land(state: SeaState, mover: Rescuer, partner: str | None, events: list[Event]) -> SeaState:
    if mover.at == BOAT:
        if mover.escorts:
            events.append(Saved(mover.name, mover.escorts))
        return state.with_rescuer(Rescuer(mover.name))
    resident = next((each.name for each in state.afloat() if each.at == mover.at and each.name != mover.name), None)
    state = state.with_rescuer(mover)
    if resident is not None and resident != partner:
        events.append(Met(mover.name, resident, mover.at))
        return replace(state, encounter=Encounter(mover.name, resident))
    if resident is not None or (mover.at in state.waiting and not has_free_hand(state, mover)):
        events.append(MustMoveOn(mover.name, mover.at, resident))
        return replace(state, owed=(Swim(mover.name, 1, Way.ONWARD, partner), *state.owed))
    if mover.at in state.waiting:
        return pick_up(state, mover, events)
    return state


def pick_up(state: SeaState, rescuer: Rescuer, events: list[Event]) -> SeaState:
    events.append(PickedUp(rescuer.name, rescuer.at, rescuer.escorts + 1))
    state = state.with_rescuer(replace(rescuer, escorts=rescuer.escorts + 1))
    return replace(state, waiting=tuple(field for field in state.waiting if field != rescuer.at))


def settle_encounter(state: SeaState, encounter: Encounter, faces: tuple[int, ...], events: list[Event]) -> SeaState:
    if sum(faces) <= HIGHEST_QUARREL or sum(faces) == state.options.bad_total:
        return quarrel(state, encounter, faces, events)
    return cooperate(state, encounter, faces, events)


def cooperate(state: SeaState, encounter: Encounter, faces: tuple[int, ...], events: list[Event]) -> SeaState:
    owed = _swims_apart(encounter, sum(faces), Way.ANY, Way.ANY)
    events.append(Cooperated(encounter.arriver, encounter.resident, faces, owed))
    return replace(state, owed=owed + state.owed)


def quarrel(state: SeaState, encounter: Encounter, faces: tuple[int, ...], events: list[Event]) -> SeaState:
    both = [encounter.resident, encounter.arriver]
    ways = [Way.HOMEWARD if state.rescuer(name).escorts else Way.BACK for name in both]
    owed = _swims_apart(encounter, sum(faces), *ways)
    events.append(Quarrelled(encounter.arriver, encounter.resident, faces, owed, sum(faces) > HIGHEST_QUARREL))
    return replace(set_down(state, both, events), owed=owed + state.owed)


def _swims_apart(encounter: Encounter, steps: int, residents_way: Way, arrivers_way: Way) -> tuple[Swim, Swim]:
    first = Swim(encounter.resident, steps, residents_way)
    second = Swim(encounter.arriver, steps, arrivers_way, partner=encounter.resident)
    return first, second


def set_down(state: SeaState, names: list[str], events: list[Event]) -> SeaState:
    """These rescuers, who share a field, let go of their swimmers.

    Each swimmer drifts to the nearest free field, which may be that very field. Of equally near fields it takes the
    one furthest from the boat, and then the first in board order.
    """
    board = state.board
    origin = state.rescuer(names[0]).at
    distance = board.distances(origin)
    taken = {*state.waiting, *(each.at for each in state.afloat() if each.name not in names)}
    free = sorted(distance.keys() - taken, key=lambda field: (distance[field], -board.depth[field], board.order[field]))
    waiting = list(state.waiting)
    for rescuer in map(state.rescuer, names):
        for remaining in reversed(range(rescuer.escorts)):
            waiting.append(free.pop(0))
            events.append(SetDown(rescuer.name, origin, waiting[-1], remaining))
        state = state.with_rescuer(replace(rescuer, escorts=0))
    return replace(state, waiting=tuple(sorted(waiting, key=board.order.__getitem__)))


def end_turn(state: SeaState, events: list[Event]) -> SeaState:
    if state.won:
        events.append(Won(state.turns))
        return state
    return replace(state, turn=(state.turn + 1) % state.players)


class PlayableSeaState(SeaState):
    """A state with the rules above as its methods. Every state of a game is one of these."""

    __slots__ = ()

    actor = property(actor)
    legal_actions = legal_actions

    def advance(self, action: str) -> tuple[SeaState, list[Event]]:  # type: ignore[override]
        # `replace` keeps the class, which the annotations cannot say.
        after, events = advance(self, action)
        return follow(self, events, after), events

    def __setstate__(self, values: list[object]) -> None:
        """A pickle of release 1.0 lists the values of all fields but the last, `identities`."""
        for each, value in zip(fields(self), [*values, ()], strict=True):
            object.__setattr__(self, each.name, value)
