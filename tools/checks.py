"""Every check. `./check` runs this in its private environment."""

import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wasserspiele.games import GAMES

ROOT = Path(__file__).resolve().parent.parent
CORES = 2
INSTALLING = threading.Lock()
COMPILE = """import sys, wasserspiele as ws
from wasserspiele.bots.kernels import warm_engine
warm_engine(sys.argv[1])
ws.playouts(ws.new_game(sys.argv[1]), actions=1)"""
LEFT_OUT = """Left out: compiling the kernels, and the tests that need Numba, a browser or another process, or are
marked as slow. Run ./check without --quick for those."""


class Outcome(NamedTuple):
    verdict: str
    """`passed`, or `FAILED` or `skipped`, perhaps with a reason."""
    output: str = ""


def run(*command: str, live: bool = False) -> Outcome:
    """A `live` command prints as it goes."""
    environment = os.environ | {"PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ.get("PATH", "")}
    # The tests start many processes, each of which would compile its imports anew.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    program = shutil.which(command[0], path=environment["PATH"]) or command[0]
    output = None if live else subprocess.PIPE
    done = subprocess.run([program, *command[1:]], cwd=ROOT, env=environment, stdout=output, stderr=subprocess.STDOUT)
    return Outcome("FAILED" if done.returncode else "passed", (done.stdout or b"").decode(errors="replace"))


def missing(program: str, advice: str) -> Outcome:
    """Without its program a check is skipped. CI has every program, so there that is a failure."""
    verdict = "FAILED" if os.environ.get("CI", "").lower() == "true" else "skipped"
    return Outcome(f"{verdict}: {program} is missing. {advice}")


def with_node(check: Callable[[], Outcome]) -> Outcome:
    if shutil.which("node") and shutil.which("npm"):
        return check()
    return missing("Node", "Get it from https://nodejs.org or with `sudo apt install nodejs npm`.")


def actionlint() -> Outcome:
    """Check the workflows for GitHub. .ci/run fetches the program into a folder of the project."""
    program = shutil.which("actionlint") or shutil.which("actionlint", path=ROOT / ".venv-actionlint" / "bin")
    if not program:
        return missing("actionlint", "Get it from https://github.com/rhysd/actionlint or from conda-forge.")
    # By itself it finds them only in a clone, not in an unpacked ZIP file.
    return run(program, *map(str, ROOT.glob(".github/workflows/*.yml")))


def npm(*arguments: str) -> Outcome:
    """Run npm, after installing the packages that are missing."""
    with INSTALLING:
        if run("npm", "ls").verdict != "passed":
            installed = run("npm", "install", "--no-audit", "--no-fund")
            if installed.verdict != "passed":
                return installed
    return run("npm", *arguments)


def timed(name: str, check: Callable[[], Outcome]) -> tuple[str, bool]:
    """The check's line in the summary, and whether it failed."""
    began = time.monotonic()
    verdict, output = check()
    line = f"{name:<24}{time.monotonic() - began:4.0f} s  {verdict}"
    failed = verdict.startswith("FAILED")
    print(f"{line}\n{output}" if failed else line, flush=True)
    return line, failed


def main(for_pytest: Sequence[str]) -> int:
    quick = "--quick" in for_pytest
    # These fill the caches of the app's builder and of Numba, so that no two test processes compile the same kernel.
    compiling = {
        "build the app": partial(with_node, partial(run, "python", "-m", "wasserspiele", "site", "-o", "dist/app")),
        **{f"compile {name}": partial(run, "python", "-c", COMPILE, name) for name in GAMES},
    }
    # The longest come first, so that the cores finish together.
    before_tests: dict[str, Callable[[], Outcome]] = {
        **({} if quick else compiling),
        "mypy": partial(run, "mypy"),
        "tsc": partial(with_node, partial(npm, "run", "types")),
        "npm test": partial(with_node, partial(npm, "test")),
        "oldest browsers": partial(with_node, partial(npm, "run", "compatibility")),
        "import-linter": partial(run, "lint-imports", "--no-logo"),
        "ruff check": partial(run, "ruff", "check"),
        "ruff format": partial(run, "ruff", "format", "--check"),
        "actionlint": actionlint,
    }
    print("Checking the source." if quick else "Compiling the kernels and checking the source.", flush=True)
    with ThreadPoolExecutor(CORES) as pool:
        summary = list(pool.map(timed, before_tests, before_tests.values()))
    # A full run lists each skip with its reason, which says what is missing and how to get it. A quick run counts them.
    listed = "-rfE" if quick else "-rfEs"
    # The long tests often wait for a server or a browser, so a full run has work for one more process.
    processes = CORES if quick else CORES + 1
    spread = ["--numprocesses", str(processes), "--dist", "loadfile", "--no-loadscope-reorder"]
    pytest = ["pytest", *spread, listed, *for_pytest]
    summary.append(timed("pytest", partial(run, *pytest, live=True)))
    print("\n== Summary", *(line for line, _ in summary), sep="\n")
    if quick:
        print(LEFT_OUT)
    return any(failed for _, failed in summary)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
