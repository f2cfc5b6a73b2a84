"""What the app is built from besides our own files: npm's packages, wheels for Pyodide, and Pyodide under Node."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from wasserspiele.core.errors import WordedError
from wasserspiele.locales import Words

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""

_HERE = Path(__file__).parent
RUNNER = _HERE / "in-pyodide.mjs"
_FOR_PYODIDE = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary=:all:")
"""These go with the release of Pyodide that package.json names."""


class BuildFailed(WordedError):
    """Without `output`, the program is not installed."""

    def __init__(self, program: str, output: str | None = None) -> None:
        super().__init__(program, output)
        self.program = program
        self.output = output

    def worded(self, t: Words) -> str:
        if self.output is None:
            return t("Building the app needs “{program}”. Install Node.js 20 or newer.", program=self.program)
        return t("The app could not be built, because “{program}” failed:", program=self.program) + "\n" + self.output


def usual_cache() -> Path:
    return Path(os.environ.get("WASSERSPIELE_SITE_CACHE") or user_cache_path("wasserspiele") / "site")


def digest(contents: Iterable[bytes]) -> str:
    whole = sha256()
    for content in contents:
        whole.update(sha256(content).digest())
    return whole.hexdigest()[:12]


def cached(folder: Path, fill: Callable[[Path], object]) -> Path:
    """The folder, filled first if it is new. It appears only when it is complete, so builds may run side by side."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            fill(draft)
            with suppress(OSError):  # Another build was faster.
                draft.rename(folder)
    return folder


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> str:
    """What a program prints. Raises `BuildFailed`."""
    found = shutil.which(program)
    if found is None:
        raise BuildFailed(program)
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise BuildFailed(Path(program).name, (done.stdout + done.stderr)[-4000:])
    return done.stdout


def node_modules(cache: Path) -> Path:
    """The folder with the packages that package.json names."""
    wanted = (_HERE / "package.json").read_bytes()

    def install(folder: Path) -> None:
        (folder / "package.json").write_bytes(wanted)
        run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", folder=folder)

    return cached(cache / f"npm-{digest([wanted])}", install) / "node_modules"


def wheel_files(cache: Path, *requirements: str) -> Files:
    """The files of Python packages as they are built for Pyodide, without their dependencies."""

    def install(folder: Path) -> None:
        options = "--quiet", "--no-deps", "--no-compile", "--ignore-requires-python", *_FOR_PYODIDE
        run(sys.executable, "-m", "pip", "install", *options, "--target", folder, *requirements)

    return files_in(cached(cache / f"wheels-{digest(each.encode() for each in _FOR_PYODIDE + requirements)}", install))


def run_in_pyodide(cache: Path, code: str, folders: Mapping[str, Path]) -> str:
    """What Python code prints in Pyodide under Node. It sees each of our `folders` at the path that is its key."""
    mounts = [f"{inside}={folder.resolve()}" for inside, folder in folders.items()]
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "script.py")
        script.write_text(code, "utf-8")
        return run("node", RUNNER, node_modules(cache) / "pyodide" / "pyodide.mjs", script, *mounts)


def files_in(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
