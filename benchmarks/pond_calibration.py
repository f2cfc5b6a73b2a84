"""Whether the coach's winning chances come true between equal players: `python -m benchmarks.pond_calibration`."""

import argparse
from collections import defaultdict
from statistics import fmean

import wasserspiele as ws
from benchmarks.intervals import share
from benchmarks.matches import play
from wasserspiele.games import GAMES

NODES = 3000
BANDS = 5


def graph(state: ws.State, seat: int) -> float | None:
    return GAMES[state.game].engine.values(state)[seat]


def hint(state: ws.State, seat: int) -> float | None:
    return ws.advise(state, nodes=NODES)[0].value if state.actor == seat else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--games", type=int, default=800)
    parser.add_argument("--seed", type=int, default=3, help="the duel's sharpness was fitted on 1 and 2")
    arguments = parser.parse_args()
    start = ws.new_game("entengruetze", players=arguments.players)
    forecasts: dict[tuple[str, int], dict[int, tuple[float, bool]]] = defaultdict(dict)
    for number in range(arguments.games):
        seat = number % start.players
        game = arguments.seed * 10**6 + number
        states = play(start, [ws.bot("strong", nodes=NODES, seed=game)] * start.players, game)
        for source in (graph, hint):
            for state in states[4:-1:5]:
                if (chance := source(state, seat)) is not None:
                    # Only a game's first forecast in each band counts, so that a band's samples are independent.
                    band = forecasts[source.__name__, min(int(chance * BANDS), BANDS - 1)]
                    band.setdefault(game, (chance, seat in states[-1].winners))
    for (name, _), games in sorted(forecasts.items()):
        chances, wins = zip(*games.values(), strict=True)
        print(f"{name}: said {fmean(chances):.1%}, won {share(sum(wins), len(wins)):.1%} of {len(wins)} games")


if __name__ == "__main__":
    main()
