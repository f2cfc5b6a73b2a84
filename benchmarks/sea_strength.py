"""How many turns the bots of #meeresart need: `python -m benchmarks.sea_strength [SEA or GROUP…]`.

Dice make games of the same bot differ by many turns. So `strong`'s games are counted without their luck: from the turns
we take, for every roll, the estimated turns left after it less their mean over all that could have been rolled. Those
terms average exactly 0 however wrong the estimates are, so the mean stays the same and its interval shrinks.
"""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean
from typing import Annotated, Any, cast

import typer

import wasserspiele as ws
from benchmarks.intervals import mean
from benchmarks.matches import play
from benchmarks.seas import GROUPS, MAIN, SEAS, start_of
from wasserspiele.bots import BOTS
from wasserspiele.games.meeresart.player.engine import ENGINE
from wasserspiele.games.meeresart.rules.state import SeaState

FEW_NODES = 300
"""The budget on all seas but the main ones, where `strong` has its usual one."""
BASELINE_GAMES = 3
"""So many games of `easy` stand beside each of the bot's."""


def luck(states: list[SeaState], left: Callable[[Any], float]) -> float:
    """The turns that the rolls of a game added to what was to be expected."""
    total = 0.0
    for state, after in pairwise(states):
        if state.dice and not state.opening:
            # Rolls of the same total lead to the same state.
            rolls = {sum(map(int, roll.removeprefix("roll:").split("+"))): roll for roll in state.chances()}
            ways = [6 - abs(each - 7) if state.dice == 2 else 1 for each in rolls]
            total += left(after) - fmean((left(state.apply(roll)) for roll in rolls.values()), ways)
    return total


def game_of(start: ws.State, level: str, nodes: int | None, seed: int) -> list[SeaState]:
    states = play(start, [ws.bot(level, nodes=nodes, seed=seed)] * start.players, seed)
    if states[-1].actor is not None:
        raise SystemExit(f"{level} did not finish game {seed}")
    return cast("list[SeaState]", states)


def run(sea: str, level: str, games: int, nodes: int | None, seed: int, *, with_par: bool) -> str:
    turns, baselines, values, encounters, chains = [], [], [], [], []
    left = ws.solve if sea == "solo" else lambda state: ENGINE.values(state)[0]
    for game in range(seed * 10**6, seed * 10**6 + games):
        start = start_of(sea, game)
        states = game_of(start, level, nodes, game)
        turns.append(states[-1].turns - (luck(states, left) if level in ("strong", "level8") else 0))
        dice = range(game * BASELINE_GAMES, (game + 1) * BASELINE_GAMES)
        baselines.append(fmean(game_of(start, "easy", None, each)[-1].turns for each in dice))
        values.append(ENGINE.values(states[0])[0])
        by_turn = Counter(state.turns for state in states if state.encounter)
        encounters.append(by_turn.total())
        chains.append(max(by_turn.values(), default=0))
    # The interval of a ratio of means comes from each game's distance to that ratio.
    ratio = fmean(turns) / fmean(baselines)
    share = mean([ratio + (own - ratio * easy) / fmean(baselines) for own, easy in zip(turns, baselines, strict=True)])
    par = f", par {ENGINE.par(states[0]) or 0:.1f}" if with_par and not callable(SEAS[sea]) else ""
    return (
        f"{sea}: {level} {mean(turns):.1f}, easy {mean(baselines):.1f}, share {share:.0%}; {games} games; "
        f"value {fmean(values):.1f}{par}; {fmean(encounters):.0f} encounters, at most {max(chains)} in a turn"
    )


def main(
    seas: Annotated[list[str] | None, typer.Argument(help=f"{', '.join([*GROUPS, *SEAS])}; default: all")] = None,
    level: Annotated[str, typer.Option(help="Several are separated by commas.")] = "strong",
    games: Annotated[int, typer.Option(min=2)] = 30,
    nodes: Annotated[int | None, typer.Option(min=1, help="Instead of each sea's own budget.")] = None,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    par: Annotated[bool, typer.Option(help="Also work out the top level's par.")] = False,
) -> None:
    """Play #meeresart beside `easy`, and print mean turns with 95% intervals."""
    if unknown := set(seas or ()) - {*GROUPS, *SEAS}:
        raise typer.BadParameter(f"no such sea: {', '.join(sorted(unknown))}")
    if unknown := set(level.split(",")) - set(BOTS):
        raise typer.BadParameter(f"no such level: {', '.join(sorted(unknown))}")
    for sea in (each for name in seas or GROUPS for each in GROUPS.get(name, [name])):
        for each in level.split(","):
            print(run(sea, each, games, nodes or (None if sea in MAIN else FEW_NODES), seed, with_par=par), flush=True)


if __name__ == "__main__":
    typer.run(main)
