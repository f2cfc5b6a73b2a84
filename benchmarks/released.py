"""Running the source of another commit, so that a benchmark can measure this checkout beside it."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

CHECKOUT = Path(__file__).parents[1]
RELEASE = "2ed1d01"
"""The commit of release 1.0."""


@contextmanager
def unpacked(commit: str = RELEASE) -> Iterator[Path]:
    """A temporary folder that holds the commit's `src`. Ends the program if Git does not know the commit."""
    command = ["git", "archive", "--format=zip", "--end-of-options", commit, "src"]
    archive = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=False)
    if archive.returncode:
        raise SystemExit(f"cannot unpack {commit}: {archive.stderr.decode().strip()}")
    with TemporaryDirectory(prefix="wasserspiele-") as folder:
        ZipFile(BytesIO(archive.stdout)).extractall(folder)
        yield Path(folder)


def environment(root: Path) -> dict[str, str]:
    """The variables for a process that imports the package from `root`, and `benchmarks` from this checkout."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(root / "src"), str(CHECKOUT)])}


@contextmanager
def answering(root: Path, *arguments: str) -> Iterator[Callable[[str], str]]:
    """Run Python with these arguments on the source under `root`. Gives a function that trades a line for a line."""
    pipe = subprocess.PIPE
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, env=environment(root), stdin=pipe, stdout=pipe, text=True) as process:

        def ask(line: str) -> str:
            print(line, file=process.stdin, flush=True)
            if not (process.stdout and (answer := process.stdout.readline())):
                raise SystemExit(f"the source under {root} failed")
            return answer

        yield ask
