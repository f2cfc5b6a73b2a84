"""What the network sees of a pond. A feature is the number of a row of weights.

Each animal is described from its own colour's point of view, so that all colours and seats share their weights. Food
that is not yet placed has rows of its own. For those, training learns the mean over all fields where it may land.
"""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel.layout import (
    ANIMALS,
    BLUE,
    COLOURS,
    DISC,
    DISC_TOTAL,
    DRIVEN_EATS,
    FIELD,
    FOOD,
    GOAL,
    MARKER,
    MARKER_SLIPS,
    NONE,
    OCCUPANT,
    PLAYERS,
    SEATS,
    SIDE,
    TURN,
    Pond,
    animal_of,
    at,
    colour_of,
    distance,
    seat_of,
    x_of,
    y_of,
)
from wasserspiele.search.blocks import Rows, capped, centred, row
from wasserspiele.search.jit import inline, jit

Features = NDArray[np.uint16]
"""One line for each animal, and from `SEAT_LINES` on one for each seat. A line holds features, and then notes."""

SEAT_LINES = ANIMALS
LINES = ANIMALS + SEATS
PER_ANIMAL = 15
PER_SEAT = 5

# Notes are figures that several features are made from. These are their columns.
STEPS = PER_ANIMAL  # The fewest steps that take the animal to its food.
ARRIVAL = STEPS + 1  # Its disc's value when it is there.
STEPS_BY_DRIVE = ARRIVAL + 1  # The steps to a tussle with its own seat's animal, which drives it onto the food.
DUE = STEPS_BY_DRIVE + 1  # When it could eat without a loss, in quarters of a round.
COLUMNS = DUE + 1
LEFT = PER_SEAT  # Of a seat: the fields between its marker and its goal stone.

FAR = 15
"""More steps than any way takes."""
_MEAL_CLASS = np.searchsorted([12, 14, 15, 17, 19, 21, 24], np.arange(DISC_TOTAL + 1), side="right").astype(np.uint8)
"""How good a meal is, by the disc's value on arrival."""
_FREE, _OWN_ANIMAL, _WEAKER_RIVAL, _STRONGER_RIVAL = range(4)
"""What stands on an animal's food. A rival of equal strength counts as stronger."""

# The sizes of the blocks' axes.
_YES_NO = 2
_BLOCKERS = 4
_DISCS = DISC_TOTAL + 1
_MEALS = 8
_TO_STRONGER = 4
_TO_WEAKER = 3
_NEAR_STEPS = 5
_STEPS = 8
_DRIVE_STEPS = 6
_DISC_CHANGES = 13
_SIDE_STEPS = 7
_RACE_LEADS = 13
_SHORTFALLS = 14
_SPANS = 66
_LEADS = 101
_ROUGH_SPANS = 17
_ROUGH_LEADS = 21
_MARKERS = 16
_MARGINS = 7
_GUARD_STEPS = 6
_CLOSE_LEADS = 5

# The blocks of rows. A change to them, or to what a row means, needs a new `network.LAYOUT_VERSION`.
_rows = Rows()
# For every animal:
_POSITION = _rows.block(SIDE, SIDE // 2)  # Its stripe's thickness, and its distance from the edge beside it.
_STRENGTH = _rows.block(_DISCS)
_DANGER = _rows.block(_TO_STRONGER, _TO_WEAKER, _NEAR_STEPS)  # The steps to the nearest rivals, and to its food.
_SEAT_LEFT = _rows.block(_YES_NO, _ROUGH_SPANS)  # Whether markers slip, and its seat's way to the goal stone.
_SEAT_LEAD = _rows.block(_ROUGH_LEADS)
_SETTING = _rows.block(SEATS, _YES_NO, _YES_NO, _BLOCKERS)  # Its seat's wait, the two options, and who is on its food.
# For an animal whose food is on the pond:
_WAY = _rows.block(_DISC_CHANGES, _SIDE_STEPS)  # The steps along its stripe, and across it.
_SIDE_DISC = _rows.block(_DISCS)  # The disc that the steps across raise.
_MEAL = _rows.block(_DISCS, _STEPS)
_RACE = _rows.block(_RACE_LEADS, _MEALS)  # The rounds by which it is ahead of the rivals for the same food.
_DRIVE = _rows.block(_DRIVE_STEPS, _MEALS)
_FINISH = _rows.block(_SHORTFALLS, _STEPS)  # How far the meal would leave the marker from the goal stone.
# For an animal whose food is not:
_UNPLACED = _rows.single()
_UNPLACED_STRENGTH = _rows.block(_DISCS)
_UNPLACED_POSITION = _rows.block(SIDE, SIDE // 2)
# For a seat. The first axis tells whether markers slip.
_OWN_LEFT = _rows.block(_YES_NO, _SPANS)
_RIVAL_LEFT = _rows.block(_YES_NO, _SPANS)
_LEAD = _rows.block(_YES_NO, _LEADS)
_MARKER = _rows.block(_YES_NO, _MARKERS)
_ORDER = _rows.block(_YES_NO, _YES_NO, _YES_NO, SEATS)  # The two options, whether three play, and the seat's wait.
# For an animal and its rivals. A first axis of yes or no tells whether its seat waits.
_NEIGHBOUR = _rows.block(_YES_NO, _TO_STRONGER, _MARGINS, _NEAR_STEPS)  # The nearest rival, and the steps to its food.
_GUARD = _rows.block(_YES_NO, _GUARD_STEPS, _GUARD_STEPS)  # A stronger rival's steps to the food, and its own.
_CONTEST = _rows.block(_CLOSE_LEADS, _MEALS, _MEALS)  # The race again, with its own meal and the rival's.
_NOTHING = _rows.single()  # In place of the last two, where its food is not on the pond.
FEATURE_ROWS = _rows.count


@jit
def describe(pond: Pond, features: Features) -> None:
    players = at(pond, PLAYERS)
    for seat in range(players):
        features[SEAT_LINES + seat, LEFT] = max(at(pond, GOAL + seat) - at(pond, MARKER + seat), 0)
        for colour in range(COLOURS):
            _note_way(pond, animal_of(seat, colour), features)
    for seat in range(players):
        left = _read(features, SEAT_LINES + seat, LEFT)
        rival_left = NONE
        for rival in range(players):
            if rival != seat:
                rival_left = min(rival_left, _read(features, SEAT_LINES + rival, LEFT))
        _describe_seat(pond, seat, left, rival_left, features)
        for colour in range(COLOURS):
            _describe_animal(pond, animal_of(seat, colour), left, rival_left, features)


@inline
def _read(features: Features, line: int, column: int) -> int:
    return np.int64(features[np.uint64(line), column])  # type: ignore[return-value]


@inline
def _write(features: Features, line: int, rows: tuple[int, ...]) -> None:
    for column in range(len(rows)):
        features[np.uint64(line), column] = rows[column]


@inline
def _wait(pond: Pond, seat: int) -> int:
    """How many seats move before this one."""
    wait = seat - at(pond, TURN)
    return wait + at(pond, PLAYERS) if wait < 0 else wait


@inline
def thickness(field: int, colour: int) -> int:
    """How thick the colour's stripe is at the field, from 0 to 7. It is x, 7 - x, y or 7 - y."""
    return (field >> 3 * (colour >> 1) & 7) ^ 7 * (colour & 1)


@inline
def _gap(point: int, a: int, b: int) -> int:
    """How far the point lies outside the range between a and b."""
    return max(min(a, b) - point, point - max(a, b), 0)


@inline
def _span(fields: int) -> int:
    """The place of a number of fields on the axis `_SPANS`. Small numbers have one each, and larger ones share."""
    return min(fields, 12 + (fields >> 1), 39 + (fields >> 3), _SPANS - 1)


@inline
def _note_way(pond: Pond, animal: int, features: Features) -> None:
    colour = colour_of(animal)
    field = at(pond, FIELD + animal)
    food = at(pond, FOOD + colour)
    arrival = disc = at(pond, DISC + animal)
    steps = by_drive = FAR
    if food != NONE:
        # An animal that is already on its food must step off and on again.
        steps = distance(field, food) if field != food else 2
        arrival = disc + thickness(food, colour) - thickness(field, colour)
        for other in range(1, COLOURS):
            # Two of a seat's animals meet in the food's row or column, and the weaker is driven onto the food.
            there = at(pond, FIELD + (animal ^ other))
            detour = min(_gap(x_of(food), x_of(field), x_of(there)), _gap(y_of(food), y_of(field), y_of(there)))
            helps = (at(pond, DISC + (animal ^ other)) > disc) & (at(pond, DRIVEN_EATS) != 0)
            by_drive = min(by_drive, distance(field, there) + 2 * detour if helps else FAR)
        by_drive = max(by_drive, 1)  # The two may be in a tussle already.
        steps = min(steps, by_drive)
    notes = features[animal]
    notes[STEPS] = steps
    notes[ARRIVAL] = arrival
    notes[STEPS_BY_DRIVE] = by_drive
    notes[DUE] = SEATS * (steps + max(DISC_TOTAL // 2 - arrival, 0)) + _wait(pond, seat_of(animal))


@inline
def _describe_seat(pond: Pond, seat: int, left: int, rival_left: int, features: Features) -> None:
    slips = at(pond, MARKER_SLIPS)
    lead = _span(abs(rival_left - left)) * (1 if rival_left > left else -1)
    rows = (
        row(_OWN_LEFT, slips, _span(left)),
        row(_RIVAL_LEFT, slips, _span(rival_left)),
        row(_LEAD, slips, centred(lead, _LEADS)),
        row(_MARKER, slips, capped(at(pond, MARKER + seat) >> 1, _MARKERS)),
        row(_ORDER, slips, at(pond, DRIVEN_EATS), at(pond, PLAYERS) & 1, _wait(pond, seat)),
    )
    _write(features, SEAT_LINES + seat, rows)


@inline
def _describe_animal(pond: Pond, animal: int, left: int, rival_left: int, features: Features) -> None:
    seat = seat_of(animal)
    colour = colour_of(animal)
    field = at(pond, FIELD + animal)
    food = at(pond, FOOD + colour)
    disc = at(pond, DISC + animal)
    steps = _read(features, animal, STEPS)
    slips = at(pond, MARKER_SLIPS)

    to_stronger = _TO_STRONGER
    to_weaker = _TO_WEAKER
    rival_due = NONE
    rival_arrival = 0
    to_food = _GUARD_STEPS
    nearest = NONE  # The nearest rival's distance, with its margin of strength in the last three bits.
    guarded = field if food == NONE else food
    for rival in range(at(pond, PLAYERS)):
        if rival != seat:
            due = _read(features, animal_of(rival, colour), DUE)
            rival_arrival = _read(features, animal_of(rival, colour), ARRIVAL) if due < rival_due else rival_arrival
            rival_due = min(rival_due, due)
            for other in range(animal_of(rival, 0), animal_of(rival, COLOURS)):
                there = at(pond, FIELD + other)
                apart = max(distance(field, there), 1)  # The policy also looks at ponds with a tussle.
                margin = at(pond, DISC + other) - disc
                to_stronger = min(to_stronger, apart if margin > 0 else FAR)
                to_weaker = min(to_weaker, apart if margin < 0 else FAR)
                to_food = min(to_food, distance(guarded, there) if margin > 0 else FAR)
                nearest = min(nearest, 8 * apart + centred(-margin, _MARGINS))

    across = (colour & BLUE) ^ BLUE  # Red or blue, whichever has its stripes at right angles to this colour's.
    along = thickness(field, colour)
    side = thickness(field, across)
    from_edge = min(side, SIDE - 1 - side)
    waits = int(seat != at(pond, TURN))
    general = (
        row(_POSITION, along, from_edge),
        row(_STRENGTH, disc),
        row(_DANGER, to_stronger - 1, to_weaker - 1, capped(steps - 1, _NEAR_STEPS)),
        row(_SEAT_LEFT, slips, _span(left) >> 2),
        row(_SEAT_LEAD, centred((rival_left - left + 2) >> 2, _ROUGH_LEADS)),
        row(_SETTING, _wait(pond, seat), slips, at(pond, DRIVEN_EATS), _blocker(pond, animal, food)),
        row(_NEIGHBOUR, waits, capped((nearest >> 3) - 1, _TO_STRONGER), nearest & 7, capped(steps - 1, _NEAR_STEPS)),
    )
    if food == NONE:
        waiting = row(_UNPLACED_STRENGTH, disc), row(_UNPLACED_POSITION, along, from_edge)
        _write(features, animal, (*general, *waiting, _UNPLACED, _UNPLACED, _UNPLACED, _UNPLACED, _NOTHING, _NOTHING))
        return

    arrival = _read(features, animal, ARRIVAL)
    meal = at(_MEAL_CLASS, arrival)
    sideways = thickness(food, across) - side
    side_disc = at(pond, DISC + animal_of(seat, across))
    short = left - (2 * arrival - DISC_TOTAL) + (steps if slips else -steps)
    ahead = (rival_due - _read(features, animal, DUE)) >> 2
    about_food = (
        row(_WAY, centred(arrival - disc, _DISC_CHANGES), capped(abs(sideways), _SIDE_STEPS)),
        row(_SIDE_DISC, DISC_TOTAL - side_disc if sideways < 0 else side_disc if sideways > 0 else DISC_TOTAL // 2),
        row(_MEAL, arrival, capped(steps - 1, _STEPS)),
        row(_RACE, centred(ahead, _RACE_LEADS), meal),
        row(_DRIVE, capped(_read(features, animal, STEPS_BY_DRIVE) - 1, _DRIVE_STEPS), meal),
        row(_FINISH, _shortfall(short), capped(steps - 1, _STEPS)),
        row(_GUARD, waits, capped(to_food, _GUARD_STEPS), capped(steps - 1, _GUARD_STEPS)),
        row(_CONTEST, centred(ahead, _CLOSE_LEADS), meal, at(_MEAL_CLASS, rival_arrival)),
    )
    _write(features, animal, general + about_food)


@inline
def _blocker(pond: Pond, animal: int, food: int) -> int:
    other = NONE if food == NONE else at(pond, OCCUPANT + food)
    if other == NONE:
        return _FREE
    if seat_of(other) == seat_of(animal):
        return _OWN_ANIMAL
    return _STRONGER_RIVAL if at(pond, DISC + other) >= at(pond, DISC + animal) else _WEAKER_RIVAL


@inline
def _shortfall(fields: int) -> int:
    """The place of a number of fields on the axis `_SHORTFALLS`. From 6 on, four numbers share a place."""
    return capped(max(0, min(fields, 4 + (fields + 2) // 4)), _SHORTFALLS)
