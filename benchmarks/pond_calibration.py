"""Whether the coach's winning chances come true between equal players: `python -m benchmarks.pond_calibration`."""

import argparse
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

import wasserspiele as ws
from benchmarks.intervals import ratio
from benchmarks.matches import play
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.games.entengruetze.player.calibration import fitted_sharpness
from wasserspiele.games.entengruetze.player.search import Search
from wasserspiele.games.entengruetze.player.storage import FILES, SHARPNESS, set_for
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.search.budget import Budget

BANDS = 5
EVERY = 7
"""Chances are asked for after every so many actions."""
HINT = Budget(nodes=1000)


def forecasts(states: list[ws.State], first: int) -> Iterator[tuple[int, dict[int, float]]]:
    """Indices of states, with the stated chances by seat. A position's values and the best hint's take turns."""
    engine = warm_engine(states[0].game)
    for turn, index in enumerate(range(first, len(states) - 1, EVERY)):
        state = states[index]
        if turn % 2 and isinstance(state.actor, int):
            yield index, {state.actor: engine.rate_briefly(state, HINT)[0].value}
        else:
            yield index, dict(enumerate(engine.values(state)))


def results(states: list[ws.State]) -> NDArray[np.float64]:
    """For each state and seat, the game's result less the luck still to come. That keeps the mean, with less spread."""
    luck = np.zeros((len(states), states[0].players))
    for index, (state, after) in enumerate(pairwise(states)):
        if state.actor == ws.CHANCE:
            assert isinstance(state, PondState) and isinstance(after, PondState)
            search = Search(state, Budget(nodes=1))
            [field] = set(after.food) - set(state.food)
            rolled = next(n for n in range(len(search.chances)) if search.action(n).endswith(str(field)))
            luck[index] = search.chances[rolled] - search.chances.mean(axis=0)
    won = [seat in states[-1].winners for seat in range(states[0].players)]
    return np.asarray(np.array(won, float) - luck[::-1].cumsum(axis=0)[::-1])


def refit(stated: NDArray[np.float64], outcomes: NDArray[np.float64]) -> None:
    """Change the package's own weights. The stated chances have been sharpened once, and powers multiply."""
    players = stated.shape[1]
    weights = FILES.load(set_for(players))
    weights[SHARPNESS, players] *= fitted_sharpness(stated, outcomes)
    print(f"wrote the sharpness {weights[SHARPNESS, players]:.2f} to {FILES.save(set_for(players), weights)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--nodes", type=int, default=300, help="the players' budget for a move")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fit", action="store_true", help="then fit the shipped sharpness to these games")
    arguments = parser.parse_args()
    start = ws.new_game("entengruetze", players=arguments.players)
    counts, stated, won = np.zeros((3, BANDS, arguments.games))
    whole = []
    for number in range(arguments.games):
        game = arguments.seed * 10**6 + number
        states = play(start, [ws.bot("strong", nodes=arguments.nodes, seed=game)] * start.players, game)
        outcomes = results(states)
        for index, chances in forecasts(states, 4 + number % EVERY):
            if len(chances) == start.players:
                whole.append((list(chances.values()), outcomes[index]))
            for seat, chance in chances.items():
                band = min(int(chance * BANDS), BANDS - 1)
                counts[band, number] += 1
                stated[band, number] += chance
                won[band, number] += outcomes[index, seat]
    for band in np.flatnonzero(counts.sum(axis=1)).tolist():
        # The forecasts of one game share its result, so a game is one sample.
        said = stated[band].sum() / counts[band].sum()
        print(f"said {said:.1%}, won {ratio(100 * (won[band] - stated[band]), counts[band]):+.1f} points more")
    if arguments.fit:
        refit(*map(np.array, zip(*whole, strict=True)))


if __name__ == "__main__":
    main()
