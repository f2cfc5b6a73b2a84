"""How many turns each bot level needs, from games played in the kernel."""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import (
    BOAT,
    DECLARE,
    OVER,
    PASS,
    PLACES,
    Chart,
    Choices,
    Sea,
    blank,
    field_of,
    rescuer_of,
)
from wasserspiele.games.meeresart.kernel.play import apply, dice_act, list_actions, throw
from wasserspiele.games.meeresart.player.levels import INSIGHT, insight_now
from wasserspiele.games.meeresart.player.network import Net
from wasserspiele.games.meeresart.player.policy import DESK, Desk, Seas, greedy, new_seas
from wasserspiele.search.jit import inline, lean
from wasserspiele.search.rng import Rng, below, generator, uniform

GAMES = 2000
WORK = 2_000_000
"""For one level: about as many microseconds. It is counted and not timed, so that the pars are always the same."""

Trial: TypeAlias = Any
TRIAL = np.dtype([("insight", "f8"), ("patience", "i8"), ("work", "f8"), ("games", "i8"), ("turns", "i8")])


def pars(chart: Chart, start: Sea, net: Net, patience: int, work: int = WORK) -> dict[str, float]:
    """`strong` plays without its look-ahead here. A level that finishes no game within the work has no par."""
    rescuers = int(start["players"] * start["figures"])
    effort = 1 + rescuers / 15 + (rescuers + 5) * (rescuers + int(start["swimmers"])) / 600
    found = {}
    for level, insight in INSIGHT.items():
        trial = np.array([(insight, patience, work / effort, 0, 0)], TRIAL)[0]
        _play(chart, new_seas(start, start, start, count=3), net, blank(DESK), trial, generator(1))
        if trial["games"]:
            found[level] = float(trial["turns"] / trial["games"])
    return found


@lean
def _play(chart: Chart, seas: Seas, net: Net, desk: Desk, trial: Trial, rng: Rng) -> None:
    """Play games from `seas[2]`, and count those that end."""
    sea, turns = seas[0], 0
    while trial.work > 0 and trial.games < GAMES:
        if sea.phase == OVER:
            trial.games += 1
            trial.turns += turns
            seas[0], turns = seas[2], 0
        elif dice_act(sea):
            apply(chart, sea, throw(sea, rng))
        else:
            turns += sea.phase == DECLARE
            actions = list_actions(chart, sea, desk.choices)
            if actions > 1 and uniform(rng) < insight_now(trial.insight, turns > trial.patience):
                apply(chart, sea, greedy(chart, seas, net, desk))
                trial.work -= actions
            else:
                apply(chart, sea, easy_action(chart, sea, desk.choices, rng))
                trial.work -= actions / 10


@lean
def easy_action(chart: Chart, sea: Sea, choices: Choices, rng: Rng) -> int:
    """The `easy` bot, in the kernel."""
    count = list_actions(chart, sea, choices)
    if sea.phase == DECLARE:
        return int(choices.actions[count - 1])
    seekers = 0
    for rescuer in range(sea.players * sea.figures):
        seekers += sea.at[rescuer] != BOAT and sea.escorts[rescuer] == 0
    best, lowest, ties = 0, 3 * PLACES, 0
    for index in range(count):
        score = _score(chart, sea, choices.actions[index], seekers)
        if score < lowest:
            lowest, ties = score, 0
        if score == lowest:
            ties += 1
            if below(rng, ties) == 0:
                best = choices.actions[index]
    return int(best)


@inline
def _score(chart: Chart, sea: Sea, action: int, seekers: int) -> int:
    if action == PASS:
        return PLACES
    rescuer, field = rescuer_of(action), field_of(action)
    if sea.at[rescuer] == BOAT and sea.swimmers <= seekers:
        return 2 * PLACES
    if sea.escorts[rescuer] or not sea.swimmers:
        return int(chart.depth[field])
    nearest = PLACES
    for swimmer in range(sea.swimmers):
        nearest = min(nearest, chart.distance[field, sea.waiting[swimmer]])
    return nearest
