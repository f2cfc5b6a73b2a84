"""Whether the lab's intervals hold the truth as often as they claim: `python -m benchmarks.coverage [RUNS]`.

The games are made up, so that the truth is known. The lab's own code sums them up, and decides when a run stops.
"""

import sys
from math import sqrt

from tests.support.made_up_games import World, coverage, run_to_precision, stop_at_first_chance
from wasserspiele.lab.stages import play_stages
from wasserspiele.lab.statistics import CONFIDENCE

RUNS = 1000
TOLERANCE = 0.01
"""How far a method may truly fall short of its claim. The intervals of shares and ratings are approximations."""

WORLDS = {
    "3 bots in duels, 20 blocks, dice that suit a seat": World((0, 150, 300), 2, 120),
    "the same with dice that suit a bot": World((0, 150, 300), 2, 120, "bots"),
    "the same with dice that hardly matter": World((0, 150, 300), 2, 120, shared=0.1),
    "the same with 3 blocks": World((0, 150, 300), 2, 18, "bots"),
    "5 bots in duels, 10 blocks": World((0, 100, 200, 400, 600), 2, 200, "bots"),
    "3 bots in 3 seats, 10 blocks and a part": World((0, 100, 200), 3, 64, "bots"),
    "4 bots in 4 seats, 10 blocks": World((0, 50, 100, 300), 4, 240, shared=0.3),
    "2 bots in 3 seats, 15 blocks": World((0, 200), 3, 90),
    "a bot that wins 97%, 20 blocks": World((0, 600), 2, 40),
    "a head start, 100 pairs of games": World((0,), 2, 100, shared=0.9, head_starts=(0, 60)),
}
LOPSIDED = World((0,), 2, 100, head_starts=(380,))
"""Seat 0 wins 90%. There a lucky streak narrows the interval, which tempts a run to stop."""
MARGIN = 0.06


def main(runs: int) -> int:
    least = CONFIDENCE - TOLERANCE - 3 * sqrt(CONFIDENCE * (1 - CONFIDENCE) / runs)
    lowest = 1.0
    for seed, (name, world) in enumerate(WORLDS.items()):
        shares = coverage(world, runs, seed)
        print(f"{name}: " + ", ".join(f"{kind} {share:.1%}" for kind, share in shares.items()), flush=True)
        lowest = min(lowest, *shares.values())
    ours = run_to_precision(LOPSIDED, MARGIN, runs, 0, play_stages)
    hasty = run_to_precision(LOPSIDED, MARGIN, runs, 0, stop_at_first_chance)
    for name, each in (("The lab's way to a precision", ours), ("Stopping at the first chance", hasty)):
        bias = f"{100 * each.bias:+.2f} ± {200 * each.standard_error:.2f} points"
        print(f"{name}: bias {bias}, {each.coverage:.1%} hold, {each.games:.0f} games count")
    verdicts = {
        f"At least {least:.1%} of each kind of interval hold the truth": min(lowest, ours.coverage) >= least,
        "Every run reaches its precision": ours.widest <= MARGIN,
        "A run to a precision shows no bias": abs(ours.bias) < 3 * ours.standard_error,
    }
    for claim, holds in verdicts.items():
        print(f"{'met' if holds else 'MISSED':>6}: {claim}")
    return not all(verdicts.values())


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else RUNS))
