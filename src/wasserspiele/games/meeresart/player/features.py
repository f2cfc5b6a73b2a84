"""What the network sees of a state: a list of weighted rows for each rescuer, and one for the whole team.

All of it is distances and chances of landing, which mean the same on any board. Only on the familiar board are there
rows for single fields too. Every amount is bounded, so that on a sea far larger than those of the training the rough
estimate, to which the network only adds, still points the way.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import (
    BOAT,
    DECLARE,
    ENCOUNTER,
    NOBODY,
    OWED,
    PLACES,
    RESCUERS,
    ROLL,
    SEATS,
    Chart,
    Choices,
    Sea,
    field_of,
)
from wasserspiele.games.meeresart.kernel.play import SECOND_DIE, owed_moves
from wasserspiele.search.jit import inline, lean

FAMILIAR_PLACES = 44
FAR = 999
SEEN_SWIMMERS = 16
"""Of more waiting swimmers the network sees a scaled-down picture."""
LOWEST_TOLL, HIGHEST_TOLL = 0.15, 0.4

# What a rescuer is doing. An escorting one has the next role up.
RESTING, MEETING, OWING, ABOARD, ROLES = 0, 2, 4, 6, 7


def _offsets(*sizes: int) -> list[int]:
    return [sum(sizes[:index]) for index in range(len(sizes) + 1)]


# The first rows of the blocks that each role has.
WAIT, DEPTH, TO_SWIMMER, TO_RESCUER, DEBT, AMOUNTS, FIELD, ROLE_ROWS = _offsets(7, 25, 18, 14, 8, 16, FAMILIAR_PLACES)
RESCUER_ROWS = ROLES * ROLE_ROWS
# The first rows of the team's blocks.
(PHASE, CREW, LAUNCH, LEFT, SPARE, SEAT, TOTALS, WAITING_DEPTH, WAITING_FIELD, TAKEN_FIELD, TEAM_ROWS) = _offsets(
    6, 25, 7, SEEN_SWIMMERS + 1, 13, 8 * SEATS, 30, 25, FAMILIAR_PLACES, 2 * FAMILIAR_PLACES
)

_MOST_ROWS = 24 * RESCUERS + PLACES + 100

Sight: TypeAlias = Any
SIGHT = np.dtype(
    [
        ("rows", "i4", _MOST_ROWS),
        ("amounts", "f4", _MOST_ROWS),
        ("ends", "i8", RESCUERS + 2),  # List n is the range from `ends[n]` to `ends[n + 1]`. The team's is the last.
        ("rescuers", "i8"),  # How many have a list. Of those aboard, only each seat's next one has.
        ("estimate", "f8"),
        # By list:
        ("who", "i8", RESCUERS),
        ("role", "i8", RESCUERS),
        ("place", "i8", RESCUERS),
        ("wait", "i8", RESCUERS),  # How many seats have their turn before this one's.
        ("debt", "i8", RESCUERS),
        ("to_swimmer", "i8", RESCUERS),
        ("detour", "i8", RESCUERS),  # The fewest steps to a swimmer, less those that it would take from the boat.
        ("swimmer_totals", "i8", RESCUERS),  # A bit for each total that can land on a swimmer.
        # By the seats' wait:
        ("lone", "i8", SEATS),
        ("escorting", "i8", SEATS),
        ("aboard", "i8", SEATS),
        ("hits", "i8", (SEATS, 4)),  # Totals with which a lone one finds, or meets; an escorting one saves, or meets.
    ],
    align=True,
)

_WAYS = [[6 - abs(total - 7) for total in range(2, 13) if totals >> (total - 2) & 1] for totals in range(2048)]
_TWO_DICE = np.array([sum(ways) for ways in _WAYS], np.int8)
_ONE_DIE = np.array([totals.bit_count() for totals in range(64)], np.int8)
_COOPERATION = ~0b11111
_LONGEST_ROUND = 60.0


@lean
def look(chart: Chart, sea: Sea, sight: Sight, choices: Choices) -> None:
    """Fill `sight`, for a state before a declaration, a roll for a move or an encounter, or an owed move."""
    _muster(sea, sight)
    _seek_swimmers(chart, sea, sight)
    sight.estimate = 0.0
    end = 0
    for index in range(sight.rescuers):
        end = _describe_rescuer(chart, sea, sight, choices, index, end)
        sight.ends[index + 1] = end
    sight.ends[sight.rescuers + 1] = _describe_team(chart, sea, sight, end)


@inline
def toll(chart: Chart, sea: Sea) -> float:
    """The turns that the bots charge themselves for an encounter: none for a usual team on the familiar board.

    In open or crowded water nearly every move can meet somebody. With encounters free of charge there would be no
    reason to get on, and a single turn could last for ever. Any unknown board may have such a patch.
    """
    openness = chart.branching * np.sqrt(sea.players * sea.figures / 8)
    return float(max(0.0 if chart.familiar else LOWEST_TOLL, min((openness - 9) / 50, HIGHEST_TOLL)))


@inline
def _one_die(totals: int) -> float:
    return float(_ONE_DIE[totals >> 1 & 63] * (1 / 6))


@inline
def _two_dice(totals: int) -> float:
    return float(_TWO_DICE[totals >> 2 & 2047] * (1 / 36))


@inline
def _on_own_turn(sea: Sea, escorting: int, totals: int) -> float:
    if not escorting:
        return _one_die(totals)
    return _one_die(totals >> SECOND_DIE) if sea.one_die else _two_dice(totals)


@inline
def _put(sight: Sight, end: int, row: int, amount: float) -> int:
    sight.rows[np.uint64(end)] = row
    sight.amounts[np.uint64(end)] = amount
    return end + 1


@inline
def _muster(sea: Sea, sight: Sight) -> None:
    upcoming = sea.turn if sea.phase in (DECLARE, ROLL) else sea.turn + 1
    count = 0
    for wait in range(sea.players):
        seat = upcoming + wait - (sea.players if upcoming + wait >= sea.players else 0)
        lone, escorting, aboard = 0, 0, 0
        for rescuer in range(seat * sea.figures, (seat + 1) * sea.figures):
            place, escorts = sea.at[rescuer], int(sea.escorts[rescuer] > 0)
            sight.who[count], sight.place[count], sight.wait[count] = rescuer, place, wait
            sight.role[count] = ABOARD if place == BOAT else RESTING + escorts
            count += int((place != BOAT) | (aboard == 0))
            aboard += int(place == BOAT)
            escorting += escorts
            lone += int(place != BOAT) - escorts
        sight.lone[wait], sight.escorting[wait], sight.aboard[wait] = lone, escorting, aboard
        for kind in range(4):
            sight.hits[wait, kind] = 0
    sight.rescuers = count
    for debt in range(sea.debts):
        for index in range(count):
            if sight.who[index] == sea.debtor[debt]:
                sight.role[index] += MEETING if sea.phase == ENCOUNTER and debt >= sea.debts - 2 else OWING
                sight.debt[index] = debt


@inline
def _seek_swimmers(chart: Chart, sea: Sea, sight: Sight) -> None:
    for index in range(sight.rescuers):
        here, totals, nearest, detour = np.uint64(sight.place[index]), 0, FAR, FAR
        for swimmer in range(sea.swimmers):
            there = np.uint64(sea.waiting[swimmer])
            totals |= chart.reach[here, there]
            nearest = min(nearest, chart.distance[here, there])
            detour = min(detour, chart.distance[here, there] - chart.depth[there])
        sight.swimmer_totals[index], sight.to_swimmer[index], sight.detour[index] = totals, nearest, detour


@inline
def _describe_rescuer(chart: Chart, sea: Sea, sight: Sight, choices: Choices, index: int, end: int) -> int:
    role, here, wait = sight.role[index], np.uint64(sight.place[index]), sight.wait[index]
    escorting, depth, to_swimmer = role & 1, chart.depth[here], sight.to_swimmer[index]
    meets, meets_escort, meets_deeper, nearest, ahead, exposed = 0, 0, 0, FAR, 0, 0.0
    for other in range(np.uint64(sight.rescuers)):
        its_role, there = sight.role[other], np.uint64(sight.place[other])
        present = (its_role < MEETING) & (np.int64(other) != index)
        totals = chart.reach[here, there] * present
        meets |= totals
        meets_escort |= totals * (its_role & 1)
        meets_deeper |= totals * (chart.depth[there] > depth)
        nearest = min(nearest, chart.distance[here, there] if present else FAR)
        exposed += _two_dice(totals)
        closer = 32 * (sight.to_swimmer[other] - to_swimmer) + np.int64(other) < index
        ahead += int((its_role & 1 == 0) & (its_role != ABOARD) & closer)
    needed = not escorting and ahead < sea.swimmers
    sight.estimate += _rough_turns(depth, escorting, needed, sight.detour[index])

    first = role * ROLE_ROWS
    declared = sea.phase == ROLL and wait == 0
    end = _put(sight, end, first + WAIT + (SEATS + (escorting == sea.together) if declared else wait), 1.0)
    end = _put(sight, end, first + DEPTH + min(depth, 24), 1.0)
    end = _put(sight, end, first + TO_SWIMMER + (min(to_swimmer, 16) if sea.swimmers else 17), 1.0)
    end = _put(sight, end, first + TO_RESCUER + min(nearest, 13), 1.0)
    if chart.familiar:
        end = _put(sight, end, first + FIELD + sight.place[index], 1.0)
    first += AMOUNTS
    end = _put(sight, end, first, min(depth, 40) / 10)
    end = _put(sight, end, first + 1, 1.0 * needed)
    end = _put(sight, end, first + 2, max(-30, min(sight.detour[index], 20)) / 10 if needed else 0.0)
    end = _put(sight, end, first + 3, sight.lone[wait] / 2)
    end = _put(sight, end, first + 4, sight.escorting[wait] / 2)
    end = _put(sight, end, first + 5, min(exposed, 4.0))
    if sea.lifebuoy:
        end = _put(sight, end, first + 6, min(sea.escorts[sight.who[index]], 8) / 3)

    finds, saves = sight.swimmer_totals[index], chart.reach[here, BOAT]
    good = _COOPERATION & ~(1 << sea.bad_total)
    end = _put(sight, end, first + 7, 2 * _two_dice(finds & good))
    end = _put(sight, end, first + 8, 2 * _two_dice(meets & good))
    end = _put(sight, end, first + 9, 2 * _two_dice(saves & good))
    if role in (MEETING, MEETING + 1):
        end = _put(sight, end, first + 10, 2 * _two_dice(meets_escort & good))
        end = _put(sight, end, first + 11, 2 * _two_dice(meets_deeper & good))
        return _put(sight, end, first + 12, 2 * _two_dice((meets | (saves if escorting else finds)) & good))
    if role in (OWING, OWING + 1):
        return _describe_debt(chart, sea, sight, choices, index, end)
    possible = -1 << sea.launch if role == ABOARD else -1
    goal = (saves if escorting else finds) & possible
    sight.hits[wait, 2 * escorting] |= goal
    sight.hits[wait, 2 * escorting + 1] |= meets & possible
    end = _put(sight, end, first + 10, 2 * _on_own_turn(sea, escorting, meets_escort & possible))
    end = _put(sight, end, first + 11, 2 * _on_own_turn(sea, escorting, meets_deeper & possible))
    end = _put(sight, end, first + 12, 2 * _on_own_turn(sea, escorting, meets & possible))
    return _put(sight, end, first + 13, 2 * _on_own_turn(sea, escorting, finds & possible))


@inline
def _rough_turns(depth: int, escorting: int, needed: bool, detour: int) -> float:
    if escorting:
        return 0.3 + 0.1 * depth
    return 0.17 * (detour if needed else depth)


@lean
def _describe_debt(chart: Chart, sea: Sea, sight: Sight, choices: Choices, index: int, end: int) -> int:
    """The steps of an owed move are known, so its destinations are too."""
    debt, first = sight.debt[index], sight.role[index] * ROLE_ROWS
    finds, meets, meets_escort, shallowest, deepest = False, False, False, FAR, 0
    for choice in range(owed_moves(chart, sea, choices, debt)):
        field = field_of(choices.actions[choice])
        resident = sea.standing[field]
        met = resident != NOBODY and resident != sea.partner[debt]
        finds |= sea.occupied[field] > 0
        meets |= met
        meets_escort |= met and sea.escorts[resident] > 0
        shallowest, deepest = min(shallowest, chart.depth[field]), max(deepest, chart.depth[field])
    depth = chart.depth[sight.place[index]]
    end = _put(sight, end, first + DEBT + 2 * sea.route[debt] + (debt == sea.debts - 1), 1.0)
    first += AMOUNTS
    end = _put(sight, end, first + 10, 1.0 * finds)
    end = _put(sight, end, first + 11, 1.0 * meets)
    end = _put(sight, end, first + 12, 1.0 * meets_escort)
    end = _put(sight, end, first + 13, 1.0 * (shallowest == 0))
    end = _put(sight, end, first + 14, (shallowest - depth) / 5)
    return _put(sight, end, first + 15, (deepest - depth) / 5)


@inline
def _describe_team(chart: Chart, sea: Sea, sight: Sight, end: int) -> int:
    stage = 1 + sea.together if sea.phase == ROLL else 3 if sea.phase == ENCOUNTER else 4 if sea.phase == OWED else 0
    end = _put(sight, end, PHASE + stage, 1.0)
    end = _put(sight, end, PHASE + 5, 1.0)
    end = _put(sight, end, CREW + 5 * (sea.players - 1) + sea.figures - 1, 1.0)
    end = _put(sight, end, LAUNCH + sea.launch, 1.0)
    end = _put(sight, end, LEFT + min(sea.swimmers, SEEN_SWIMMERS), 1.0)
    lone = 0
    for wait in range(sea.players):
        lone += sight.lone[wait]
        crew = (sight.lone[wait] > 0) + 2 * (sight.escorting[wait] > 0) + 4 * (sight.aboard[wait] > 0)
        end = _put(sight, end, SEAT + 8 * wait + crew, 1.0)
    end = _put(sight, end, SPARE + 6 + max(-6, min(lone - sea.swimmers, 6)), 1.0)
    for wait in range(min(sea.players, 2)):
        for escorting in range(2):
            first = TOTALS + 6 * wait + 3 * escorting
            goal, meets = sight.hits[wait, 2 * escorting], sight.hits[wait, 2 * escorting + 1]
            end = _put(sight, end, first, 2 * _on_own_turn(sea, escorting, goal))
            end = _put(sight, end, first + 1, 2 * _on_own_turn(sea, escorting, meets))
            end = _put(sight, end, first + 2, 2 * _on_own_turn(sea, escorting, goal | meets))
    end = _put(sight, end, TOTALS + 12, min(sea.afloat, 16) / 5)
    end = _put(sight, end, TOTALS + 13, 1 / (sea.players * sea.figures))
    end = _put(sight, end, TOTALS + 14, sea.players / 3)
    end = _put(sight, end, TOTALS + 15, min(sea.debts, 8) / 3)
    if not chart.familiar:
        end = _put(sight, end, TOTALS + 16, min(chart.branching, 25.0) / 6)
        end = _put(sight, end, TOTALS + 17, min(chart.places, 150) / 50)
    return _describe_swimmers(chart, sea, sight, end)


@inline
def _describe_swimmers(chart: Chart, sea: Sea, sight: Sight, end: int) -> int:
    scale = SEEN_SWIMMERS / max(sea.swimmers, SEEN_SWIMMERS)
    depths, deepest = 0, 0
    for swimmer in range(sea.swimmers):
        field = sea.waiting[swimmer]
        depths += chart.depth[field]
        deepest = max(deepest, chart.depth[field])
        row = WAITING_FIELD + field if chart.familiar else WAITING_DEPTH + min(chart.depth[field], 24)
        end = _put(sight, end, row, scale)
    work = 0.5 * sea.swimmers + 0.27 * depths
    sight.estimate += 0.4 * sea.swimmers + 0.03 * depths + 0.27 * deepest if sea.lifebuoy else work
    seen = min(work * scale / 30, 4.0)
    end = _put(sight, end, TOTALS + 18, seen)
    end = _put(sight, end, TOTALS + 19, seen / (sea.players * sea.figures))
    end = _put(sight, end, TOTALS + 20, min(deepest, 40) / 10)
    charge = toll(chart, sea) / HIGHEST_TOLL
    if charge > 0:
        end = _put(sight, end, TOTALS + 28, charge)
        end = _put(sight, end, TOTALS + 29, charge * seen)
    if sea.one_die:
        end = _put(sight, end, TOTALS + 21, 1.0)
    if sea.bad_total:
        end = _put(sight, end, TOTALS + 22 + (sea.bad_total & 1), 1.0)
        end = _put(sight, end, TOTALS + 24, seen)
    if sea.lifebuoy:
        end = _put(sight, end, TOTALS + 25, 1.0)
        end = _put(sight, end, TOTALS + 26, seen)
        end = _put(sight, end, TOTALS + 27, _spread(chart, sea) / 15)
    if chart.familiar:
        for index in range(sight.rescuers):
            if sight.role[index] < MEETING:
                end = _put(sight, end, TAKEN_FIELD + 2 * sight.place[index] + sight.role[index], 1.0)
    return end


@inline
def _spread(chart: Chart, sea: Sea) -> float:
    """Roughly the length of a round that collects everyone, up to a bound."""
    pairs, scale = 0, 2 / max(sea.swimmers, 1) ** 1.5
    for one in range(sea.swimmers):
        for other in range(one):
            pairs += chart.distance[sea.waiting[one], sea.waiting[other]]
        if pairs * scale > _LONGEST_ROUND:
            return _LONGEST_ROUND
    return float(pairs * scale)
