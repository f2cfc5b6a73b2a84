"""How the code of compiled functions is put together, so that each is optimised only once.

Numba keeps a function's code in a library. Left alone, it copies all that the function calls into that library,
optimises the whole twice, and turns it into machine code. A function deep down thus gets compiled again for every
caller above it, and a helper gets machine code that never runs.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary

MOST_LINES_TO_INLINE = 400
"""Of optimised code. LLVM merges no longer function into its callers, so they need no copy of it."""

MachineCode = dict[str, Any]
"""Libraries in the form that Numba stores, by symbol. A function comes after those that it calls."""

_loaded: set[str] = set()


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def called(self) -> MachineCode:
        """The machine code of the functions that this one calls, directly or not."""
        found: MachineCode = {}
        for library in self._linking_libraries:
            found |= getattr(library, "machine_code", {})
        return found

    @property
    def has_dynamic_globals(self) -> bool:
        """Whether the code holds addresses of this process, and so cannot be stored."""
        return super().has_dynamic_globals or any(each.has_dynamic_globals for each in self._linking_libraries)

    def _optimize_functions(self, module: Any) -> None:
        """These passes only prune the counting of references."""

    def _verify_declare_only_symbols(self) -> None:
        """A long function that this one calls is found in its own machine code."""


class HelperLibrary(_Library):
    """Code that only ever runs as a part of its callers, and is optimised there."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self.machine_code = self.called()
        self._finalized = True


class KernelLibrary(_Library):
    """Code that gets machine code of its own."""

    def __init__(self, codegen: Any, name: str, *, allocates: bool = False) -> None:
        super().__init__(codegen, name)
        self._allocates = allocates
        self.enable_object_caching()

    def publish(self, symbol: str) -> None:
        """Settle what callers get of the finished function with this symbol."""
        if str(self.get_function(symbol)).count("\n") > MOST_LINES_TO_INLINE:
            self._shared_module = llvm.parse_assembly(str(self.codegen._create_empty_module(self.name)))
        self.machine_code = self.called() | {symbol: self.serialize_using_object_code()}
        _loaded.add(symbol)

    def _optimize_final_module(self) -> None:
        if self._allocates:
            super()._optimize_final_module()
            return
        passes = self.codegen._module_pass_manager()
        if isinstance(passes, tuple):
            passes[0].run(self._final_module, passes[1])
        else:  # Numba before 0.62.
            passes.run(self._final_module)


def load(codegen: Any, code: MachineCode) -> None:
    """Make stored functions callable, unless this process has them already."""
    for symbol, stored in code.items():
        if symbol not in _loaded:
            codegen.unserialize_library(stored)
            _loaded.add(symbol)
