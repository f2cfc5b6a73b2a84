"""Compiling with Numba, with a cache that is safe across upgrades and optional where nothing is writable.

Numba's own cache watches only the file that defines a function, although the machine code also holds the functions
and constants of other files. Ours is keyed by every source file of this package that the defining file imports,
directly or not. So a file with compiled code imports no rules or wording, whose every edit would compile it again.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.extending import register_jitable

from wasserspiele.search.sources import sources_digest

# Sums may be reordered, which lets loops use vector instructions. Infinities keep their meaning.
_OPTIONS = {"error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz", "arcp"}}


def merged(function: Callable[..., Any]) -> Any:
    return register_jitable(forceinline=True, no_cfunc_wrapper=True, _nrt=False, **_OPTIONS)(function)


def compiled(function: Callable[..., Any], *, allocates: bool) -> Any:
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, _nrt=allocates, **_OPTIONS)(function)
    # With no writable folder each process compiles for itself.
    with suppress(RuntimeError, OSError):
        dispatcher._cache = _Cache(function)
    return dispatcher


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
