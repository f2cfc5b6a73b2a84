"""The decorators of compiled code. On a computer Numba compiles it. A browser gets it as WebAssembly."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

if sys.platform == "emscripten":
    from wasserspiele.search.webassembly import compiled, merged
else:
    from wasserspiele.search.native import compiled, merged

F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F) -> F:
    """Compile on first call and keep the result on disk. The function releases the GIL.

    It must not recurse. It must not make arrays either, because Numba's slow counting of references is switched off.
    It has no inner functions and no comprehensions. A browser can call it with the types that `Engine.warm` compiles
    it for.
    """
    return cast("F", compiled(function, allocates=False))


def jit_allocating(function: F) -> F:
    """Like `jit`, for a function that makes arrays. A browser cannot call it."""
    return cast("F", compiled(function, allocates=True))


def inline(function: F) -> F:
    """A small helper that makes no array and is merged into its compiled callers. Python runs it uncompiled."""
    return cast("F", merged(function))
