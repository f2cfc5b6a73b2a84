"""Calling kernels that were compiled to WebAssembly, from Pyodide. `device/site/compiler.py` makes them.

Each game has a shared library and a table of signatures in the folder `FOLDER` on Python's path. A library works on
Python's own memory, so nothing is copied.

Every exported function takes two pointers: to its arguments, and to room for its result. The arguments are flattened
as Numba does it, with eight bytes for each value. A record is its address, and a tuple is its items. An array is two
unused values, its size, the size of an item, its address, its shape and its strides.
"""

import ctypes
import inspect
import json
import struct
import sys
from collections.abc import Callable, Sequence
from functools import cache, update_wrapper
from pathlib import Path
from typing import Any

import numpy as np

FOLDER = "wasserspiele_kernels"

Kind = Sequence[Any]
"""A type: ("number", struct code), ("record", layout), ("array", layout, axes, order), ("tuple", kinds)."""

# Where NumPy's C interface has the address of the data, in an array and in a record. Asking Python takes far longer.
_ARRAY_DATA = object.__basicsize__
_RECORD_DATA = object.__basicsize__ + ctypes.sizeof(ctypes.c_ssize_t)
_word_at = ctypes.c_size_t.from_address


def compiled(function: Callable[..., Any], *, allocates: bool) -> Any:
    name = name_of(function)

    def call(*arguments: Any, **named: Any) -> Any:
        if len(arguments) < function.__code__.co_argcount:
            bound = inspect.signature(function).bind(*arguments, **named)
            bound.apply_defaults()
            arguments = bound.args
        for export in _exports(name):
            if (packed := export.packed(arguments)) is not None:
                return export.run(packed)
        kinds = ", ".join(str(getattr(each, "dtype", type(each).__name__))[:40] for each in arguments)
        raise TypeError(f"{name} has no WebAssembly for ({kinds}). Engine.warm must call it with these types.")

    return update_wrapper(call, function)


def merged(function: Callable[..., Any]) -> Any:
    return function


def name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


@cache
def layout_of(dtype: np.dtype[Any]) -> str:
    """A text that is the same for two types exactly if their bytes mean the same."""
    if dtype.subdtype:
        return f"{layout_of(dtype.base)}{list(dtype.shape)}"
    if dtype.fields:
        fields = sorted((offset, layout_of(kind)) for kind, offset, *_ in dtype.fields.values())
        return f"{dtype.itemsize}({' '.join(f'{offset}:{layout}' for offset, layout in fields)})"
    return f"{dtype.kind}{dtype.itemsize}"


class _Export:
    """One function of a library, for one set of types."""

    def __init__(self, library: ctypes.CDLL, symbol: str, parameters: Sequence[Kind], result: Kind | None) -> None:
        self._function = library[symbol]
        self._function.argtypes = [ctypes.c_char_p, ctypes.c_char_p]
        self._parameters = parameters
        self._arguments = struct.Struct("<" + "".join(map(_slots, parameters)))
        self._returns_tuple = result is not None and result[0] == "tuple"
        returned = () if result is None else result[1] if self._returns_tuple else (result,)
        self._result = struct.Struct("".join(code for _, code in returned))
        self._room = ctypes.create_string_buffer(self._result.size + 8)

    def packed(self, arguments: Sequence[Any]) -> bytes | None:
        """None if the arguments have other types."""
        values: list[Any] = []
        try:
            return self._arguments.pack(*values) if _flatten(self._parameters, arguments, values) else None
        except (struct.error, TypeError):
            return None

    def run(self, packed: bytes) -> Any:
        if self._function(packed, self._room):
            raise RuntimeError(f"the kernel {self._function.__name__} raised an exception")
        result = self._result.unpack_from(self._room)
        return result if self._returns_tuple else result[0] if result else None


def _slots(kind: Kind) -> str:
    match kind:
        case "number", code:
            return f"{code}{8 - struct.calcsize(code)}x"
        case "array", _, axes, _:
            return f"16x{3 + 2 * axes}q"
        case "tuple", items:
            return "".join(map(_slots, items))
    return "q"


def _flatten(kinds: Sequence[Kind], arguments: Sequence[Any], values: list[Any]) -> bool:
    """Append to `values`, and tell whether the arguments fit. NumPy's default integer is narrower here, for one."""
    if len(kinds) != len(arguments):
        return False
    for kind, each in zip(kinds, arguments, strict=True):
        form = kind[0]
        if form == "number":
            values.append(each)
        elif form == "tuple":
            if not _flatten(kind[1], each, values):
                return False
        elif form == "record":
            if not isinstance(each, np.void) or layout_of(each.dtype) != kind[1]:
                return False
            values.append(_word_at(id(each) + _RECORD_DATA).value)
        else:
            if not isinstance(each, np.ndarray) or layout_of(each.dtype) != kind[1] or each.ndim != kind[2]:
                return False
            if kind[3] != "A" and not each.flags[kind[3]]:
                return False
            values += each.size, each.itemsize, _word_at(id(each) + _ARRAY_DATA).value, *each.shape, *each.strides
    return True


@cache
def _exports(name: str) -> list[_Export]:
    for path, table in _tables().items():
        if name in table:
            return [_Export(_library(path), *signature) for signature in table[name]]
    return []


@cache
def _tables() -> dict[Path, dict[str, Any]]:
    return {path: json.loads(path.read_bytes()) for entry in sys.path for path in Path(entry, FOLDER).glob("*.json")}


@cache
def _library(table: Path) -> ctypes.CDLL:
    return ctypes.CDLL(str(table.with_suffix(".wasm")))
