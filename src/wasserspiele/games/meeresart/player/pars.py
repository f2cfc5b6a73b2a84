"""How many turns each bot level needs, from games played in the kernel.

Work is counted and not timed, so that the pars are always the same. Its unit is one state judged on a small sea.
"""

from random import Random
from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import DECLARE, OPENING, OVER, Chart, Sea, blank, wide
from wasserspiele.games.meeresart.kernel.plain import easy_action
from wasserspiele.games.meeresart.kernel.play import apply, chance_of, dice_act, list_actions, throw, two_dice
from wasserspiele.games.meeresart.player.levels import INSIGHT, insight_now
from wasserspiele.games.meeresart.player.network import Net
from wasserspiele.games.meeresart.player.policy import DESK, Desk, Seas, appraise, greedy, new_seas
from wasserspiele.games.meeresart.player.tree import Tree
from wasserspiele.search.budget import Budget, Meter
from wasserspiele.search.jit import lean
from wasserspiele.search.rng import Rng, generator, uniform

WORK = 1_000_000
"""For the games of one level without look-ahead. Those with it get five times as much."""
GAMES, SEARCHED_GAMES = 2000, 10
FEWEST_NODES, MOST_NODES = 200, 15_000

Trial: TypeAlias = Any
TRIAL = np.dtype(
    [("insight", "f8"), ("patience", "i8"), ("work", "f8"), ("games", "i8"), ("turns", "i8"), ("choices", "i8")]
)


def pars(chart: Chart, start: Sea, net: Net, patience: int, work: int = WORK) -> dict[str, float]:
    """A level that finishes no game within the work has no par. In long games `strong` must do without its search."""
    rescuers = int(start["players"] * start["figures"])
    allowance = work / (1 + rescuers / 15 + (rescuers + 5) * (rescuers + int(start["swimmers"])) / 600)
    trials = {level: np.array([(share, patience, allowance, 0, 0, 0)], TRIAL)[0] for level, share in INSIGHT.items()}
    for trial in trials.values():
        _play(chart, new_seas(start, start, start, count=3), net, blank(DESK), trial, generator(1))
    found = {level: float(trial["turns"] / trial["games"]) for level, trial in trials.items() if trial["games"]}
    if "strong" in found:
        choices = 1 + int(SEARCHED_GAMES * trials["strong"]["choices"] / trials["strong"]["games"])
        nodes = min(MOST_NODES, int(5 * allowance / choices))
        if nodes >= FEWEST_NODES:
            found["strong"] = searched_par(chart, start, net, nodes, 3 * choices) or found["strong"]
    return found


def searched_par(chart: Chart, start: Sea, net: Net, nodes: int, choices: int) -> float | None:
    """The mean of a few games, less their luck. None if they take more than so many choices."""
    seas, desk, rng, coin = new_seas(start, count=3), blank(DESK), generator(1), Random(1)
    turns, games = 0.0, 0
    for _ in range(choices + SEARCHED_GAMES):
        turns += _play_to_a_choice(chart, seas, net, desk, rng)
        if seas[0]["phase"] == OVER:
            seas[0], games = start, games + 1
            if games == SEARCHED_GAMES:
                return max(0.0, turns / games)
        else:
            turns += float(seas[0]["phase"] == DECLARE)
            if coin.random() < insight_now(chart, seas[0], INSIGHT["strong"], False):
                action = Tree(chart, seas[0], net, Meter(Budget(nodes=nodes)), until_clear=True).best()
            else:
                action = easy_action(chart, seas[0], desk["choices"], rng)
            apply(chart, seas[0], action)
    return None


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
            trial.choices += actions > 1
            if actions > 1 and uniform(rng) < insight_now(chart, sea, trial.insight, turns > trial.patience):
                apply(chart, sea, greedy(chart, seas, net, desk))
                trial.work -= actions
            else:
                apply(chart, sea, easy_action(chart, sea, desk.choices, rng))
                trial.work -= actions / 10


@lean
def _play_to_a_choice(chart: Chart, seas: Seas, net: Net, desk: Desk, rng: Rng) -> float:
    """Roll and make forced actions in `seas[0]`. Returns the turns taken, less what the rolls cost.

    A roll costs the turns left after it, against their mean over all rolls. That averages exactly 0, however wrong the
    network is, and taking it off removes most of the spread between games.
    """
    sea, turns = seas[0], 0.0
    while dice_act(sea) or list_actions(chart, sea, desk.choices) == 1:
        action = throw(sea, rng) if dice_act(sea) else wide(desk.choices.actions[0])
        turns += sea.phase == DECLARE
        if dice_act(sea) and sea.phase != OPENING:
            for roll in range(2, 13) if two_dice(sea) else range(1, 7):
                seas[1] = seas[0]
                apply(chart, seas[1], roll)
                appraise(chart, seas[1:], net, desk)
                turns -= ((roll == action) - chance_of(sea, roll)) * (desk.value - desk.tolls)
        apply(chart, sea, action)
    return turns
