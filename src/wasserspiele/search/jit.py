"""Numba's decorators, typed, with a cache that is safe across upgrades and optional where nothing is writable.

Numba's own cache watches only the file that defines a function, although the machine code also holds the functions
and constants of other files. Ours is keyed by every source file of this package that the defining file imports,
directly or not. So a file with compiled code imports no rules or wording, whose every edit would compile it again.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^from wasserspiele\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
# Sums may be reordered, which lets loops use vector instructions. Infinities keep their meaning.
_OPTIONS = {"error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz", "arcp"}}


def jit(function: F) -> F:
    """Compile on first call and keep the result on disk. The function releases the GIL.

    It must not recurse. It must not make arrays either, because Numba's slow counting of references is switched off.
    """
    return _cached(function, count_references=False)


def jit_allocating(function: F) -> F:
    """Like `jit`, for a function that makes arrays."""
    return _cached(function, count_references=True)


def inline(function: F) -> F:
    """A small helper that makes no array and is merged into its compiled callers. Python runs it uncompiled."""
    return cast("F", register_jitable(forceinline=True, no_cfunc_wrapper=True, _nrt=False, **_OPTIONS)(function))


def sources(path: Path, package: Path = _PACKAGE) -> dict[Path, bytes]:
    """The text of a file, and of all the package's modules that it reaches through top-level `from` imports."""
    texts: dict[Path, bytes] = {}
    waiting = [path]
    while waiting:
        file = waiting.pop()
        if file not in texts and file.is_file():
            texts[file] = file.read_bytes()
            for module, names in _IMPORT.findall(texts[file]):
                place = package.joinpath(*module.decode().split("."))
                for each in place, *(place / name.decode() for name in re.findall(rb"\w+", names)):
                    waiting += [each.with_suffix(".py"), each / "__init__.py"]
    return texts


@cache
def sources_digest(path: Path, package: Path = _PACKAGE) -> str:
    return sha256(b"".join(sorted(sources(path, package).values()))).hexdigest()[:12]


def _cached(function: F, *, count_references: bool) -> F:
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True, _nrt=count_references, **_OPTIONS)(function)
    # With no writable folder each process compiles for itself.
    with suppress(RuntimeError, OSError):
        compiled._cache = _Cache(function)
    return cast("F", compiled)


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # The digest is part of the file names, so that an old and a new process never read each other's code.
        digest = sources_digest(Path(function.__code__.co_filename))
        self._cache_file = IndexDataCacheFile(self.cache_path, f"{self._impl.filename_base}.{digest}", digest)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # A damaged pickle can raise anything. Compiling again repairs it.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)
