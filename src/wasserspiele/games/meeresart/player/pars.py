"""Pars: the mean turns that each rung of the ladder needs, from games played in the kernel.

Work is counted and not timed, so that the pars are always the same.
"""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean, stdev

from wasserspiele.contracts.engine import TOP_RUNG
from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import CHOICES, Sea, blank, new_seas
from wasserspiele.games.meeresart.kernel.play import apply, legal_actions
from wasserspiele.games.meeresart.player.guide import Guide, doubt
from wasserspiele.games.meeresart.player.levels import RUN, play_games, style_of
from wasserspiele.games.meeresart.player.network import Network
from wasserspiele.games.meeresart.player.one_ply import new_scratch
from wasserspiele.games.meeresart.player.search import Search, first_look, nodes_for
from wasserspiele.search.budget import Budget, BudgetTracker
from wasserspiele.search.rng import generator

WORK = 100_000
"""The work for the games of one rung below the top. Its unit is one node in a usual game."""
TOP_WORK = 600_000
GAMES = 1000
SEARCHED_GAMES = 30
NODES = 200
"""The top rung's games have only so many nodes for a decision."""
SHORT_SEARCH_SHARE = 0.75
"""The share of a full search's gain that those nodes bring."""
LARGEST_GAIN = 0.12
"""A search saves up to this share of the turns that the network alone needs, mostly by planning encounters."""
HALF_GAIN_AT = 0.3
"""With so many encounters for each turn, it saves half of that share."""
LAST_TURNS = 2.0
"""It saves nothing of a game's last turns."""
_FEWEST_GAMES = 4
_ROUGH_ERROR = 0.03
"""The relative error of a par that is taken from games without a search."""


def par(guide: Guide, start: Sea, net: Network, rung: int, work: int = WORK) -> float | None:
    """The par of a rung without any search, or None if it finishes no game within the work."""
    run = blank(RUN)
    run["work"] = nodes_for(work, start)
    run["most_games"] = GAMES
    seas = new_seas(start, start, start, count=3)
    play_games(guide, seas, net, new_scratch(0.0), style_of(rung), run, generator(1))
    return float(run["turns"] / run["games"]) if run["games"] else None


def top_par(guide: Guide, start: Sea, net: Network, expected: float, work: int = TOP_WORK) -> float | None:
    """The par of the top rung. Where too few of its games end within the work, it follows from unsearched ones.

    `expected` is the engine's value of the start. That is the par too, unless the games speak against it. It is then
    moved to within one standard error of their mean.
    """
    searched = list(_searched_games(guide, start, net, nodes_for(work, start)))
    if len(searched) >= _FEWEST_GAMES:
        mean = _with_search(guide, fmean(searched), 1 - SHORT_SEARCH_SHARE)
        error = stdev(searched) / len(searched) ** 0.5
    elif unsearched := par(guide, start, net, TOP_RUNG, work // 3):
        mean = _with_search(guide, unsearched)
        error = _ROUGH_ERROR * mean
    else:
        return None
    return max(mean - error, min(expected, mean + error))


def in_order(found: Sequence[float | None]) -> dict[str, float]:
    """By level, from the pars of all rungs. One that the dice have put below a higher rung's is raised to that."""
    levels = {f"level{rung}": turns for rung, turns in enumerate(found, 1) if turns is not None}
    turns = list(levels.values())
    return {level: max(turns[index:]) for index, level in enumerate(levels)}


def _with_search(guide: Guide, turns: float, share: float = 1.0) -> float:
    """What is left of these turns with a search, or with this share of its gain."""
    encounters = float(guide["encounter_pace"] / guide["pace"])
    gain = share * LARGEST_GAIN * encounters / (encounters + HALF_GAIN_AT)
    return max(0.0, turns - gain * max(0.0, turns - LAST_TURNS))


def _searched_games(guide: Guide, start: Sea, net: Network, nodes: int) -> Iterator[float]:
    """The turns of each game that ends within so many nodes, less what its rolls cost.

    A roll's cost is the turns left after it, less their mean over all rolls. It averages exactly 0, however wrong the
    network is. So taking it off keeps the mean, and removes most of the spread between games.
    """
    chart = guide["chart"]
    choices = blank(CHOICES)
    dice = Random(1)
    for _ in range(SEARCHED_GAMES):
        sea = new_seas(start, count=1)[0]
        turns = 0
        luck = 0.0
        while count := legal_actions(chart, sea, choices):
            if nodes <= 0:
                return
            phase = int(sea["phase"])
            turns += phase == layout.DECLARE
            action = int(choices["actions"][0])
            if phase <= layout.ENCOUNTER:
                # The lowest total is also the number of dice.
                action = sum(dice.choices(range(1, 7), k=action))
                if phase != layout.OPENING:
                    look = first_look(guide, sea, net)
                    luck += look.turns_after(action) - look.turns()
                    nodes -= look.size
            elif count > 1:
                doubted = doubt(guide["least_doubt"], guide["patience"], turns)
                search = Search(guide, sea, net, BudgetTracker(Budget(nodes=NODES)), doubted, until_clear=True)
                action = search.ranked_actions()[0]
                nodes -= search.size
            apply(chart, sea, action)
        yield turns - luck
