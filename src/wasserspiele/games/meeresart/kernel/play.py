"""Listing and applying actions. A `Sea` is changed in place, and nothing is checked."""

import numpy as np

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.chart import follow, routes
from wasserspiele.games.meeresart.kernel.layout import BOAT, NOBODY, ORDINARY, Chart, Choices, Sea, as_int64
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below

OBSTACLE_ALONE = 4
"""The roll of one die that meets an obstacle."""
HIGHEST_QUARREL = 4
ONE_DIE_BONUS = 3
"""What counts for the second die with `one_die`."""
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(1 << layout.FIGURES)])
"""For each set of seats or of one seat's rescuers, written as bits, its first member."""
_BLOCK = 8
"""How many moves are copied from the chart at a time."""


@inline
def dice_act(sea: Sea) -> bool:
    return bool(sea.phase <= layout.ENCOUNTER)


@inline
def two_dice(sea: Sea) -> bool:
    return bool(sea.phase == layout.ENCOUNTER or (sea.phase == layout.ROLL and sea.together and not sea.one_die))


@inline
def throw(sea: Sea, rng: Rng) -> int:
    faces = below(rng, 36)
    return faces % 6 + (faces // 6 + 2 if two_dice(sea) else 1)


@inline
def chance_of(sea: Sea, roll: int) -> float:
    return (6 - abs(roll - 7)) / 36 if two_dice(sea) else 1 / 6


@jit
def legal_actions(chart: Chart, sea: Sea, choices: Choices) -> int:
    """Put the legal actions into `choices`, and count them."""
    if sea.phase == layout.DECLARE:
        return declarations(sea, choices)
    if sea.phase == layout.MOVE:
        return free_moves(chart, sea, choices)
    if sea.phase == layout.OWED:
        return owed_moves(chart, sea, choices, sea.debts - 1)
    if sea.phase == layout.OVER:
        return 0
    least, count = (2, 11) if two_dice(sea) else (1, 6)
    for index in range(count):
        choices.actions[index] = least + index
    return count


@jit
def apply(chart: Chart, sea: Sea, action: int) -> None:
    if sea.phase == layout.DECLARE:
        declare(sea, action)
    elif sea.phase == layout.ROLL:
        take_roll(sea, action)
    elif sea.phase == layout.MOVE:
        move_freely(chart, sea, action)
    elif sea.phase == layout.OWED:
        move_as_owed(sea, action)
    elif sea.phase == layout.ENCOUNTER:
        meet(chart, sea, action)
    else:
        roll_to_begin(sea, action)


@inline
def declarations(sea: Sea, choices: Choices) -> int:
    escorting = 0
    for figure in range(sea.figures):
        escorting += sea.escorts[np.uint64(sea.turn * sea.figures + figure)] > 0
    alone = int(escorting < sea.figures)
    choices.actions[0] = layout.ALONE
    choices.actions[alone] = layout.TOGETHER
    return alone + int(escorting > 0)


@inline
def free_moves(chart: Chart, sea: Sea, choices: Choices) -> int:
    """Whoever has no mover may pass, also in place of a launch."""
    movers, kind, launchers = free_movers(sea)
    choices.actions[0] = layout.PASS
    count = int(movers == 0)
    while movers:
        rescuer = first_rescuer(sea, movers)
        count = _add_routes(chart, choices, count, rescuer, kind, sea.at[rescuer], sea.total)
        movers &= movers - 1
    if launchers:
        count = _add_routes(chart, choices, count, first_rescuer(sea, launchers), ORDINARY, BOAT, sea.total)
    return count


@inline
def free_movers(sea: Sea) -> tuple[int, int, int]:
    """The seat's rescuers at sea that may move, as bits, and their kind of route. Then those that may launch."""
    aboard = escorting = 0
    for figure in range(sea.figures):
        rescuer = np.uint64(sea.turn * sea.figures + figure)
        aboard |= int(sea.at[rescuer] == BOAT) << figure
        escorting |= int(sea.escorts[rescuer] > 0) << figure
    everyone = (1 << sea.figures) - 1
    movers = escorting if sea.together else everyone & ~aboard & ~escorting
    hindered = _meets_obstacle(sea)
    may_launch = (sea.together == 0) & (sea.total >= sea.launch) & ((aboard == everyone) | (not hindered))
    return movers, layout.HOMEWARD if hindered else ORDINARY, aboard * may_launch


@inline
def first_rescuer(sea: Sea, figures: int) -> int:
    """The first of a set of the seat's rescuers, which is written as bits."""
    return int(sea.turn * sea.figures + _LOWEST_BIT[np.uint64(figures)])


@inline
def _meets_obstacle(sea: Sea) -> bool:
    return bool(sea.bad_total != 0 and sea.total == (sea.bad_total if sea.together else OBSTACLE_ALONE))


@inline
def _add_routes(chart: Chart, choices: Choices, count: int, rescuer: int, kind: int, start: int, steps: int) -> int:
    first, length = routes(chart, kind, start, steps)
    # Copying in whole blocks is faster than stopping at the right entry. Both arrays have room to spare.
    done = 0
    while done < length:
        for index in range(_BLOCK):
            move = chart.arrivals[np.uint64(first + done + index)]
            choices.actions[np.uint64(count + done + index)] = layout.with_rescuer(move, rescuer)
        done += _BLOCK
    return int(count + length)


@inline
def owed_moves(chart: Chart, sea: Sea, choices: Choices, debt: int) -> int:
    rescuer = sea.debtor[debt]
    kind = sea.route[debt]
    here = sea.at[rescuer]
    origin = sea.origin[rescuer]
    if kind <= layout.HOMEWARD:
        return _add_routes(chart, choices, 0, rescuer, kind, here, sea.steps[debt])
    if kind == layout.BACK:
        count = follow(chart, choices, as_int64(here), as_int64(origin), as_int64(sea.steps[debt]))
        for index in range(count):
            choices.actions[index] = layout.with_rescuer(choices.actions[index], rescuer)
        return count
    count = 0
    for link in range(chart.degree[here]):
        there = chart.links[here, link]
        choices.actions[count] = layout.pack(rescuer, BOAT if there == BOAT else here, there)
        count += int(there != origin)
    return max(count, 1)


@inline
def declare(sea: Sea, action: int) -> None:
    sea.together = action == layout.TOGETHER
    sea.phase = layout.ROLL


@inline
def take_roll(sea: Sea, roll: int) -> None:
    sea.total = roll + ONE_DIE_BONUS * (sea.together & sea.one_die)
    sea.phase = layout.MOVE


@inline
def move_freely(chart: Chart, sea: Sea, action: int) -> None:
    if action == layout.PASS:
        _next_phase(sea)
        return
    rescuer = layout.rescuer_of(action)
    sea.afloat += sea.at[rescuer] == BOAT
    sea.standing[sea.at[rescuer]] = NOBODY
    if _meets_obstacle(sea):
        _set_down(chart, sea, rescuer)
    _land(sea, action, NOBODY)


@inline
def move_as_owed(sea: Sea, action: int) -> None:
    sea.debts -= 1
    _land(sea, action, sea.partner[sea.debts])


@inline
def _land(sea: Sea, move: int, partner: int) -> None:
    rescuer, field = layout.rescuer_of(move), layout.field_of(move)
    sea.at[rescuer] = field
    sea.origin[rescuer] = layout.origin_of(move)
    resident = sea.standing[field]
    if field == BOAT:
        sea.escorts[rescuer] = 0
        sea.afloat -= 1
    elif must_go_onward(sea, rescuer, field, partner):
        _owe(sea, rescuer, layout.ONWARD, partner)
    elif resident != NOBODY:
        sea.standing[field] = NOBODY
        _owe(sea, rescuer, ORDINARY, resident)
        _owe(sea, resident, ORDINARY, NOBODY)
        sea.phase = layout.ENCOUNTER
        return
    else:
        sea.standing[field] = rescuer
        if sea.occupied[field]:
            _pick_up(sea, rescuer, field)
    _next_phase(sea)


@inline
def must_go_onward(sea: Sea, rescuer: int, field: int, partner: int) -> bool:
    if sea.standing[field] != NOBODY:
        return bool(sea.standing[field] == partner)
    return bool(sea.occupied[field] and sea.escorts[rescuer] > 0 and not sea.lifebuoy)


@inline
def _owe(sea: Sea, rescuer: int, kind: int, partner: int) -> None:
    debt = sea.debts
    sea.debtor[debt] = rescuer
    sea.route[debt] = kind
    sea.steps[debt] = 1
    sea.partner[debt] = partner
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
def _next_phase(sea: Sea) -> None:
    if sea.debts:
        sea.phase = layout.OWED
    elif sea.swimmers == 0 and sea.afloat == 0:
        sea.phase = layout.OVER
    else:
        sea.turn = sea.turn + 1 if sea.turn + 1 < sea.players else 0
        sea.phase = layout.DECLARE


@inline
def meet(chart: Chart, sea: Sea, total: int) -> None:
    quarrel = total <= HIGHEST_QUARREL or total == sea.bad_total
    for debt in range(sea.debts - 2, sea.debts):
        sea.steps[debt] = total
        if quarrel:
            sea.route[debt] = layout.HOMEWARD if sea.escorts[sea.debtor[debt]] else layout.BACK
            _set_down(chart, sea, sea.debtor[debt])
    sea.phase = layout.OWED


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
def roll_to_begin(sea: Sea, roll: int) -> None:
    if sea.tied == 0 or roll < sea.lowest:
        sea.lowest, sea.tied = roll, 0
    if roll == sea.lowest:
        sea.tied |= 1 << sea.turn
    sea.contenders &= sea.contenders - 1
    if sea.contenders == 0:
        sea.contenders, sea.tied = sea.tied, 0
        if sea.contenders & (sea.contenders - 1) == 0:
            sea.phase = layout.DECLARE
    sea.turn = _LOWEST_BIT[sea.contenders]
