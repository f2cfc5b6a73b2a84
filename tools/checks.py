"""Every check, one after the other. `./check` runs this in its private environment."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STRICT = os.environ.get("CI", "").lower() == "true"


def run(*commands: Sequence[str]) -> str:
    """Run the commands until one fails, and give the verdict."""
    environment = os.environ | {"PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ.get("PATH", "")}
    # The tests start many processes, each of which would compile the project anew.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    for program, *arguments in commands:
        found = shutil.which(program, path=environment["PATH"]) or program
        if subprocess.call([found, *arguments], cwd=ROOT, env=environment):
            return "FAILED"
    return "passed"


def tsc() -> str:
    if not (shutil.which("node") and shutil.which("npm")):
        verdict = "FAILED" if STRICT else "skipped"
        return f"{verdict}: Node is missing. Get it from https://nodejs.org, or with `sudo apt install nodejs npm`."
    if run(["npm", "ls", "--silent"]) == "passed":
        return run(["npm", "exec", "--no", "--", "tsc"])
    return run(["npm", "install", "--no-audit", "--no-fund"], ["npm", "exec", "--no", "--", "tsc"])


def main(for_pytest: list[str]) -> int:
    checks = {
        "ruff check": lambda: run(["ruff", "check"]),
        "ruff format": lambda: run(["ruff", "format", "--check"]),
        "mypy": lambda: run(["mypy"]),
        "import-linter": lambda: run(["lint-imports"]),
        "tsc": tsc,
        # The report lists each skip with its reason, which says what is missing and how to get it.
        "pytest": lambda: run(["pytest", "--numprocesses", "2", "--dist", "loadfile", "-rfEs", *for_pytest]),
    }
    summary = []
    for name, check in checks.items():
        print(f"\n== {name}", flush=True)
        began = time.monotonic()
        verdict = check()
        summary.append((name, time.monotonic() - began, verdict))
    print()
    for name, seconds, verdict in summary:
        print(f"{name:<14}{seconds:5.0f} s  {verdict}")
    return any(verdict.startswith("FAILED") for _, _, verdict in summary)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
