"""What the network sees of a state: one list of features for each rescuer, and one for the whole team.

A feature is the number of a row of weights, with an amount to multiply that row by. Features tell distances and chances
of landing, which mean the same on any board. Only the familiar board, the default one, has rows for single fields too.

The network only adds to the rough estimate, and every amount is bounded. So the estimate still points the way on a
sea that is unlike those of the training.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import BOAT, PLACES, RESCUERS, SEATS, Chart, Choices, Sea
from wasserspiele.games.meeresart.kernel.play import HIGHEST_QUARREL, ONE_DIE_BONUS, owed_moves
from wasserspiele.games.meeresart.player.estimate import PLAN, estimate, turns_to_goal
from wasserspiele.games.meeresart.player.guide import Guide, turns_alone
from wasserspiele.search.blocks import Rows, capped, centred, row
from wasserspiele.search.jit import inline, jit

FAR = 999
"""More steps than any way takes."""
SEEN_SWIMMERS = 16
"""If more swimmers wait, their amounts are scaled down to weigh as much as this many."""

# A rescuer's role is what it is doing. One that escorts has the next number, so the lowest bit tells that.
RESTING, MEETING, OWING, ABOARD = 0, 2, 4, 6
ROLES = 7
# A stage is a phase in which the network judges.
_BEFORE_DECLARATION, _ROLL_ALONE, _ROLL_TOGETHER, _ROLL_FOR_ENCOUNTER, _OWED_MOVE = range(5)

# The sizes of the blocks' axes.
_YES_NO = 2
_STAGES = 5
_ROUTE_KINDS = 4
_LAUNCHES = 7
_DEPTHS = 25
_SWIMMER_DISTANCES = 17
_RESCUER_DISTANCES = 14
_SURPLUSES = 13
NEXT_SEATS = 2
_OPENNESSES = 8
FAMILIAR_PLACES = 44

# The rows. A change to them, or to what one means, needs a new `network.LAYOUT_VERSION`.
# A rescuer finds by landing on a swimmer, meets by landing on a rescuer, and saves by landing on the boat.
# It succeeds if it finds while it is lone, or saves while it escorts.
# Each role has its own copy of a rescuer's rows.
_role = Rows()
_WAIT = _role.block(SEATS)  # How many seats have their turn before its own.
_DECLARED = _role.block(_YES_NO)  # In place of the wait, once its seat has declared: whether it may make the move.
_DEPTH = _role.block(_DEPTHS)
_TO_SWIMMER = _role.block(_SWIMMER_DISTANCES)
_NO_SWIMMER = _role.single()
_TO_RESCUER = _role.block(_RESCUER_DISTANCES)
_DEBT = _role.block(_ROUTE_KINDS, _YES_NO)  # Its owed move's kind of route, and whether that move is next.
_DEPTH_AMOUNT = _role.single()
_NEEDED = _role.single()  # Whether the estimate's plan has it fetch a swimmer.
_DETOUR = _role.single()  # Its turns to that swimmer, less those from the boat.
_TO_GOAL = _role.single()
_SEAT_ABOARD = _role.single()
_SEAT_LONE = _role.single()
_SEAT_ESCORTING = _role.single()
_EXPOSURE = _role.single()  # The chances of two dice to meet each other rescuer, added up.
_ESCORTS = _role.single()
_COOPERATION_FINDS = _role.single()  # This and the next two: chances with the free move of an encounter.
_COOPERATION_MEETS = _role.single()
_COOPERATION_SAVES = _role.single()
_OWED_FINDS = _role.single()  # This and the next six: what its owed move can reach.
_OWED_MEETS = _role.single()
_OWED_MEETS_ESCORT = _role.single()
_OWED_SAVES = _role.single()
_OWED_SHALLOWEST = _role.single()
_OWED_DEEPEST = _role.single()
_OWED_GAIN = _role.single()
_FIELD = _role.block(FAMILIAR_PLACES)
ROLE_ROWS = _role.count
RESCUER_ROWS = ROLES * ROLE_ROWS
# The roles that owe no move use those rows for the chances of their next roll instead.
_NEXT_MEETS_ESCORT, _NEXT_MEETS_DEEPER, _NEXT_MEETS, _NEXT_FINDS = range(_OWED_FINDS, _OWED_SHALLOWEST)
_NEXT_MEETS_OR_SUCCEEDS = _NEXT_MEETS

_team = Rows()
_STAGE = _team.block(_STAGES)
_BIAS = _team.single()
_TEAM_SIZE = _team.block(SEATS, layout.FIGURES)
_LAUNCH = _team.block(_LAUNCHES)
_SWIMMERS = _team.block(SEEN_SWIMMERS + 1)
_SURPLUS = _team.block(_SURPLUSES)  # The lone rescuers, less the swimmers.
_SEAT = _team.block(SEATS, _YES_NO, _YES_NO, _YES_NO)  # By its wait: whether it has anyone aboard, escorting, lone.
_SUCCEEDS, _MEETS, _EITHER = range(3)
_SEAT_CHANCES = _team.block(NEXT_SEATS, _YES_NO, 3)  # By wait and by escorting: the chance of each of these three.
_AFLOAT = _team.single()
_SHARE_PER_RESCUER = _team.single()
_PLAYERS = _team.single()
_DEBTS = _team.single()
_BRANCHING = _team.single()
_BOARD_SIZE = _team.single()
_WORK = _team.single()  # The rough turns that it takes to fetch all swimmers.
_WORK_PER_RESCUER = _team.single()
_DEEPEST_SWIMMER = _team.single()
_ONE_DIE_OPTION = _team.single()
_OBSTACLES = _team.block(_YES_NO)  # Whether they are hard, which makes their total odd.
_WORK_WITH_OBSTACLES = _team.single()
_LIFEBUOY = _team.single()
_WORK_WITH_LIFEBUOY = _team.single()
_ESTIMATE = _team.single()
_PACE = _team.single()
_ENCOUNTER_PACE = _team.single()
_OPENNESS = _team.block(_OPENNESSES)
_CROWDING = _team.single()
_SWIMMER_DEPTH = _team.block(_DEPTHS)
_SWIMMER_FIELD = _team.block(FAMILIAR_PLACES)
_RESCUER_FIELD = _team.block(FAMILIAR_PLACES, _YES_NO)  # Where a resting rescuer is, and whether it escorts.
TEAM_ROWS = _team.count

_MOST_ROWS = 28 * RESCUERS + PLACES + 100
"""Room for 28 features of each rescuer, one of each swimmer, and 100 more of the team."""

Features: TypeAlias = Any
FEATURES = np.dtype(
    [
        ("rows", "i4", _MOST_ROWS),
        ("amounts", "f4", _MOST_ROWS),
        ("ends", "i8", RESCUERS + 2),  # List n is the range from `ends[n]` to `ends[n + 1]`. The team's is the last.
        ("rescuers", "i8"),  # How many have a list. Of those aboard, only each seat's next one has.
        ("estimate", "f8"),
        ("plan", PLAN),
        ("meeting", "f4", (RESCUERS, RESCUERS)),  # By two lists: the chance that one's next move can meet the other.
        # By list:
        ("who", "i8", RESCUERS),
        ("role", "i8", RESCUERS),
        ("place", "i8", RESCUERS),
        ("wait", "i8", RESCUERS),  # How many seats have their turn before this one's.
        ("debt", "i8", RESCUERS),
        ("to_swimmer", "i8", RESCUERS),
        ("swimmer_totals", "i8", RESCUERS),  # A bit for each total that can land on a swimmer.
        # By the seats' wait:
        ("lone", "i8", SEATS),
        ("escorting", "i8", SEATS),
        ("aboard", "i8", SEATS),
        # By the seats' wait, and then for its lone and its escorting rescuers: a bit for each total.
        ("succeeding_totals", "i8", (SEATS, 2)),
        ("meeting_totals", "i8", (SEATS, 2)),
    ],
    align=True,
)

# A set of totals has one bit for each. These tables count the rolls that give a total of the set.
_WAYS = [[6 - abs(total - 7) for total in range(2, 13) if totals >> (total - 2) & 1] for totals in range(2048)]
_TWO_DICE = np.array([sum(ways) for ways in _WAYS], np.int8)
_ONE_DIE = np.array([totals.bit_count() for totals in range(64)], np.int8)
_COOPERATION = -1 << (HIGHEST_QUARREL + 1)
"""The totals with which an encounter is no quarrel."""


@jit
def describe(guide: Guide, sea: Sea, features: Features, choices: Choices) -> None:
    """Fill `features`, for a state before a declaration, a roll for a move or an encounter, or an owed move."""
    _list_rescuers(sea, features)
    _measure_to_swimmers(guide.chart, sea, features)
    features.estimate = estimate(guide, sea, features.plan)
    end = 0
    for index in range(features.rescuers):
        end = _describe_rescuer(guide, sea, features, choices, index, end)
        features.ends[index + 1] = end
    features.ends[features.rescuers + 1] = _describe_team(guide, sea, features, end)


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
    return _one_die(totals >> ONE_DIE_BONUS) if sea.one_die else _two_dice(totals)


@inline
def _put(features: Features, end: int, feature: int, amount: float) -> int:
    """Append a feature to the lists, unless its amount is 0, and return their new end."""
    features.rows[np.uint64(end)] = feature
    features.amounts[np.uint64(end)] = amount
    return end + int(amount != 0)


@inline
def _list_rescuers(sea: Sea, features: Features) -> None:
    upcoming = sea.turn if sea.phase in (layout.DECLARE, layout.ROLL) else sea.turn + 1
    count = 0
    for wait in range(sea.players):
        seat = upcoming + wait - (sea.players if upcoming + wait >= sea.players else 0)
        lone = escorting = aboard = 0
        for rescuer in range(seat * sea.figures, (seat + 1) * sea.figures):
            place = sea.at[rescuer]
            escorts = int(sea.escorts[rescuer] > 0)
            features.who[count] = rescuer
            features.place[count] = place
            features.wait[count] = wait
            features.role[count] = ABOARD if place == BOAT else RESTING + escorts
            count += int((place != BOAT) | (aboard == 0))
            aboard += int(place == BOAT)
            escorting += escorts
            lone += int(place != BOAT) - escorts
        features.lone[wait] = lone
        features.escorting[wait] = escorting
        features.aboard[wait] = aboard
        for kind in range(2):
            features.succeeding_totals[wait, kind] = features.meeting_totals[wait, kind] = 0
    features.rescuers = count
    for debt in range(sea.debts):
        for index in range(count):
            if features.who[index] == sea.debtor[debt]:
                features.role[index] += MEETING if sea.phase == layout.ENCOUNTER and debt >= sea.debts - 2 else OWING
                features.debt[index] = debt


@inline
def _measure_to_swimmers(chart: Chart, sea: Sea, features: Features) -> None:
    for index in range(features.rescuers):
        here = np.uint64(features.place[index])
        totals = 0
        nearest = FAR
        for swimmer in range(sea.swimmers):
            there = np.uint64(sea.waiting[swimmer])
            totals |= chart.reach[here, there]
            nearest = min(nearest, chart.distance[here, there])
        features.swimmer_totals[index] = totals
        features.to_swimmer[index] = nearest


@inline
def _describe_rescuer(guide: Guide, sea: Sea, features: Features, choices: Choices, index: int, end: int) -> int:
    chart = guide.chart
    rescuer = features.who[index]
    role = features.role[index]
    escorting = role & 1
    here = np.uint64(features.place[index])
    depth = chart.depth[here]
    wait = features.wait[index]
    to_swimmer = features.to_swimmer[index]
    good = _COOPERATION & ~(1 << sea.bad_total)
    possible = -1 << sea.launch if role == ABOARD else -1
    in_encounter = role in (MEETING, MEETING + 1)

    meets = meets_escort = meets_deeper = 0
    nearest = FAR
    exposure = 0.0
    for other in range(np.uint64(features.rescuers)):
        its_role = features.role[other]
        there = np.uint64(features.place[other])
        present = (its_role < MEETING) & (np.int64(other) != index)
        totals = chart.reach[here, there] * present
        meets |= totals
        meets_escort |= totals * (its_role & 1)
        meets_deeper |= totals * (chart.depth[there] > depth)
        nearest = min(nearest, chart.distance[here, there] if present else FAR)
        exposure += _two_dice(totals)
        chance = _two_dice(totals & good) if in_encounter else _on_own_turn(sea, escorting, totals & possible)
        features.meeting[index, other] = chance
    goal = features.plan.goal[rescuer]
    to_goal = turns_to_goal(guide, sea, features.plan, rescuer, features.place[index])
    detour = to_goal - turns_alone(guide, BOAT, goal) if goal != BOAT else 0.0

    first = role * ROLE_ROWS
    declared = sea.phase == layout.ROLL and wait == 0
    turn = row(_DECLARED, int(escorting == sea.together)) if declared else row(_WAIT, wait)
    swimmer = row(_TO_SWIMMER, capped(to_swimmer, _SWIMMER_DISTANCES)) if sea.swimmers else _NO_SWIMMER
    end = _put(features, end, first + turn, 1.0)
    end = _put(features, end, first + row(_DEPTH, capped(depth, _DEPTHS)), 1.0)
    end = _put(features, end, first + swimmer, 1.0)
    end = _put(features, end, first + row(_TO_RESCUER, capped(nearest, _RESCUER_DISTANCES)), 1.0)
    if chart.familiar:
        end = _put(features, end, first + row(_FIELD, features.place[index]), 1.0)
    end = _put(features, end, first + _DEPTH_AMOUNT, min(depth, 40) / 10)
    end = _put(features, end, first + _NEEDED, 1.0 * (goal != BOAT))
    end = _put(features, end, first + _DETOUR, max(-8.0, min(detour, 6.0)) / 3)
    end = _put(features, end, first + _TO_GOAL, min(to_goal, 10.0) / 4)
    end = _put(features, end, first + _SEAT_ABOARD, features.aboard[wait] / 3 if role == ABOARD else 0.0)
    end = _put(features, end, first + _SEAT_LONE, features.lone[wait] / 2)
    end = _put(features, end, first + _SEAT_ESCORTING, features.escorting[wait] / 2)
    end = _put(features, end, first + _EXPOSURE, min(exposure, 4.0))
    if sea.lifebuoy:
        end = _put(features, end, first + _ESCORTS, min(sea.escorts[rescuer], 8) / 3)

    finds = features.swimmer_totals[index]
    saves = chart.reach[here, BOAT]
    succeeds = saves if escorting else finds
    end = _put(features, end, first + _COOPERATION_FINDS, 2 * _two_dice(finds & good))
    end = _put(features, end, first + _COOPERATION_MEETS, 2 * _two_dice(meets & good))
    end = _put(features, end, first + _COOPERATION_SAVES, 2 * _two_dice(saves & good))
    if in_encounter:
        if chart.familiar:
            end = _put(features, end, first + row(_DEBT, 0, int(features.debt[index] == sea.debts - 1)), 1.0)
        end = _put(features, end, first + _NEXT_MEETS_ESCORT, 2 * _two_dice(meets_escort & good))
        end = _put(features, end, first + _NEXT_MEETS_DEEPER, 2 * _two_dice(meets_deeper & good))
        return _put(features, end, first + _NEXT_MEETS_OR_SUCCEEDS, 2 * _two_dice((meets | succeeds) & good))
    if role in (OWING, OWING + 1):
        return _describe_debt(guide, sea, features, choices, index, end)
    features.succeeding_totals[wait, escorting] |= succeeds & possible
    features.meeting_totals[wait, escorting] |= meets & possible
    end = _put(features, end, first + _NEXT_MEETS_ESCORT, 2 * _on_own_turn(sea, escorting, meets_escort & possible))
    end = _put(features, end, first + _NEXT_MEETS_DEEPER, 2 * _on_own_turn(sea, escorting, meets_deeper & possible))
    end = _put(features, end, first + _NEXT_MEETS, 2 * _on_own_turn(sea, escorting, meets & possible))
    return _put(features, end, first + _NEXT_FINDS, 2 * _on_own_turn(sea, escorting, finds & possible))


@inline
def _describe_debt(guide: Guide, sea: Sea, features: Features, choices: Choices, index: int, end: int) -> int:
    """The steps of an owed move are known, so its destinations are too."""
    chart = guide.chart
    rescuer = features.who[index]
    debt = features.debt[index]
    first = features.role[index] * ROLE_ROWS
    finds = meets_escort = False
    residents = 0
    least_turns = np.inf
    shallowest, deepest = FAR, 0
    for choice in range(owed_moves(chart, sea, choices, debt)):
        field = layout.field_of(choices.actions[choice])
        resident = sea.standing[field]
        met = resident != layout.NOBODY and resident != sea.partner[debt]
        finds |= sea.occupied[field] > 0
        residents |= 1 << resident if met else 0
        least_turns = min(least_turns, turns_to_goal(guide, sea, features.plan, rescuer, field))
        meets_escort |= met and sea.escorts[resident] > 0
        shallowest, deepest = min(shallowest, chart.depth[field]), max(deepest, chart.depth[field])
    for other in range(features.rescuers):
        features.meeting[index, other] = residents >> features.who[other] & 1
    depth = chart.depth[features.place[index]]
    gain = turns_to_goal(guide, sea, features.plan, rescuer, features.place[index]) - least_turns
    end = _put(features, end, first + row(_DEBT, sea.route[debt], int(debt == sea.debts - 1)), 1.0)
    end = _put(features, end, first + _OWED_FINDS, 1.0 * finds)
    end = _put(features, end, first + _OWED_MEETS, 1.0 * (residents != 0))
    end = _put(features, end, first + _OWED_GAIN, max(-5.0, min(gain, 5.0)) / 2)
    end = _put(features, end, first + _OWED_MEETS_ESCORT, 1.0 * meets_escort)
    end = _put(features, end, first + _OWED_SAVES, 1.0 * (shallowest == 0))
    end = _put(features, end, first + _OWED_SHALLOWEST, (shallowest - depth) / 5)
    return _put(features, end, first + _OWED_DEEPEST, (deepest - depth) / 5)


@inline
def _stage(sea: Sea) -> int:
    if sea.phase == layout.ROLL:
        return _ROLL_TOGETHER if sea.together else _ROLL_ALONE
    if sea.phase == layout.ENCOUNTER:
        return _ROLL_FOR_ENCOUNTER
    return _OWED_MOVE if sea.phase == layout.OWED else _BEFORE_DECLARATION


@inline
def _describe_team(guide: Guide, sea: Sea, features: Features, end: int) -> int:
    chart = guide.chart
    end = _put(features, end, row(_STAGE, _stage(sea)), 1.0)
    end = _put(features, end, _BIAS, 1.0)
    end = _put(features, end, row(_TEAM_SIZE, sea.players - 1, sea.figures - 1), 1.0)
    end = _put(features, end, row(_LAUNCH, sea.launch), 1.0)
    end = _put(features, end, row(_SWIMMERS, min(sea.swimmers, SEEN_SWIMMERS)), 1.0)
    lone = 0
    for wait in range(sea.players):
        lone += features.lone[wait]
        seat = row(_SEAT, wait, features.aboard[wait] > 0, features.escorting[wait] > 0, features.lone[wait] > 0)
        end = _put(features, end, seat, 1.0)
    end = _put(features, end, row(_SURPLUS, centred(lone - sea.swimmers, _SURPLUSES)), 1.0)
    for wait in range(min(sea.players, NEXT_SEATS)):
        for escorting in range(2):
            first = row(_SEAT_CHANCES, wait, escorting)
            succeeds = features.succeeding_totals[wait, escorting]
            meets = features.meeting_totals[wait, escorting]
            end = _put(features, end, first + _SUCCEEDS, 2 * _on_own_turn(sea, escorting, succeeds))
            end = _put(features, end, first + _MEETS, 2 * _on_own_turn(sea, escorting, meets))
            end = _put(features, end, first + _EITHER, 2 * _on_own_turn(sea, escorting, succeeds | meets))
    end = _put(features, end, _AFLOAT, min(sea.afloat, 16) / 5)
    end = _put(features, end, _SHARE_PER_RESCUER, 1 / (sea.players * sea.figures))
    end = _put(features, end, _PLAYERS, sea.players / 3)
    end = _put(features, end, _DEBTS, min(sea.debts, 8) / 3)
    end = _put(features, end, _ESTIMATE, min(guide.pace * features.estimate / 30, 3.0))
    if not chart.familiar:
        end = _put(features, end, _PACE, min(guide.pace, 2.0))
        end = _put(features, end, _ENCOUNTER_PACE, min(guide.encounter_pace, 2.0))
        end = _put(features, end, row(_OPENNESS, capped(int(np.sqrt(1.5 * chart.branching)) - 1, _OPENNESSES)), 1.0)
        end = _put(features, end, _CROWDING, 3 * sea.swimmers / chart.places)
        end = _put(features, end, _BRANCHING, min(chart.branching, 25.0) / 6)
        end = _put(features, end, _BOARD_SIZE, min(chart.places, 150) / 50)
    return _describe_swimmers(chart, sea, features, end)


@inline
def _describe_swimmers(chart: Chart, sea: Sea, features: Features, end: int) -> int:
    scale = SEEN_SWIMMERS / max(sea.swimmers, SEEN_SWIMMERS)
    depths = deepest = 0
    for swimmer in range(sea.swimmers):
        field = sea.waiting[swimmer]
        depths += chart.depth[field]
        deepest = max(deepest, chart.depth[field])
        by_depth = row(_SWIMMER_DEPTH, capped(chart.depth[field], _DEPTHS))
        end = _put(features, end, row(_SWIMMER_FIELD, field) if chart.familiar else by_depth, scale)
    work = 0.5 * sea.swimmers + 0.27 * depths
    bounded_work = min(work * scale / 30, 4.0)
    end = _put(features, end, _WORK, bounded_work)
    end = _put(features, end, _WORK_PER_RESCUER, bounded_work / (sea.players * sea.figures))
    end = _put(features, end, _DEEPEST_SWIMMER, min(deepest, 40) / 10)
    if sea.one_die:
        end = _put(features, end, _ONE_DIE_OPTION, 1.0)
    if sea.bad_total:
        end = _put(features, end, row(_OBSTACLES, sea.bad_total & 1), 1.0)
        end = _put(features, end, _WORK_WITH_OBSTACLES, bounded_work)
    if sea.lifebuoy:
        end = _put(features, end, _LIFEBUOY, 1.0)
        end = _put(features, end, _WORK_WITH_LIFEBUOY, bounded_work)
    if chart.familiar:
        for index in range(features.rescuers):
            if features.role[index] < MEETING:
                end = _put(features, end, row(_RESCUER_FIELD, features.place[index], features.role[index]), 1.0)
    return end
