"""What the bots know about a sea before play begins: its chart, and the turns that one rescuer by itself needs on it.

These turns are worked out for the sea's own links and options, so they hold on a line as well as in open water.
A team with encounters needs only a share of them. That share is its *pace*, which the training learns.
"""

from math import log
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import BEGIN, BOAT, END, HOMEWARD, ORDINARY, PLACES, Sea, field_of
from wasserspiele.games.meeresart.kernel.play import OBSTACLE_ALONE, ONE_DIE_BONUS
from wasserspiele.games.meeresart.player import totals
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import WIDTH, broadcast, larger, load, plus_row, store, total

_GROUPS = -(-PLACES // WIDTH)
"""The turns to so many groups of places are worked out, each group in one row of lanes."""
_TOLERANCE = 0.003
_MOST_SWEEPS = 1000

Guide: TypeAlias = Any
GUIDE = np.dtype(
    [
        ("alone", "f4", (_GROUPS * PLACES, WIDTH)),  # See `turns_alone`.
        ("odds", "f4", (totals.ROLLS, totals.TOTALS)),
        ("home", "f8", PLACES),  # The turns in which a rescuer brings a swimmer from here into the boat.
        ("pace", "f8"),
        ("encounter_pace", "f8"),  # The team's encounters for each turn of a single rescuer.
        ("least_doubt", "f8"),  # This and the next: see `doubt`.
        ("patience", "f8"),
        ("chart", layout.CHART),
    ],
    align=True,
)


@inline
def turns_alone(guide: Guide, start: int, goal: int) -> float:
    """The turns that a lone rescuer needs to land on a place."""
    return float(guide.alone[np.uint64(goal // WIDTH * PLACES + start), np.uint64(goal % WIDTH)])


@inline
def round_trip(guide: Guide, field: int) -> float:
    """The turns in which a rescuer from the boat fetches a swimmer."""
    return float(turns_alone(guide, BOAT, field) + guide.home[field])


@inline
def doubt(least: float, patience: float, turns: int) -> float:
    """The share of a value that comes from the rough estimate alone, after so many turns of a game.

    A network may rate some state so well that a team would never leave it. The estimate has no such state. So its
    share grows toward 1 once a game has taken more turns than `patience`.
    """
    return max(least, 1 - patience / (turns + 1))


def fill_guide(guide: Guide, sea: Sea) -> None:
    """Work out the turns for the options of `sea`. The guide's chart must be filled."""
    chart = guide["chart"]
    places = int(chart["places"])
    guess = np.zeros((PLACES, _GROUPS * WIDTH), np.float32)
    guess[:places, :places] = chart["distance"][:places, :places] / 3.5
    guide["alone"] = guess.reshape(PLACES, _GROUPS, WIDTH).swapaxes(0, 1).reshape(-1, WIDTH)
    guide["home"][:places] = chart["depth"][:places] / 7
    guide["odds"] = totals.odds(sea)
    _find_turns(guide, sea)


@jit
def _find_turns(guide: Guide, sea: Sea) -> None:
    """Improve the guesses until they stand still. This is value iteration."""
    for group in range((guide.chart.places + WIDTH - 1) // WIDTH):
        for _ in range(_MOST_SWEEPS):
            if _sweep_alone(guide, sea, group) < _TOLERANCE**2:
                break
    for _ in range(_MOST_SWEEPS):
        if _sweep_home(guide, sea) < _TOLERANCE:
            break


@inline
def _sweep_alone(guide: Guide, sea: Sea, group: int) -> float:
    """Returns the largest sum of squared changes in a row. The lanes hold negated turns, as they have only `larger`."""
    chart = guide.chart
    first = group * PLACES
    minus = broadcast(-1)
    change = 0.0
    for start in range(chart.places):
        before = load(guide.alone, first + start)
        least = sea.launch if start == BOAT else 1
        turns = broadcast(-6)
        for roll in range(least, 7):
            kind = HOMEWARD if sea.bad_total and roll == OBSTACLE_ALONE and start != BOAT else ORDINARY
            best = broadcast(-1e9)
            for entry in range(chart.span[kind, start, roll, BEGIN], chart.span[kind, start, roll, END]):
                best = larger(best, minus * load(guide.alone, first + field_of(chart.arrivals[np.uint64(entry)])))
            turns += best
        store(guide.alone, first + start, turns * broadcast(-1 / (7 - least)))
        if start // WIDTH == group:
            guide.alone[first + start, start % WIDTH] = 0
        for unused in range(chart.places - group * WIDTH, WIDTH):
            guide.alone[first + start, unused] = 0
        difference = plus_row(before, guide.alone, first + start, -1.0)
        change = max(change, total(difference * difference))
    return change


@inline
def _sweep_home(guide: Guide, sea: Sea) -> float:
    """Returns the largest change. After an obstacle the rescuer has to come back for its swimmer."""
    chart = guide.chart
    change = 0.0
    for start in range(1, chart.places):
        turns = 1.0
        moving_on = 1.0
        for steps in range(1 + ONE_DIE_BONUS if sea.one_die else 2, 7 + ONE_DIE_BONUS if sea.one_die else 13):
            chance = 1 / 6 if sea.one_die else (6 - abs(steps - 7)) / 36
            hindered = steps == sea.bad_total
            kind = HOMEWARD if hindered else ORDINARY
            best = np.inf
            for entry in range(chart.span[kind, start, steps, BEGIN], chart.span[kind, start, steps, END]):
                end = field_of(chart.arrivals[np.uint64(entry)])
                best = min(best, turns_alone(guide, end, start) if hindered else guide.home[end])
            turns += chance * best
            moving_on -= chance * hindered
        change = max(change, abs(turns / moving_on - guide.home[start]))
        guide.home[start] = turns / moving_on
    return change


def traits(guide: Guide, sea: Sea) -> NDArray[np.float64]:
    """The `WIDTH` numbers about a sea and its team from which the paces follow. None of them changes in a game."""
    chart = guide["chart"]
    places = int(chart["places"])
    players, figures = int(sea["players"]), int(sea["figures"])
    team = log(players * figures)
    openness = log(max(1.0, min(chart["branching"], 40.0)) / 4)
    length = log(float(guide["home"][1:places].sum()) / (places - 1) / 2)
    waiting = log(6 / (7 - int(sea["launch"])))
    obstacles = float(sea["bad_total"] > 0)
    tours = float(sea["lifebuoy"] and not obstacles)
    scaled = [1.0, openness, length, waiting, obstacles, tours, log(players), log(places / 44)]
    return np.array(
        [
            *scaled,
            *(each * team for each in scaled),
            *(each * (team == 0) for each in scaled[:6]),
            *(each * length for each in (openness, length, waiting, obstacles, tours, log(players))),
            team**2,
            float(figures == 1),
            float(sea["one_die"]),
            float(sea["lifebuoy"]) * obstacles,
        ]
    )


def set_paces(guide: Guide, sea_traits: NDArray[np.float64], weights: NDArray[np.float32]) -> None:
    """`weights` has a row for each of the two paces."""
    guide["pace"], guide["encounter_pace"] = np.exp(np.clip((weights * sea_traits).sum(axis=1), -5.0, 2.0))
