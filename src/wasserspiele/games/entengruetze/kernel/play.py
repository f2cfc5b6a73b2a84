"""Legal actions and their effects. Ponds are changed in place."""

from wasserspiele.games.entengruetze.kernel.layout import (
    BLUE,
    COLOURS,
    DISC,
    DISC_TOTAL,
    DRIVEN_EATS,
    FIELD,
    FOOD,
    GOAL,
    INNER,
    MARKER,
    MARKER_SLIPS,
    NONE,
    OCCUPANT,
    PASS,
    PLAYERS,
    RED,
    SEATS,
    SIDE,
    STEP_ACTIONS,
    TURN,
    WEAKER,
    WINNER,
    Numbers,
    Pond,
    animal_of,
    at,
    colour_of,
    field_at,
    heading_of,
    neighbour,
    put,
    seat_of,
    stepper_of,
    x_of,
    y_of,
)
from wasserspiele.search.jit import inline, jit

CHANCE = SEATS
"""The actor that places food."""


@inline
def missing_food(pond: Pond) -> int:
    """The colour to be placed next, or NONE."""
    for colour in range(COLOURS):
        if at(pond, FOOD + colour) == NONE:
            return colour
    return NONE


@inline
def takes_food(pond: Pond, field: int) -> bool:
    free = at(pond, OCCUPANT + field) == NONE
    for colour in range(COLOURS):
        free &= at(pond, FOOD + colour) != field
    return free


@inline
def decider(pond: Pond) -> int:
    """The seat that steps or drives next."""
    weaker = at(pond, WEAKER)
    return at(pond, TURN) if weaker == NONE else seat_of(at(pond, OCCUPANT + at(pond, FIELD + weaker)))


@inline
def actor(pond: Pond) -> int:
    """Who acts in a running game. No tussle begins while food is missing."""
    return decider(pond) if missing_food(pond) == NONE else CHANCE


@inline
def target(pond: Pond, action: int) -> int:
    """The field that a step leads to, or NONE if it leaves the pond or meets equal strength."""
    seat = at(pond, TURN)
    animal = animal_of(seat, stepper_of(action))
    field = neighbour(at(pond, FIELD + animal), heading_of(action))
    if field == NONE:
        return NONE
    other = at(pond, OCCUPANT + field)
    if other == NONE:
        return field
    raised = animal_of(seat, heading_of(action))
    return NONE if _strength_after(pond, animal, raised) == _strength_after(pond, other, raised) else field


@inline
def _strength_after(pond: Pond, animal: int, raised: int) -> int:
    return at(pond, DISC + animal) + (animal == raised) - (animal == raised ^ 1)


@inline
def in_line(field: int, index: int) -> int:
    """For 0 to 7 the fields of the field's row, for 8 to 15 those of its column."""
    return field_at(index, y_of(field)) if index < SIDE else field_at(x_of(field), index - SIDE)


@jit
def moves(pond: Pond, actions: Numbers) -> int:
    """List the decider's actions, and return their number."""
    count = 0
    weaker = at(pond, WEAKER)
    if weaker != NONE:
        for index in range(2 * SIDE):
            field = in_line(at(pond, FIELD + weaker), index)
            actions[count] = field
            count += at(pond, OCCUPANT + field) == NONE
        return count
    for action in range(STEP_ACTIONS):
        actions[count] = action
        count += target(pond, action) != NONE
    if count == 0:
        actions[0] = PASS
        return 1
    return count


@jit
def move(pond: Pond, action: int) -> None:
    """Make one of `moves`."""
    if at(pond, WEAKER) != NONE:
        drive(pond, action)
    elif action == PASS:
        _next_turn(pond)
    else:
        step(pond, action, target(pond, action))


@jit
def legal_actions(pond: Pond, actions: Numbers) -> int:
    """Like `moves`, for any state: food comes first, and a finished game has no action."""
    if at(pond, WINNER) != NONE:
        return 0
    if missing_food(pond) == NONE:
        return moves(pond, actions)
    count = 0
    for index in range(len(INNER)):
        actions[count] = at(INNER, index)
        count += takes_food(pond, at(INNER, index))
    return count


@jit
def apply(pond: Pond, action: int) -> None:
    """Make one of `legal_actions`."""
    if missing_food(pond) == NONE:
        move(pond, action)
    else:
        put(pond, FOOD + missing_food(pond), action)


@inline
def step(pond: Pond, action: int, field: int) -> bool:
    """Step to the action's `target`. Returns True if no tussle, meal or win came of it, so the next seat steps."""
    seat = at(pond, TURN)
    animal = animal_of(seat, stepper_of(action))
    put(pond, OCCUPANT + at(pond, FIELD + animal), NONE)
    put(pond, FIELD + animal, field)
    _turn_disc(pond, animal_of(seat, heading_of(action)), 1)
    stone = seat + (MARKER if at(pond, MARKER_SLIPS) else GOAL)
    put(pond, stone, max(at(pond, stone) - 1, 0))

    other = at(pond, OCCUPANT + field)
    if other != NONE:
        prevails = at(pond, DISC + animal) > at(pond, DISC + other)
        put(pond, OCCUPANT + field, animal if prevails else other)
        put(pond, WEAKER, other if prevails else animal)
        return False
    put(pond, OCCUPANT + field, animal)
    ate = _eat(pond, animal)
    # Only the mover's stones have moved, so nobody else can have arrived.
    if at(pond, MARKER + seat) >= at(pond, GOAL + seat):
        put(pond, WINNER, seat)
        return False
    _next_turn(pond)
    return not ate


@inline
def drive(pond: Pond, field: int) -> None:
    weaker = at(pond, WEAKER)
    tussle = at(pond, FIELD + weaker)
    put(pond, WEAKER, NONE)
    put(pond, FIELD + weaker, field)
    put(pond, OCCUPANT + field, weaker)
    _turn_disc(pond, animal_of(seat_of(weaker), RED), x_of(field) - x_of(tussle))
    _turn_disc(pond, animal_of(seat_of(weaker), BLUE), y_of(field) - y_of(tussle))
    _eat(pond, at(pond, OCCUPANT + tussle))
    if at(pond, DRIVEN_EATS):
        _eat(pond, weaker)

    seat = at(pond, TURN)
    furthest = -1
    for _ in range(at(pond, PLAYERS)):
        past = at(pond, MARKER + seat) - at(pond, GOAL + seat)
        if past > furthest:
            furthest = past
            put(pond, WINNER, seat)
        seat = _after(pond, seat)
    if furthest < 0:
        _next_turn(pond)


@inline
def _turn_disc(pond: Pond, raised: int, by: int) -> None:
    value = at(pond, DISC + raised) + by
    put(pond, DISC + raised, value)
    put(pond, DISC + (raised ^ 1), DISC_TOTAL - value)


@inline
def _eat(pond: Pond, animal: int) -> bool:
    if at(pond, FOOD + colour_of(animal)) != at(pond, FIELD + animal):
        return False
    put(pond, FOOD + colour_of(animal), NONE)
    marker = MARKER + seat_of(animal)
    put(pond, marker, max(at(pond, marker) + 2 * at(pond, DISC + animal) - DISC_TOTAL, 0))
    return True


@inline
def _after(pond: Pond, seat: int) -> int:
    return 0 if seat + 1 == at(pond, PLAYERS) else seat + 1


@inline
def _next_turn(pond: Pond) -> None:
    put(pond, TURN, _after(pond, at(pond, TURN)))
