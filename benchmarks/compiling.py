"""The time that the first start compiles, beside that of a commit: `python -m benchmarks.compiling [COMMIT]`.

It is processor time. Both sides start together with empty caches, so that a busy computer slows them alike.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.engines import GAMES
from benchmarks.released import CHECKOUT, RELEASE, environment, unpacked

_COMPILE = """
import sys, time
from wasserspiele.games import GAMES
for game in sys.argv[1:]:
    began = time.process_time()
    GAMES[game].engine.warm()
    print(time.process_time() - began)
"""


def _start(root: Path, cache: str) -> subprocess.Popen[str]:
    variables = environment(root) | {"NUMBA_CACHE_DIR": cache}
    return subprocess.Popen([sys.executable, "-c", _COMPILE, *GAMES], env=variables, stdout=subprocess.PIPE, text=True)


def _seconds(process: subprocess.Popen[str]) -> list[float]:
    """For each game, and then for all."""
    seconds = [float(line) for line in process.communicate()[0].split()]
    if process.returncode:
        raise SystemExit("an engine did not compile")
    return [*seconds, sum(seconds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE, help=f"default: {RELEASE}")
    commit = parser.parse_args().commit
    with unpacked(commit) as root, TemporaryDirectory() as our_cache, TemporaryDirectory() as their_cache:
        ours, theirs = _start(CHECKOUT, our_cache), _start(root, their_cache)
        for name, here, there in zip((*GAMES, "both"), _seconds(ours), _seconds(theirs), strict=True):
            print(f"{name}: {here:.1f} s here, {there:.1f} s at {commit}, ratio {here / there:.2f}")


if __name__ == "__main__":
    main()
