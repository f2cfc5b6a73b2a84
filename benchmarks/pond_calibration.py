"""Whether the coach's winning chances come true between equal players: `python -m benchmarks.pond_calibration`."""

import argparse
from collections.abc import Iterator

import numpy as np

import wasserspiele as ws
from benchmarks.intervals import ratio
from benchmarks.matches import play
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.search.budget import Budget

BANDS = 5
EVERY = 7
"""Chances are asked for after every so many actions."""
HINT = Budget(nodes=1000)


def forecasts(states: list[ws.State], first: int) -> Iterator[tuple[int, float]]:
    """Seats with their stated chances. A position's values and the chance of the best hint take turns."""
    engine = warm_engine(states[0].game)
    for turn, state in enumerate(states[first:-1:EVERY]):
        if turn % 2 and isinstance(state.actor, int):
            yield state.actor, engine.rate_briefly(state, HINT)[0].value
        else:
            yield from enumerate(engine.values(state))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=300, help="the players' budget for a move")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    start = ws.new_game("entengruetze", players=arguments.players)
    counts, stated, won = np.zeros((3, BANDS, arguments.games))
    for number in range(arguments.games):
        game = arguments.seed * 10**6 + number
        states = play(start, [ws.bot("strong", nodes=arguments.nodes, seed=game)] * start.players, game)
        for seat, chance in forecasts(states, 4 + number % EVERY):
            band = min(int(chance * BANDS), BANDS - 1)
            counts[band, number] += 1
            stated[band, number] += chance
            won[band, number] += seat in states[-1].winners
    for band in np.flatnonzero(counts.sum(axis=1)).tolist():
        # The forecasts of one game share its result, so a game is one sample.
        said = stated[band].sum() / counts[band].sum()
        print(f"said {said:.1%}, won {ratio(100 * (won[band] - stated[band]), counts[band]):+.1f} points more")


if __name__ == "__main__":
    main()
