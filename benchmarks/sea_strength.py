"""How many turns the bots of #meeresart need: `python -m benchmarks.sea_strength [SEA or GROUP…]`.

Dice make games of the same bot differ by many turns. So `strong`'s games are counted without their luck: from the turns
we take, for every roll, the estimated turns left after it less their mean over all that could have been rolled. Those
terms average exactly 0 however wrong the estimates are, so the mean stays the same and its interval shrinks.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean
from typing import Annotated, Any, cast

import numpy as np
import typer
from numpy.typing import NDArray

import wasserspiele as ws
from benchmarks.intervals import mean, ratio
from benchmarks.matches import play
from benchmarks.sea_bound import fewest_turns
from benchmarks.seas import GROUPS, MAIN, SEAS, start_of
from wasserspiele.bots import BOTS
from wasserspiele.games.meeresart.player.engine import ENGINE
from wasserspiele.games.meeresart.rules.state import SeaState

FEW_NODES = 300
"""The budget on all seas but the main ones, where `strong` has its usual one."""
BASELINE_GAMES = 3
"""So many games of `easy` stand beside each of the bot's."""
BAND_ENDS = (5, 10, 20, 40)
"""Stated values are sorted into bands at these turns."""


def turns_left(states: list[SeaState], left: Callable[[Any], float]) -> NDArray[np.float64]:
    """For each state, the turns that the game still took, less what the coming rolls added to what was expected."""
    luck = np.zeros(len(states))
    for index, (state, after) in enumerate(pairwise(states)):
        if state.dice and not state.opening:
            # Rolls of the same total lead to the same state.
            rolls = {sum(map(int, roll.removeprefix("roll:").split("+"))): roll for roll in state.chances()}
            ways = [6 - abs(each - 7) if state.dice == 2 else 1 for each in rolls]
            luck[index] = left(after) - fmean((left(state.apply(roll)) for roll in rolls.values()), ways)
    turns = np.array([states[-1].turns - state.turns for state in states], np.float64)
    turns -= luck[::-1].cumsum()[::-1]
    return turns


def bands(states: list[SeaState], left: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each band of the values stated before a game's turns: their number, their sum, and the sum of those left."""
    sums = np.zeros((len(BAND_ENDS) + 1, 3))
    for index, (state, after) in enumerate(pairwise(states)):
        if after.turns > state.turns:
            stated = ENGINE.values(state)[0]
            sums[bisect(BAND_ENDS, stated)] += 1, stated, left[index]
    return sums


def calibration(games: list[NDArray[np.float64]]) -> str:
    """The values of one game share its result, so a game is one sample."""
    return "".join(
        f"\n  said {stated.sum() / counts.sum():.1f} turns, took {ratio(left - stated, counts):+.1f} more"
        for counts, stated, left in np.stack(games, axis=-1)
        if counts.any()
    )


def game_of(start: ws.State, level: str, nodes: int | None, seed: int) -> list[SeaState]:
    states = play(start, [ws.bot(level, nodes=nodes, seed=seed)] * start.players, seed)
    if states[-1].actor is not None:
        raise SystemExit(f"{level} did not finish game {seed}")
    return cast("list[SeaState]", states)


def run(sea: str, level: str, games: int, nodes: int | None, seed: int, *, with_par: bool, with_bands: bool) -> str:
    turns, baselines, values, encounters, chains, banded = [], [], [], [], [], []
    left = ws.solve if sea == "solo" else lambda state: ENGINE.values(state)[0]
    for game in range(seed * 10**6, seed * 10**6 + games):
        start = start_of(sea, game)
        states = game_of(start, level, nodes, game)
        if level in ("strong", "level8"):
            without_luck = turns_left(states, left)
            turns.append(float(without_luck[0]))
            banded.append(bands(states, without_luck))
        else:
            turns.append(states[-1].turns)
        dice = range(game * BASELINE_GAMES, (game + 1) * BASELINE_GAMES)
        baselines.append(fmean(game_of(start, "easy", None, each)[-1].turns for each in dice))
        values.append(ENGINE.values(states[0])[0])
        by_turn = Counter(state.turns for state in states if state.encounter)
        encounters.append(by_turn.total())
        chains.append(max(by_turn.values(), default=0))
    share = ratio(np.array(turns), np.array(baselines))
    par = f", par {ENGINE.par(states[0]) or 0:.1f}" if with_par and not callable(SEAS[sea]) else ""
    bound = None if callable(SEAS[sea]) else fewest_turns(states[0].options)
    optimum = f", optimum at least {bound:.1f}" if bound else ""
    return (
        f"{sea}: {level} {mean(turns):.1f}, easy {mean(baselines):.1f}, share {share:.0%}; {games} games; "
        f"value {fmean(values):.1f}{par}{optimum}; {fmean(encounters):.0f} encounters, at most {max(chains)} in a turn"
    ) + (calibration(banded) if with_bands and banded else "")


def main(
    seas: Annotated[list[str] | None, typer.Argument(help=f"{', '.join([*GROUPS, *SEAS])}; default: all")] = None,
    level: Annotated[str, typer.Option(help="Several are separated by commas.")] = "strong",
    games: Annotated[int, typer.Option(min=2)] = 30,
    nodes: Annotated[int | None, typer.Option(min=1, help="Instead of each sea's own budget.")] = None,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    par: Annotated[bool, typer.Option(help="Also work out the top level's par.")] = False,
    values: Annotated[bool, typer.Option(help="Also compare the stated turns with those that strong took.")] = False,
) -> None:
    """Play #meeresart beside `easy`, and print mean turns with 95% intervals."""
    if unknown := set(seas or ()) - {*GROUPS, *SEAS}:
        raise typer.BadParameter(f"no such sea: {', '.join(sorted(unknown))}")
    if unknown := set(level.split(",")) - set(BOTS):
        raise typer.BadParameter(f"no such level: {', '.join(sorted(unknown))}")
    for sea in (each for name in seas or GROUPS for each in GROUPS.get(name, [name])):
        for each in level.split(","):
            budget = nodes or (None if sea in MAIN else FEW_NODES)
            print(run(sea, each, games, budget, seed, with_par=par, with_bands=values), flush=True)


if __name__ == "__main__":
    typer.run(main)
