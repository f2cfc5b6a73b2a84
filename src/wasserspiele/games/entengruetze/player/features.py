"""What the network sees of a pond.

Each animal is described from its own colour's point of view, so that all colours and seats share their weights. A
feature is the number of a row of weights. Food that is not yet placed has rows of its own, for which training learns
the mean over all the fields where it may land.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel.layout import (
    DISC,
    DISC_SUM,
    DISTANCE,
    DRIVEN_EATS,
    FIELD,
    FOOD,
    GOAL,
    MARKER,
    MARKER_SLIPS,
    NONE,
    OCCUPANT,
    PLAYERS,
    TURN,
    Pond,
    at,
)
from wasserspiele.search.jit import inline, lean

Features = NDArray[np.uint16]
"""Line `animal` holds that animal's rows, and line `SEATS + seat` the seat's, then the notes that led to them."""

SEATS = 16
LINES, COLUMNS = SEATS + 4, 16
PER_ANIMAL, PER_SEAT = 12, 5
STEPS, ARRIVAL, JUMP, DUE = range(PER_ANIMAL, COLUMNS)
"""Notes on an animal: its steps to the food, its disc when it is there, its steps with a drive, and when it may eat."""
LEFT = PER_SEAT
"""Note on a seat: the fields between its marker and its goal stone."""

FAR = 15
_MEALS, _SPANS, _LEADS = 8, 66, 101
(
    _POSITION,
    _STRENGTH,
    _DANGER,
    _SEAT_LEFT,
    _SEAT_LEAD,
    _SETTING,
    _WAY,
    _SIDE,
    _MEAL,
    _RACE,
    _JUMP,
    _FINISH,
    _UNPLACED,
    _OWN_LEFT,
    _RIVAL_LEFT,
    _LEAD,
    _MARKER,
    _ORDER,
    FEATURE_ROWS,
) = accumulate(
    (
        *(8 * 4, 29, 4 * 3 * 5, 2 * 17, 21, 4 * 4 * 4),
        *(13 * 7, 29, 29 * 8, 13 * _MEALS, 6 * _MEALS, 14 * 8, 1 + 29 + 8 * 4),
        *(2 * _SPANS, 2 * _SPANS, 2 * _LEADS, 2 * 16, 4 * 2 * 4),
    ),
    initial=0,
)
_MEAL_CLASS = np.searchsorted([12, 14, 15, 17, 19, 21, 24], np.arange(29), side="right").astype(np.uint8)
"""By the disc's value on arrival."""


@lean
def describe(pond: Pond, features: Features) -> None:
    players = at(pond, PLAYERS)
    for seat in range(players):
        features[SEATS + seat, LEFT] = max(at(pond, GOAL + seat) - at(pond, MARKER + seat), 0)
        for animal in range(4 * seat, 4 * seat + 4):
            _note_way(pond, animal, features)
    for seat in range(players):
        left, rival_left = _read(features, SEATS + seat, LEFT), 255
        for rival in range(players):
            if rival != seat:
                rival_left = min(rival_left, _read(features, SEATS + rival, LEFT))
        _describe_seat(pond, seat, left, rival_left, features)
        for animal in range(4 * seat, 4 * seat + 4):
            _describe_animal(pond, animal, left, rival_left, features)


@inline
def _read(features: Features, line: int, column: int) -> int:
    return np.int64(features[np.uint64(line), column])  # type: ignore[return-value]


@inline
def _wait(pond: Pond, seat: int) -> int:
    """How many seats move before this one."""
    wait = seat - at(pond, TURN)
    return wait + at(pond, PLAYERS) if wait < 0 else wait


@inline
def _along(field: int, colour: int) -> int:
    """How thick the colour's stripe is at the field, from 0 to 7."""
    return (field >> 3 * (colour >> 1) & 7) ^ 7 * (colour & 1)


@inline
def _clip(number: int, low: int, high: int) -> int:
    return min(max(number, low), high)


@inline
def _gap(point: int, a: int, b: int) -> int:
    """How far the point lies outside the range between a and b."""
    return max(min(a, b) - point, point - max(a, b), 0)


@inline
def _span(fields: int) -> int:
    """Exact while it is short, coarser beyond."""
    return min(fields, 12 + (fields >> 1), 39 + (fields >> 3), _SPANS - 1)


@inline
def _note_way(pond: Pond, animal: int, features: Features) -> None:
    colour, field = animal & 3, at(pond, FIELD + animal)
    food, disc = at(pond, FOOD + colour), at(pond, DISC + animal)
    steps, jump, arrival = FAR, FAR, disc
    if food != NONE:
        # An animal that is already on its food must step off and on again.
        steps = at(DISTANCE, 64 * field + food) if field != food else 2
        arrival = disc + _along(food, colour) - _along(field, colour)
        for other in range(1, 4):
            # Two of a seat's animals meet in the food's row or column, and the weaker is driven onto the food.
            there = at(pond, FIELD + (animal ^ other))
            detour = min(_gap(food & 7, field & 7, there & 7), _gap(food >> 3, field >> 3, there >> 3))
            helps = (at(pond, DISC + (animal ^ other)) > disc) & (at(pond, DRIVEN_EATS) != 0)
            jump = min(jump, at(DISTANCE, 64 * field + there) + 2 * detour if helps else FAR)
        steps = min(steps, jump)
    notes = features[animal]
    notes[STEPS], notes[ARRIVAL], notes[JUMP] = steps, arrival, jump
    notes[DUE] = 4 * (steps + max(DISC_SUM // 2 - arrival, 0)) + _wait(pond, animal >> 2)


@inline
def _describe_seat(pond: Pond, seat: int, left: int, rival_left: int, features: Features) -> None:
    slips, lead = at(pond, MARKER_SLIPS), rival_left - left
    rules = 2 * slips + at(pond, DRIVEN_EATS)
    rows = features[SEATS + seat]
    rows[0] = _OWN_LEFT + _SPANS * slips + _span(left)
    rows[1] = _RIVAL_LEFT + _SPANS * slips + _span(rival_left)
    rows[2] = _LEAD + _LEADS * slips + 50 + min(_span(abs(lead)), 50) * (1 if lead > 0 else -1)
    rows[3] = _MARKER + 16 * slips + min(at(pond, MARKER + seat) >> 1, 15)
    rows[4] = _ORDER + 8 * rules + 4 * (at(pond, PLAYERS) & 1) + _wait(pond, seat)


@inline
def _describe_animal(pond: Pond, animal: int, left: int, rival_left: int, features: Features) -> None:
    seat, colour, field = animal >> 2, animal & 3, at(pond, FIELD + animal)
    food, disc = at(pond, FOOD + colour), at(pond, DISC + animal)
    steps, arrival = _read(features, animal, STEPS), _read(features, animal, ARRIVAL)
    slips, across = at(pond, MARKER_SLIPS), (colour & 2) ^ 2

    stronger, weaker, rival_due = 4, 3, 255
    for rival in range(at(pond, PLAYERS)):
        if rival != seat:
            rival_due = min(rival_due, _read(features, 4 * rival + colour, DUE))
            for other in range(4 * rival, 4 * rival + 4):
                distance = at(DISTANCE, 64 * field + at(pond, FIELD + other))
                stronger = min(stronger, distance if at(pond, DISC + other) > disc else FAR)
                weaker = min(weaker, distance if at(pond, DISC + other) < disc else FAR)

    blocker = NONE if food == NONE else at(pond, OCCUPANT + food)
    blocked = 0 if blocker == NONE else 1 if blocker >> 2 == seat else 2 + (at(pond, DISC + blocker) >= disc)
    side = _along(field, across)
    position = 4 * _along(field, colour) + min(side, 7 - side)
    rows = features[animal]
    rows[0] = _POSITION + position
    rows[1] = _STRENGTH + disc
    rows[2] = _DANGER + 15 * (stronger - 1) + 5 * (weaker - 1) + min(steps - 1, 4)
    rows[3] = _SEAT_LEFT + 17 * slips + (_span(left) >> 2)
    rows[4] = _SEAT_LEAD + 10 + _clip((rival_left - left + 2) >> 2, -10, 10)
    rows[5] = _SETTING + 16 * _wait(pond, seat) + 8 * slips + 4 * at(pond, DRIVEN_EATS) + blocked
    if food == NONE:
        rows[6], rows[7] = _UNPLACED + 1 + disc, _UNPLACED + 30 + position
        rows[8] = rows[9] = rows[10] = rows[11] = _UNPLACED
        return

    sideways, meal = _along(food, across) - side, at(_MEAL_CLASS, arrival)
    side_disc = at(pond, DISC + 4 * seat + across)
    passing = DISC_SUM - side_disc if sideways < 0 else side_disc if sideways > 0 else DISC_SUM // 2
    short = left - (2 * arrival - DISC_SUM) + (steps if slips else -steps)
    rows[6] = _WAY + 7 * (_clip(arrival - disc, -6, 6) + 6) + min(abs(sideways), 6)
    rows[7] = _SIDE + passing
    rows[8] = _MEAL + 8 * arrival + min(steps - 1, 7)
    rows[9] = _RACE + _MEALS * (6 + _clip((rival_due - _read(features, animal, DUE)) >> 2, -6, 6)) + meal
    rows[10] = _JUMP + _MEALS * min(_read(features, animal, JUMP) - 1, 5) + meal
    rows[11] = _FINISH + 8 * _clip(min(short, 4 + (short + 2) // 4), 0, 13) + min(steps - 1, 7)
