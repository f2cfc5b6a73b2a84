"""The rules of #meeresart, written to be read. The kernel is tested against them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from wasserspiele.core.errors import Common, IllegalAction
from wasserspiele.core.state import CHANCE, Actor, Event
from wasserspiele.games.meeresart.rules import events as ev
from wasserspiele.games.meeresart.rules.board import BOAT, FIELD_ID
from wasserspiele.games.meeresart.rules.events import Refused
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
    ends = [f"{move.rescuer}>{end}" for move in moves(state) for end in destinations(state, move)]
    return [PASS, *ends] if may_pass(state) else ends


def declarations(state: SeaState) -> list[Declaration]:
    possible = {kind_of(rescuer) for rescuer in state.team(state.turn)}
    return [declaration for declaration in Declaration if declaration in possible]


def kind_of(rescuer: Rescuer) -> Declaration:
    return Declaration.TOGETHER if rescuer.escorts else Declaration.ALONE


def moves(state: SeaState) -> list[Swim]:
    """The move that is owed next, or else those that the turn's roll allows."""
    if state.owed or state.total is None:
        return list(state.owed[:1])
    way = Way.HOMEWARD if obstacle(state) else Way.ANY
    return [
        Swim(rescuer.name, state.total, Way.ANY if rescuer.aboard else way)
        for rescuer in state.team(state.turn)
        if _hindrance(state, rescuer) is None
    ]


def destinations(state: SeaState, move: Swim) -> Mapping[str, Route]:
    rescuer = state.rescuer(move.rescuer)
    return routes(state.board, rescuer.at, rescuer.came_from, move.steps, move.way)


def may_pass(state: SeaState) -> bool:
    team = state.team(state.turn)
    return not state.owed and not any(kind_of(rescuer) is state.declared and not rescuer.aboard for rescuer in team)


def obstacle(state: SeaState) -> bool:
    """Whether the turn's roll has brought an obstacle."""
    if state.options.bad_total is None:
        return False
    return state.total == (OBSTACLE_ALONE if state.declared is Declaration.ALONE else state.options.bad_total)


def _hindrance(state: SeaState, rescuer: Rescuer) -> Refused | None:
    """Why this rescuer of the seat on turn may not use the roll."""
    if kind_of(rescuer) is not state.declared:
        return Refused.ESCORTING if rescuer.escorts else Refused.NOT_ESCORTING
    if not rescuer.aboard:
        return None
    aboard = [each for each in state.team(state.turn) if each.aboard]
    if state.total is None or state.total < state.options.launch:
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
        events.append(ev.Passed(state.turn))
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
    for move in moves(state):
        if move.rescuer == name:
            if end not in (ends := destinations(state, move)):
                raise IllegalAction(action, Refused.NO_ROUTE, {"fields": ", ".join(ends)})
            return move, ends[end]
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
    events.append(ev.Declared(state.turn, declaration))
    return replace(state, declared=declaration, turns=state.turns + 1)


def roll(state: SeaState, faces: tuple[int, ...], events: list[Event]) -> SeaState:
    if state.opening:
        return roll_for_first_turn(state, state.opening, faces[0], events)
    if state.encounter:
        return settle(replace(state, encounter=None), state.encounter, faces, events)
    assert state.declared is not None
    total = sum(faces) + (ONE_DIE_BONUS if state.declared is Declaration.TOGETHER and state.options.one_die else 0)
    rolled = replace(state, total=total)
    events.append(ev.Rolled(state.turn, state.declared, faces, total, obstacle(rolled)))
    return rolled


def roll_for_first_turn(state: SeaState, opening: Opening, face: int, events: list[Event]) -> SeaState:
    events.append(ev.OpeningRolled(opening.roller, face))
    rolls = (*opening.rolls, face)
    if len(rolls) < len(opening.seats):
        return replace(state, opening=Opening(opening.seats, rolls))
    lowest = tuple(seat for seat, rolled in zip(opening.seats, rolls, strict=True) if rolled == min(rolls))
    if len(lowest) > 1:
        events.append(ev.OpeningTied(lowest))
        return replace(state, opening=Opening(lowest))
    events.append(ev.Began(lowest[0]))
    return replace(state, opening=None, turn=lowest[0])


def make_move(state: SeaState, move: Swim, route: Route, events: list[Event]) -> SeaState:
    owed = bool(state.owed)
    if not owed and obstacle(state):
        state = set_down(state, [move.rescuer], events)
    mover = state.rescuer(move.rescuer)
    events.append(ev.Moved(mover.name, route, move.way, owed, mover.escorts))
    state = replace(state, declared=None, total=None, owed=state.owed[1:])
    state = land(state, replace(mover, at=route[-1], came_from=route[-2]), move.partner, events)
    return state if state.encounter or state.owed else end_turn(state, events)


def land(state: SeaState, mover: Rescuer, partner: str | None, events: list[Event]) -> SeaState:
    if mover.at == BOAT:
        if mover.escorts:
            events.append(ev.Saved(mover.name, mover.escorts))
        return put(state, Rescuer(mover.name))
    resident = next((each.name for each in state.afloat() if each.at == mover.at and each.name != mover.name), None)
    state = put(state, mover)
    if resident is not None and resident != partner:
        events.append(ev.Met(mover.name, resident, mover.at))
        return replace(state, encounter=Encounter(mover.name, resident))
    if resident is not None or (mover.at in state.waiting and mover.escorts and not state.options.lifebuoy):
        events.append(ev.MustMoveOn(mover.name, mover.at, resident))
        return replace(state, owed=(Swim(mover.name, 1, Way.ONWARD, partner), *state.owed))
    if mover.at in state.waiting:
        return pick_up(state, mover, events)
    return state


def pick_up(state: SeaState, rescuer: Rescuer, events: list[Event]) -> SeaState:
    events.append(ev.PickedUp(rescuer.name, rescuer.at))
    state = put(state, replace(rescuer, escorts=rescuer.escorts + 1))
    return replace(state, waiting=tuple(field for field in state.waiting if field != rescuer.at))


def settle(state: SeaState, encounter: Encounter, faces: tuple[int, ...], events: list[Event]) -> SeaState:
    if is_quarrel(state, sum(faces)):
        return quarrel(state, encounter, faces, events)
    return cooperate(state, encounter, faces, events)


def is_quarrel(state: SeaState, total: int) -> bool:
    return total <= HIGHEST_QUARREL or total == state.options.bad_total


def cooperate(state: SeaState, encounter: Encounter, faces: tuple[int, ...], events: list[Event]) -> SeaState:
    events.append(ev.Cooperated(encounter.arriver, encounter.resident, faces))
    return _part(state, encounter, sum(faces), Way.ANY, Way.ANY)


def quarrel(state: SeaState, encounter: Encounter, faces: tuple[int, ...], events: list[Event]) -> SeaState:
    events.append(ev.Quarrelled(encounter.arriver, encounter.resident, faces, sum(faces) > HIGHEST_QUARREL))
    both = [encounter.resident, encounter.arriver]
    ways = [Way.HOMEWARD if state.rescuer(name).escorts else Way.BACK for name in both]
    return _part(set_down(state, both, events), encounter, sum(faces), *ways)


def _part(state: SeaState, encounter: Encounter, steps: int, residents_way: Way, arrivers_way: Way) -> SeaState:
    first = Swim(encounter.resident, steps, residents_way)
    second = Swim(encounter.arriver, steps, arrivers_way, partner=encounter.resident)
    return replace(state, owed=(first, second, *state.owed))


def set_down(state: SeaState, names: list[str], events: list[Event]) -> SeaState:
    """These rescuers, who share a field and block none, let go of their swimmers."""
    board, origin = state.board, state.rescuer(names[0]).at
    distance = board.distances(origin)
    taken = {*state.waiting, *(each.at for each in state.afloat() if each.name not in names)}
    free = sorted(distance.keys() - taken, key=lambda field: (distance[field], -board.depth[field], board.order[field]))
    waiting = list(state.waiting)
    for rescuer in map(state.rescuer, names):
        for _ in range(rescuer.escorts):
            waiting.append(free.pop(0))
            events.append(ev.SetDown(rescuer.name, origin, waiting[-1]))
        state = put(state, replace(rescuer, escorts=0))
    return replace(state, waiting=tuple(sorted(waiting, key=board.order.__getitem__)))


def end_turn(state: SeaState, events: list[Event]) -> SeaState:
    if state.won:
        events.append(ev.Won(state.turns))
        return state
    return replace(state, turn=(state.turn + 1) % state.players)


def put(state: SeaState, rescuer: Rescuer) -> SeaState:
    return replace(state, rescuers=tuple(rescuer if each.name == rescuer.name else each for each in state.rescuers))


class PlayableSeaState(SeaState):
    """A state with the rules above as its methods. Every state of a game is one of these."""

    __slots__ = ()

    actor = property(actor)
    legal_actions = legal_actions
    advance = advance  # type: ignore[assignment]  # `replace` keeps the class, which the annotations cannot say.
