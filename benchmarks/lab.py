"""How the lab scales: `python -m benchmarks.lab`, on an otherwise idle computer with at least two cores.

Each figure is for the whole command, from its start to its end, with a CSV file written. The games are short, so
that there are many, and Dask's share of the cost is as large as it gets.
"""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

GAMES = 7000
LEAST_SPEED_UP = 1.7
MOST_GROWTH = 1.05


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    """The peak of the resident memory of all its processes together."""
    results: bytes


def run(workers: int, games: int) -> Run:
    command = [sys.executable, "-m", "wasserspiele", "lab", "entengruetze", "--option", "goal=15", "--seed", "1"]
    command += ["--games", str(games), "--workers", str(workers), "--json", "--csv", "games.csv"]
    with TemporaryDirectory() as folder, Path(folder, "results.json").open("w+b") as results:
        began, peak = time.perf_counter(), 0
        lab = psutil.Popen(command, cwd=folder, stdout=results, stderr=subprocess.DEVNULL)
        while lab.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (lab, *lab.children(recursive=True))))
            time.sleep(0.1)
        seconds = time.perf_counter() - began
        if lab.returncode:
            raise subprocess.CalledProcessError(lab.returncode, command)
        results.seek(0)
        print(f"{workers:>7} {games:>6} {seconds:>8.1f} {games / seconds:>8.0f} {peak / 1e6:>8.0f}", flush=True)
        return Run(seconds, peak / 1e6, results.read())


def main() -> int:
    print("workers  games  seconds  games/s  peak MB")
    few, one, two = run(2, GAMES // 10), run(1, GAMES), run(2, GAMES)
    print("The best that this computer allows: two runs without Dask, side by side, of half the games each")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, (0, 0), (GAMES // 2, GAMES // 2)))
    speed_up, growth = one.seconds / two.seconds, two.megabytes / few.megabytes
    verdicts = {
        f"Two workers are {speed_up:.2f} times as fast as one (at least {LEAST_SPEED_UP})": speed_up >= LEAST_SPEED_UP,
        f"Ten times the games take {growth:.3f} times the memory (at most {MOST_GROWTH})": growth <= MOST_GROWTH,
        "One worker and two give the same results": one.results == two.results,
    }
    for claim, holds in verdicts.items():
        print(f"{'met' if holds else 'MISSED':>6}: {claim}")
    return not all(verdicts.values())


if __name__ == "__main__":
    sys.exit(main())
