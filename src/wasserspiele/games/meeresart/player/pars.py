"""Pars: the mean turns that each bot level needs, from games played in the kernel.

Work is counted and not timed, so that the pars are always the same. Its unit is one state judged on a small sea.
"""

from random import Random
from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.easy import easy_action
from wasserspiele.games.meeresart.kernel.layout import Chart, Sea, Seas, as_int64, blank, new_seas
from wasserspiele.games.meeresart.kernel.play import apply, chance_of, dice_act, legal_actions, throw, two_dice
from wasserspiele.games.meeresart.player.levels import NETWORK_SHARE, network_share_now
from wasserspiele.games.meeresart.player.network import Network
from wasserspiele.games.meeresart.player.one_ply import SCRATCH, Scratch, judge, one_ply_move
from wasserspiele.games.meeresart.player.search import Search
from wasserspiele.search.budget import Budget, BudgetTracker
from wasserspiele.search.jit import jit
from wasserspiele.search.rng import Rng, generator, uniform

WORK = 1_000_000
"""The work for one level's games without a search. The games with a search get five times as much."""
GAMES = 2000
SEARCHED_GAMES = 10
FEWEST_NODES, MOST_NODES = 200, 15_000

Run: TypeAlias = Any
RUN = np.dtype(
    [
        ("network_share", "f8"),
        ("overdue_after", "i8"),
        ("work", "f8"),
        ("games", "i8"),
        ("turns", "i8"),
        ("choices", "i8"),
    ]
)
"""One level's games: how it plays, the work that is left, and the sums so far."""


def pars(chart: Chart, start: Sea, net: Network, overdue_after: int, work: int = WORK) -> dict[str, float]:
    """A level that finishes no game within the work has no par. In long games `strong` must do without its search."""
    rescuers = int(start["players"] * start["figures"])
    # Judging a state takes longer with more rescuers and swimmers, so fewer states fit into the work.
    allowance = work / (1 + rescuers / 15 + (rescuers + 5) * (rescuers + int(start["swimmers"])) / 600)
    runs = {level: blank(RUN) for level in NETWORK_SHARE}
    for level, run in runs.items():
        run["network_share"] = NETWORK_SHARE[level]
        run["overdue_after"] = overdue_after
        run["work"] = allowance
        _play(chart, new_seas(start, start, start, count=3), net, blank(SCRATCH), run, generator(1))
    found = {level: float(run["turns"] / run["games"]) for level, run in runs.items() if run["games"]}
    if "strong" in found:
        choices = 1 + int(SEARCHED_GAMES * runs["strong"]["choices"] / runs["strong"]["games"])
        nodes = min(MOST_NODES, int(5 * allowance / choices))
        if nodes >= FEWEST_NODES:
            found["strong"] = searched_par(chart, start, net, nodes, 3 * choices) or found["strong"]
    return found


def searched_par(chart: Chart, start: Sea, net: Network, nodes: int, choices: int) -> float | None:
    """The mean turns of a few searched games, less their luck. None if they take more than so many choices."""
    seas = new_seas(start, count=3)
    scratch = blank(SCRATCH)
    rng = generator(1)
    coin = Random(1)
    turns = 0.0
    games = 0
    for _ in range(choices + SEARCHED_GAMES):
        turns += _play_to_a_choice(chart, seas, net, scratch, rng)
        if seas[0]["phase"] == layout.OVER:
            seas[0] = start
            games += 1
            if games == SEARCHED_GAMES:
                return max(0.0, turns / games)
        else:
            turns += float(seas[0]["phase"] == layout.DECLARE)
            if coin.random() < network_share_now(chart, seas[0], NETWORK_SHARE["strong"], False):
                action = Search(chart, seas[0], net, BudgetTracker(Budget(nodes=nodes)), until_clear=True).best()
            else:
                action = easy_action(chart, seas[0], scratch["choices"], rng)
            apply(chart, seas[0], action)
    return None


@jit
def _play(chart: Chart, seas: Seas, net: Network, scratch: Scratch, run: Run, rng: Rng) -> None:
    """Play games from `seas[2]`, and count those that end."""
    sea = seas[0]
    turns = 0
    while run.work > 0 and run.games < GAMES:
        if sea.phase == layout.OVER:
            run.games += 1
            run.turns += turns
            seas[0] = seas[2]
            turns = 0
        elif dice_act(sea):
            apply(chart, sea, throw(sea, rng))
        else:
            turns += sea.phase == layout.DECLARE
            actions = legal_actions(chart, sea, scratch.choices)
            run.choices += actions > 1
            overdue = turns > run.overdue_after
            if actions > 1 and uniform(rng) < network_share_now(chart, sea, run.network_share, overdue):
                apply(chart, sea, one_ply_move(chart, seas, net, scratch))
                run.work -= actions
            else:
                apply(chart, sea, easy_action(chart, sea, scratch.choices, rng))
                run.work -= actions / 10


@jit
def _play_to_a_choice(chart: Chart, seas: Seas, net: Network, scratch: Scratch, rng: Rng) -> float:
    """Roll and make forced actions in `seas[0]`. Returns the turns taken, less what the rolls cost.

    A roll's cost is the turns left after it, less their mean over all rolls. It averages exactly 0, however wrong the
    network is. So taking it off keeps the mean, and removes most of the spread between games.
    """
    sea = seas[0]
    turns = 0.0
    while dice_act(sea) or legal_actions(chart, sea, scratch.choices) == 1:
        action = throw(sea, rng) if dice_act(sea) else as_int64(scratch.choices.actions[0])
        turns += sea.phase == layout.DECLARE
        if dice_act(sea) and sea.phase != layout.OPENING:
            for roll in range(2, 13) if two_dice(sea) else range(1, 7):
                seas[1] = seas[0]
                apply(chart, seas[1], roll)
                judge(chart, seas[1:], net, scratch)
                turns -= ((roll == action) - chance_of(sea, roll)) * (scratch.value - scratch.penalties)
        apply(chart, sea, action)
    return turns
