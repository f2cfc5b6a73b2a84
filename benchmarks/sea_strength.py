"""How many turns the bots of #meeresart need: `python -m benchmarks.sea_strength [SEA…]`.

Dice make games of the same bot differ by many turns. So each game is also counted without its luck: from its turns we
take, for every roll, the estimated turns left after it less their mean over all that could have been rolled. Those
terms average exactly 0 however wrong the estimates are, so the mean stays the same and its interval shrinks.
"""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Annotated, Any, cast

import typer

import wasserspiele as ws
from benchmarks.intervals import mean
from benchmarks.matches import play, seconds_per_move
from wasserspiele.games.meeresart.player.engine import ENGINE
from wasserspiele.games.meeresart.player.random_boards import NumberedBoard, board_data, random_board
from wasserspiele.games.meeresart.rules.board import steps_to_nearest
from wasserspiele.games.meeresart.rules.state import SeaState

FULL = 15_000
"""The nodes that stand for 0.02 seconds. `time` checks that."""
TENTH = FULL // 10
BASELINE_GAMES = 8
"""So many games of the baseline stand beside each of the bot's."""


class NearestFirst:
    """Goes together if it can, and makes the move that gains most steps toward the nearest swimmer or the boat."""

    def choose(self, state: ws.State) -> str:
        actions = state.legal_actions()
        if actions[-1] in ("alone", "together"):
            return actions[-1]
        return min(actions, key=lambda action: self._loss(cast("SeaState", state), action))

    def _loss(self, state: SeaState, action: str) -> float:
        if action == "pass":
            return 100
        name, _, end = action.partition(">")
        rescuer = state.rescuer(name)
        homeward = rescuer.escorts or not state.waiting
        if rescuer.aboard and homeward:
            return 200
        steps = state.board.depth if homeward else steps_to_nearest(state.board, state.waiting)
        return steps[end] - steps[rescuer.at] if steps[end] else -100


def open_water(side: int) -> dict[str, Any]:
    """A full grid, with the boat at one corner and a swimmer on every seventh field."""
    links: list[list[int]] = [[] for _ in range(side**2 + 1)]
    rows = [range(1 + row * side, 1 + (row + 1) * side) for row in range(side)]
    for path in [(0, 1), *rows, *zip(*rows, strict=True)]:
        for here, there in pairwise(path):
            links[here].append(there)
            links[there].append(here)
    return board_data(NumberedBoard(links, list(range(side**2, side, -7))))


def random_sea(game: int) -> dict[str, Any]:
    """Of the kinds that the training draws, but from other seeds."""
    rng = Random(f"unseen {game}")
    return {"players": rng.randint(1, 5), "board": board_data(random_board(rng, rng.randint(25, 90), 8))}


Options = dict[str, Any] | Callable[[int], dict[str, Any]]
MAIN: dict[str, Options] = {
    "solo": {"players": 1, "figures": 1},
    "one": {"players": 1},
    "two": {"players": 2},
    "four": {"players": 4},
}
OTHERS: dict[str, Options] = {
    "three": {"players": 3},
    "five": {"players": 5},
    "one-each": {"players": 2, "figures": 1},
    "five-each": {"players": 4, "figures": 5},
    "launch-6": {"launch": 6},
    "one-die": {"one_die": True},
    "lifebuoy": {"lifebuoy": True},
    "obstacles": {"obstacles": "on"},
    "hard": {"obstacles": "hard"},
    "lagoon": {"board": "lagoon"},
    "archipelago": {"board": "archipelago"},
    "grid": {"board": open_water(8)},
    "random": random_sea,
}


def luck(states: list[ws.State], left: Callable[[Any], float]) -> float:
    """The turns that the rolls of a game added to what was to be expected."""
    total = 0.0
    for state, after in pairwise(states):
        # Rolls of the same total lead to the same state.
        outcomes = Counter(state.apply(roll) for roll in state.chances())
        if outcomes:
            total += left(after) - fmean(map(left, outcomes), outcomes.values())
    return total


def run(name: str, level: str, games: int, nodes: int, seed: int) -> str:
    options = (MAIN | OTHERS)[name]
    rows = []
    cut = 0
    left = ws.solve if name == "solo" else lambda state: ENGINE.values(state)[0]
    for game in range(seed * 10**6, seed * 10**6 + games):
        start = ws.new_game("meeresart", **(options(game) if callable(options) else options))
        states = play(start, [ws.bot(level, nodes=nodes, seed=game)] * start.players, game)
        dice = range(game * BASELINE_GAMES, (game + 1) * BASELINE_GAMES)
        ends = [states[-1], *(play(start, [NearestFirst()] * start.players, each)[-1] for each in dice)]
        cut += sum(end.actor is not None for end in ends)
        turns, *baseline = (end.position()["turns"] for end in ends)
        rows.append((turns, turns - luck(states, left), fmean(baseline)))
    if cut:
        return f"{name}: no result, because {cut} games were cut off"
    played, lucky, baselines = zip(*rows, strict=True)
    saving = mean([1 - turns / baseline for _, turns, baseline in rows])
    return (
        f"{name}: {level} {mean(played):.1f}, without luck {mean(lucky):.2f}, in {games} games at {nodes} nodes; "
        f"nearest first {mean(baselines):.1f}; saving {saving:.0%}"
    )


def main(
    seas: Annotated[list[str] | None, typer.Argument(help=f"time, {', '.join(MAIN | OTHERS)}; default: all")] = None,
    level: str = "strong",
    games: Annotated[int | None, typer.Option(min=5, help="Instead of each sea's own number.")] = None,
    nodes: Annotated[int | None, typer.Option(min=1, help="Instead of each sea's own budget.")] = None,
    seed: Annotated[int, typer.Option(min=0)] = 1,
) -> None:
    """Play #meeresart beside the baseline "nearest swimmer first", and print mean turns with 95% intervals."""
    if unknown := set(seas or ()) - {"time", *MAIN, *OTHERS}:
        raise typer.BadParameter(f"no such sea: {', '.join(sorted(unknown))}")
    for name in seas or ["time", *MAIN, *OTHERS]:
        if name == "time":
            for players in (1, 2, 4):
                start = ws.new_game("meeresart", players=players)
                print(f"time: {FULL} nodes take {seconds_per_move(start, FULL):.4f} s with {players} players")
        else:
            usual_games, usual_nodes = (50, FULL) if name in MAIN else (20, TENTH)
            print(run(name, level, games or usual_games, nodes or usual_nodes, seed), flush=True)


if __name__ == "__main__":
    typer.run(main)
