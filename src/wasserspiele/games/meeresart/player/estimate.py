"""The rough estimate: the turns that a state's work takes if no two rescuers ever meet. The network corrects it.

Every step of the work lowers the estimate, on a sea of any size. So it still points the way where the network has
nothing to say.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import BOAT, PLACES, RESCUERS, Sea, as_int64
from wasserspiele.games.meeresart.player.guide import Guide, round_trip, turns_alone
from wasserspiele.search.jit import inline, jit

_ESCORT_SHARE = 0.65
"""With two dice a rescuer reaches a field in about this share of the turns that it needs with one."""
_TOUR_STOPS = 16
"""A tour with the lifebuoy is planned for so many swimmers. The others count as fetched one by one."""
_SHARED_TRIP = 4.0
"""Among obstacles, each further swimmer on a lifebuoy saves at most these turns, since all may be dropped again."""
_SHORT_JOB = 8.0
"""While one seat has far to go, the others run out of work. Up to a way of so many turns, the network sees that."""
_IDLE_SHARE = 0.8
"""Of the other seats' idle turns this share counts. It is below 1, so that their own work still lowers the estimate."""

Plan: TypeAlias = Any
PLAN = np.dtype(
    [
        ("goal", "i8", RESCUERS),  # By rescuer: the field of the swimmer that it should fetch, or else the boat.
        ("turns", "f8", RESCUERS),  # By rescuer: the turns of its way back to the boat.
        ("seekers", "i8", RESCUERS),  # Room for the lone rescuers without a goal.
        ("left", "i8", PLACES),  # Room for the fields of the swimmers that nobody fetches yet.
    ]
)


@jit
def estimate(guide: Guide, sea: Sea, plan: Plan) -> float:
    """Also fills `plan`."""
    tours = sea.lifebuoy and not sea.bad_total
    turns = 0.0
    seekers = 0
    for rescuer in range(sea.players * sea.figures):
        here, escorts = sea.at[rescuer], sea.escorts[rescuer]
        plan.goal[rescuer] = BOAT
        plan.turns[rescuer] = guide.home[here] if escorts else turns_alone(guide, here, BOAT)
        turns += plan.turns[rescuer]
        if escorts > 1 and not tours:
            turns += (escorts - 1) * max(0.0, round_trip(guide, here) - _SHARED_TRIP)
        plan.seekers[seekers] = rescuer
        seekers += int((here != BOAT) & (escorts == 0))
    for swimmer in range(sea.swimmers):
        plan.left[swimmer] = sea.waiting[swimmer]
        turns += round_trip(guide, sea.waiting[swimmer])
    if tours:
        return turns - _saved_by_a_tour(guide, sea, plan)
    turns -= _saved_by_seekers(guide, sea, plan, seekers)
    if guide.chart.familiar:  # Its ways are all short.
        return turns
    idle = sea.players * (_longest_job(guide, sea, plan, seekers) - _SHORT_JOB) - turns
    return turns + _IDLE_SHARE * max(0.0, idle)


@inline
def _longest_job(guide: Guide, sea: Sea, plan: Plan, seekers: int) -> float:
    """The most turns that one seat needs for its part of the plan, or for a swimmer that nobody fetches yet."""
    longest = 0.0
    for seat in range(sea.players):
        turns = 0.0
        for rescuer in range(seat * sea.figures, (seat + 1) * sea.figures):
            here, goal = sea.at[rescuer], plan.goal[rescuer]
            turns += plan.turns[rescuer] if goal == BOAT else turns_alone(guide, here, goal) + guide.home[goal]
        longest = max(longest, turns)
    for swimmer in range(seekers, sea.swimmers):
        longest = max(longest, round_trip(guide, plan.left[swimmer]))
    return longest


@inline
def _saved_by_seekers(guide: Guide, sea: Sea, plan: Plan, seekers: int) -> float:
    """The turns saved if lone rescuers fetch swimmers on their way back. The pair that saves most is matched first."""
    saved = 0.0
    for matched in range(min(seekers, sea.swimmers)):
        most, best_seeker, best_swimmer = -np.inf, 0, 0
        for seeker in range(matched, seekers):
            rescuer = plan.seekers[np.uint64(seeker)]
            for swimmer in range(matched, sea.swimmers):
                field = plan.left[np.uint64(swimmer)]
                saving = plan.turns[rescuer] + turns_alone(guide, BOAT, field)
                saving -= turns_alone(guide, sea.at[rescuer], field)
                if saving > most:
                    most, best_seeker, best_swimmer = saving, seeker, swimmer
        saved += most
        plan.goal[plan.seekers[best_seeker]] = plan.left[best_swimmer]
        plan.seekers[best_seeker] = plan.seekers[matched]
        plan.left[best_swimmer] = plan.left[matched]
    return saved


@inline
def _saved_by_a_tour(guide: Guide, sea: Sea, plan: Plan) -> float:
    """The most turns that one rescuer saves by collecting the swimmers, always going on to the nearest."""
    most, leader, goal = -np.inf, 0, BOAT
    boat_is_tried = False
    for rescuer in range(sea.players * sea.figures):
        here = as_int64(sea.at[rescuer])
        if here == BOAT and boat_is_tried:
            continue
        boat_is_tried |= here == BOAT
        saving = plan.turns[rescuer]
        for stop in range(min(sea.swimmers, _TOUR_STOPS)):
            leg, nearest = np.inf, 0
            for swimmer in range(stop, sea.swimmers):
                turns = turns_alone(guide, here, plan.left[np.uint64(swimmer)])
                if turns < leg:
                    leg, nearest = turns, swimmer
            here = plan.left[nearest]
            plan.left[nearest] = plan.left[stop]
            plan.left[stop] = here
            saving += round_trip(guide, here) - leg * (_ESCORT_SHARE if stop or sea.escorts[rescuer] else 1.0)
        saving -= guide.home[here]
        if saving > most:
            most, leader, goal = saving, rescuer, plan.left[0]
    if not sea.swimmers:
        return 0.0
    plan.goal[leader] = goal
    return most


@inline
def turns_to_goal(guide: Guide, sea: Sea, plan: Plan, rescuer: int, field: int) -> float:
    """The turns that a rescuer would need from this field to its goal in the plan."""
    goal = plan.goal[rescuer]
    return float(guide.home[field]) if goal == BOAT and sea.escorts[rescuer] else turns_alone(guide, field, goal)
