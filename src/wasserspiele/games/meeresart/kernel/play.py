"""Listing and applying actions. A `Sea` is changed in place, and nothing is checked."""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.chart import follow
from wasserspiele.games.meeresart.kernel.layout import (
    ALONE,
    BACK,
    BOAT,
    DECLARE,
    ENCOUNTER,
    HOMEWARD,
    MOVE,
    NOBODY,
    ONWARD,
    OPENING,
    ORDINARY,
    OVER,
    OWED,
    PASS,
    ROLL,
    TOGETHER,
    Chart,
    Choices,
    Sea,
    field_of,
    origin_of,
    pack,
    rescuer_of,
    wide,
)
from wasserspiele.search.jit import inline, lean
from wasserspiele.search.rng import Rng, below

BAD_ROLL = 4
HIGHEST_QUARREL = 4
SECOND_DIE = 3
"""What counts for the second die with `one_die`."""


@inline
def dice_act(sea: Sea) -> bool:
    return bool(sea.phase <= ENCOUNTER)


@inline
def two_dice(sea: Sea) -> bool:
    return bool(sea.phase == ENCOUNTER or (sea.phase == ROLL and sea.together and not sea.one_die))


@inline
def throw(sea: Sea, rng: Rng) -> int:
    faces = below(rng, 36)
    return faces % 6 + (faces // 6 + 2 if two_dice(sea) else 1)


@inline
def chance_of(sea: Sea, roll: int) -> float:
    return (6 - abs(roll - 7)) / 36 if two_dice(sea) else 1 / 6


@lean
def list_actions(chart: Chart, sea: Sea, choices: Choices) -> int:
    """Put the legal actions into `choices`, and count them."""
    if sea.phase == DECLARE:
        return _declarations(sea, choices)
    if sea.phase == MOVE:
        return _free_moves(chart, sea, choices)
    if sea.phase == OWED:
        return owed_moves(chart, sea, choices, sea.debts - 1)
    if sea.phase == OVER:
        return 0
    least, count = (2, 11) if two_dice(sea) else (1, 6)
    for index in range(count):
        choices.actions[index] = least + index
    return count


@lean
def apply(chart: Chart, sea: Sea, action: int) -> None:
    if sea.phase == DECLARE:
        _declare(sea, action)
    elif sea.phase == ROLL:
        _roll(sea, action)
    elif sea.phase == MOVE:
        _move_freely(chart, sea, action)
    elif sea.phase == OWED:
        _move_as_owed(sea, action)
    elif sea.phase == ENCOUNTER:
        _meet(chart, sea, action)
    else:
        _roll_to_begin(sea, action)


@lean
def play_randomly(chart: Chart, seas: NDArray[np.void], choices: Choices, actions: int, rng: Rng) -> int:
    """Play on in `seas[1]`, start again from `seas[0]` after each end, and count the ends."""
    sea, games, left = seas[1], 0, actions
    # The phases stand in the order of a turn, so that the processor foresees the branches.
    while left > 0:
        if sea.phase == DECLARE:
            _declare(sea, _any(choices, _declarations(sea, choices), rng))
            left -= 1
        if sea.phase == ROLL and left > 0:
            _roll(sea, throw(sea, rng))
            left -= 1
        if sea.phase == MOVE and left > 0:
            _move_freely(chart, sea, _any(choices, _free_moves(chart, sea, choices), rng))
            left -= 1
        while sea.phase != DECLARE and left > 0:
            if sea.phase == OWED:
                _move_as_owed(sea, _any(choices, owed_moves(chart, sea, choices, sea.debts - 1), rng))
            elif sea.phase == ENCOUNTER:
                _meet(chart, sea, throw(sea, rng))
            elif sea.phase == OPENING:
                _roll_to_begin(sea, throw(sea, rng))
            else:
                break
            left -= 1
        if sea.phase == OVER:
            games += 1
            seas[1] = seas[0]
    return games


@inline
def _any(choices: Choices, count: int, rng: Rng) -> int:
    return int(choices.actions[below(rng, count)])


@inline
def _declarations(sea: Sea, choices: Choices) -> int:
    escorting = 0
    for rescuer in range(sea.turn * sea.figures, (sea.turn + 1) * sea.figures):
        escorting += sea.escorts[rescuer] > 0
    alone = int(escorting < sea.figures)
    choices.actions[0] = ALONE
    choices.actions[alone] = TOGETHER
    return alone + int(escorting > 0)


@inline
def _free_moves(chart: Chart, sea: Sea, choices: Choices) -> int:
    first = sea.turn * sea.figures
    aboard, escorting = 0, 0
    for figure in range(sea.figures):
        aboard |= int(sea.at[first + figure] == BOAT) << figure
        escorting |= int(sea.escorts[first + figure] > 0) << figure
    everyone = (1 << sea.figures) - 1
    movers = escorting if sea.together else everyone & ~aboard & ~escorting
    hindered = _hindered(sea)
    choices.actions[0] = PASS
    count = int(movers == 0)
    while movers:
        rescuer = first + _LOWEST_BIT[movers]
        count = _add_routes(
            chart, choices, count, rescuer, HOMEWARD if hindered else ORDINARY, sea.at[rescuer], sea.total
        )
        movers &= movers - 1
    if (sea.together == 0) & (aboard != 0) & (sea.total >= sea.launch) & ((aboard == everyone) | (not hindered)):
        count = _add_routes(chart, choices, count, first + _LOWEST_BIT[aboard], ORDINARY, BOAT, sea.total)
    return count


_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(32)])


@inline
def _hindered(sea: Sea) -> bool:
    return bool(sea.bad_total != 0 and sea.total == (sea.bad_total if sea.together else BAD_ROLL))


@inline
def _add_routes(chart: Chart, choices: Choices, count: int, rescuer: int, kind: int, start: int, steps: int) -> int:
    first = chart.span[kind, start, steps, 0]
    length = chart.span[kind, start, steps, 1] - first
    # Copying in whole blocks is faster than stopping at the right entry. Both arrays have room to spare.
    done = 0
    while done < length:
        for index in range(_BLOCK):
            choices.actions[np.uint64(count + done + index)] = (
                rescuer << 16 | chart.arrivals[np.uint64(first + done + index)]
            )
        done += _BLOCK
    return int(count + length)


_BLOCK = 8


@inline
def owed_moves(chart: Chart, sea: Sea, choices: Choices, debt: int) -> int:
    rescuer, kind = sea.debtor[debt], sea.route[debt]
    here, origin = sea.at[rescuer], sea.origin[rescuer]
    if kind <= HOMEWARD:
        return _add_routes(chart, choices, 0, rescuer, kind, here, sea.steps[debt])
    if kind == BACK:
        count = follow(chart, choices, wide(here), wide(origin), wide(sea.steps[debt]))
        for index in range(count):
            choices.actions[index] |= rescuer << 16
        return count
    count = 0
    for link in range(chart.degree[here]):
        there = chart.links[here, link]
        choices.actions[count] = pack(rescuer, BOAT if there == BOAT else here, there)
        count += int(there != origin)
    return max(count, 1)


@inline
def _declare(sea: Sea, action: int) -> None:
    sea.together = action == TOGETHER
    sea.phase = ROLL


@inline
def _roll(sea: Sea, roll: int) -> None:
    sea.total = roll + SECOND_DIE * (sea.together & sea.one_die)
    sea.phase = MOVE


@inline
def _move_freely(chart: Chart, sea: Sea, action: int) -> None:
    if action == PASS:
        _go_on(sea)
        return
    rescuer = rescuer_of(action)
    sea.afloat += sea.at[rescuer] == BOAT
    sea.standing[sea.at[rescuer]] = NOBODY
    if _hindered(sea):
        _set_down(chart, sea, rescuer)
    _land(sea, action, NOBODY)


@inline
def _move_as_owed(sea: Sea, action: int) -> None:
    sea.debts -= 1
    _land(sea, action, sea.partner[sea.debts])


@inline
def _land(sea: Sea, move: int, partner: int) -> None:
    rescuer, field = rescuer_of(move), field_of(move)
    sea.at[rescuer] = field
    sea.origin[rescuer] = origin_of(move)
    resident = sea.standing[field]
    if field == BOAT:
        sea.escorts[rescuer] = 0
        sea.afloat -= 1
    elif must_go_onward(sea, rescuer, field, partner):
        _owe(sea, rescuer, ONWARD, partner)
    elif resident != NOBODY:
        sea.standing[field] = NOBODY
        _owe(sea, rescuer, ORDINARY, resident)
        _owe(sea, resident, ORDINARY, NOBODY)
        sea.phase = ENCOUNTER
        return
    else:
        sea.standing[field] = rescuer
        if sea.occupied[field]:
            _pick_up(sea, rescuer, field)
    _go_on(sea)


@inline
def must_go_onward(sea: Sea, rescuer: int, field: int, partner: int) -> bool:
    if sea.standing[field] != NOBODY:
        return bool(sea.standing[field] == partner)
    return bool(sea.occupied[field] and sea.escorts[rescuer] > 0 and not sea.lifebuoy)


@inline
def _owe(sea: Sea, rescuer: int, kind: int, partner: int) -> None:
    debt = sea.debts
    sea.debtor[debt], sea.route[debt], sea.steps[debt], sea.partner[debt] = rescuer, kind, 1, partner
    sea.debts += 1


@inline
def _pick_up(sea: Sea, rescuer: int, field: int) -> None:
    sea.escorts[rescuer] += 1
    sea.occupied[field] = 0
    sea.swimmers -= 1
    for index in range(sea.swimmers):
        if sea.waiting[index] == field:
            sea.waiting[index] = sea.waiting[sea.swimmers]


@inline
def _go_on(sea: Sea) -> None:
    if sea.debts:
        sea.phase = OWED
    elif sea.swimmers == 0 and sea.afloat == 0:
        sea.phase = OVER
    else:
        sea.turn = sea.turn + 1 if sea.turn + 1 < sea.players else 0
        sea.phase = DECLARE


@inline
def _meet(chart: Chart, sea: Sea, total: int) -> None:
    quarrel = total <= HIGHEST_QUARREL or total == sea.bad_total
    for debt in range(sea.debts - 2, sea.debts):
        sea.steps[debt] = total
        if quarrel:
            sea.route[debt] = HOMEWARD if sea.escorts[sea.debtor[debt]] else BACK
            _set_down(chart, sea, sea.debtor[debt])
    sea.phase = OWED


@inline
def _set_down(chart: Chart, sea: Sea, rescuer: int) -> None:
    index = 0
    while sea.escorts[rescuer]:
        field = chart.nearby[sea.at[rescuer], index]
        index += 1
        if not sea.occupied[field] and sea.standing[field] == NOBODY:
            sea.occupied[field] = 1
            sea.waiting[sea.swimmers] = field
            sea.swimmers += 1
            sea.escorts[rescuer] -= 1


@inline
def _roll_to_begin(sea: Sea, roll: int) -> None:
    if sea.tied == 0 or roll < sea.lowest:
        sea.lowest, sea.tied = roll, 0
    if roll == sea.lowest:
        sea.tied |= 1 << sea.turn
    sea.contenders &= sea.contenders - 1
    if sea.contenders == 0:
        sea.contenders, sea.tied = sea.tied, 0
        if sea.contenders & (sea.contenders - 1) == 0:
            sea.phase = DECLARE
    sea.turn = _LOWEST_BIT[sea.contenders]
