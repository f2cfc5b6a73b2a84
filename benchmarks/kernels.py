"""Random play in our kernels beside OpenSpiel's C++ games: `python -m benchmarks.kernels [GAME]`."""

import argparse
from time import process_time

import pyspiel

from benchmarks.engines import playouts
from benchmarks.intervals import mean

PEERS = {"entengruetze": "breakthrough(rows=6,columns=6)", "meeresart": "maedn"}
ROUNDS = 10
PEER_SECONDS = 0.4


def peer_playouts(name: str, seed: int) -> float:
    """Random actions per second in OpenSpiel's own loop. What Python does between the games is not timed."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(game.num_players())]
    actions = 0
    seconds = 0.0
    while seconds < PEER_SECONDS:
        states = [game.new_initial_state() for _ in range(50)]
        began = process_time()
        for number, state in enumerate(states):
            pyspiel.evaluate_bots(state, bots, seed + actions + number)
        seconds += process_time() - began
        actions += sum(len(state.history()) for state in states)
    return actions / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=PEERS)
    only = parser.parse_args().game
    for game in [only] if only else PEERS:
        playouts(game, 0)  # The first run compiles.
        pairs = [(playouts(game, seed), peer_playouts(PEERS[game], seed)) for seed in range(ROUNDS)]
        print(f"{game}: {mean([a / 1e6 for a, _ in pairs]):.1f} million actions a second")
        print(f"{PEERS[game]}: {mean([b / 1e6 for _, b in pairs]):.2f} million actions a second")
        print(f"ratio over {ROUNDS} rounds: {mean([a / b for a, b in pairs]):.1f}")


if __name__ == "__main__":
    main()
