"""What the games' engines need in a browser: NumPy, and the kernels as WebAssembly."""

import re
import sys
from importlib.metadata import version
from pathlib import Path

import wasserspiele
from wasserspiele.device.site.supplies import Files, cached, digest, files_in, run, wheel_files
from wasserspiele.games import GAMES
from wasserspiele.search.sources import sources_digest
from wasserspiele.search.webassembly import FOLDER

NUMPY = "numpy==2.6.0rc1"
"""The first release with a wheel for Pyodide."""

_PACKAGE = Path(wasserspiele.__file__).parent
_IMPORTED = re.compile(
    r"numpy/((_core|_typing|_utils|lib|matrixlib|typing)/)?\w+\.py|numpy/_core/_multiarray_umath\..*\.so"
    r"|numpy-.*\.dist-info/licenses/LICENSE\.txt"
)
_NOT_IMPORTED = re.compile(
    r".*/(conftest|matlib|_configtool|cversions|defchararray|strings|recfunctions|\w*user_array\w*)\.py"
)
_REPLACED = {
    # NumPy imports these for functions that no engine uses. Their compiled part would add a third to the download.
    "numpy/linalg/__init__.py": b"eigvals = inv = lstsq = matrix_power = None\n",
    # These only attach documentation.
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
}


def engine_files(cache: Path) -> Files:
    """All files that must be on Python's path, beside our own package, for every engine to run in Pyodide."""
    files = _numpy_files(cache)
    for name, game in GAMES.items():
        if game.has("engine"):
            files |= {f"{FOLDER}/{path}": content for path, content in _kernel_files(cache, name).items()}
    return files


def _numpy_files(cache: Path) -> Files:
    wheel = wheel_files(cache, NUMPY)
    kept = (path for path in wheel if _IMPORTED.fullmatch(path) and not _NOT_IMPORTED.fullmatch(path))
    return {path: wheel[path] for path in kept} | _REPLACED


def _kernel_files(cache: Path, game: str) -> Files:
    def compile_into(folder: Path) -> None:
        run(sys.executable, "-m", "wasserspiele.device.site.compiler", game, folder)

    # The engine's other files count too, since they decide what is compiled, and for which types.
    own = [path for part in ("kernel", "player") for path in sorted((_PACKAGE / "games" / game / part).glob("*.py"))]
    texts = [path.read_bytes() for path in (*own, Path(__file__).with_name("compiler.py"))]
    compiled = [sources_digest(path).encode() for path in own if b"search.jit import" in path.read_bytes()]
    tools = [version(each).encode() for each in ("numba", "llvmlite", "ziglang")]
    return files_in(cached(cache / f"kernels-{game}-{digest(texts + compiled + tools)}", compile_into))
