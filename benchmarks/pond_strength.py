"""How often the bots of Entengrütze win: `python -m benchmarks.pond_strength [MATCH…]`."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import wasserspiele as ws
from benchmarks.intervals import share
from benchmarks.matches import Player, play, seconds_per_move
from benchmarks.pond_baselines import AlphaBeta, Nearest

FULL = {2: 50_000, 4: 35_000}
"""By the number of players, the nodes that fit into 0.2 seconds. `time` checks that."""
BASELINES: dict[str, Callable[[int], Player]] = {"alpha-beta": AlphaBeta, "nearest": Nearest}


@dataclass(frozen=True)
class Match:
    """One player against the same rival in all other seats."""

    player: str
    rival: str
    games: int
    nodes: int = 20_000
    options: dict[str, Any] = field(default_factory=dict)


MATCHES = {
    "duel": Match("strong", "alpha-beta", 400, 50_000),
    "four": Match("strong", "alpha-beta", 100, options={"players": 4}),
    "three": Match("strong", "alpha-beta", 60, options={"players": 3}),
    "marker": Match("strong", "alpha-beta", 60, options={"each_step": "marker"}),
    "driven": Match("strong", "alpha-beta", 60, options={"driven_eats": False}),
    "level1": Match("easy", "level1", 200),
    **{f"level{rung}": Match(f"level{rung}", f"level{rung - 1}", 200) for rung in range(2, 8)},
    "level8": Match("level8", "level7", 100, FULL[2]),
    "medium": Match("medium", "easy", 400),
    "easy": Match("easy", "random", 400),
    "nearest": Match("nearest", "easy", 1000),
}


def entrant(name: str, nodes: int, seed: int) -> Player:
    return BASELINES[name](seed) if name in BASELINES else ws.bot(name, nodes=nodes, seed=seed)


def run(match: Match, games: int, nodes: int, seed: int) -> str:
    """The player takes each seat in turn. A game that is cut off counts as not won."""
    start = ws.new_game("entengruetze", **match.options)
    winners = []
    for number in range(games):
        own = number % start.players
        game = seed * 10**6 + number
        names = [match.player if seat == own else match.rival for seat in range(start.players)]
        last = play(start, [entrant(name, nodes, 4 * game + seat) for seat, name in enumerate(names)], game)[-1]
        winners.append(own in last.winners if last.actor is None else None)
    wins, cut = winners.count(True), winners.count(None)
    return f"{match.player} wins {share(wins, games):.1%} of {games} games against {match.rival}, {cut} cut off"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"time, {', '.join(MATCHES)}; default: all")
    parser.add_argument("--games", type=int, help="instead of each match's own number")
    parser.add_argument("--nodes", type=int, help="instead of each match's own budget")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), help="instead of each match's own number")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.matches) - {"time", *MATCHES}:
        parser.error(f"no such match: {', '.join(sorted(unknown))}")
    for name in arguments.matches or ["time", *MATCHES]:
        if name == "time":
            for players, nodes in FULL.items():
                seconds = seconds_per_move(ws.new_game("entengruetze", players=players), nodes)
                print(f"time: {nodes} nodes take {seconds:.3f} s with {players} players", flush=True)
        else:
            match = MATCHES[name]
            if arguments.players:
                match = replace(match, options=match.options | {"players": arguments.players})
            result = run(match, arguments.games or match.games, arguments.nodes or match.nodes, arguments.seed)
            print(f"{name}: {result}", flush=True)


if __name__ == "__main__":
    main()
