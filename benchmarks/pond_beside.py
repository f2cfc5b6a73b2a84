"""Entengrütze's `strong` against that of a commit, at equal time: `python -m benchmarks.pond_beside [COMMIT]`."""

import argparse
import json
from collections.abc import Callable
from statistics import fmean

import wasserspiele as ws
from benchmarks.intervals import share
from benchmarks.matches import play
from benchmarks.released import CHECKOUT, RELEASE, answering, unpacked


class TimedBot:
    def __init__(self, ask: Callable[[str], str], seconds: float) -> None:
        self._ask = ask
        self._seconds = seconds
        self.times: list[float] = []

    def choose(self, state: ws.State) -> str:
        action, took = json.loads(self._ask(json.dumps([state.position(), self._seconds, len(self.times)])))
        self.times.append(took)
        return str(action)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE, help=f"default: {RELEASE}")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=0.001, help="the processor time for a move")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2, help="the commit plays all seats but one")
    arguments = parser.parse_args()
    start = ws.new_game("entengruetze", players=arguments.players)
    command = "-m", "benchmarks.timed_bot"
    with unpacked(arguments.commit) as root, answering(CHECKOUT, *command) as here, answering(root, *command) as there:
        ours, theirs = TimedBot(here, arguments.seconds), TimedBot(there, arguments.seconds)
        wins = 0
        for number in range(1, arguments.games + 1):
            own = number % start.players
            wins += (
                own
                in play(start, [ours if seat == own else theirs for seat in range(start.players)], number)[-1].winners
            )
            if number % 100 == 0 or number == arguments.games:
                # Each side's first move includes its compilation.
                took = [1000 * fmean(bot.times[1:]) for bot in (ours, theirs)]
                print(
                    f"won {share(wins, number):.1%} of {number} games; "
                    f"a move took {took[0]:.2f} ms here and {took[1]:.2f} ms at {arguments.commit}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
