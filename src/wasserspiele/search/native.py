"""Compiling with Numba, with a cache that is safe across upgrades and optional where nothing is writable.

A function has up to two dispatchers, which is Numba's word for what compiles it for each set of types. Compiled callers
get the inner one. Python gets the entry, which adds the code that unpacks Python's objects. That code is dear to
compile, and most functions never need it.

Numba's own cache watches only the file that defines a function, although the machine code also holds the functions
and constants of other files. Ours is keyed by every source file of this package that the defining file imports,
directly or not. So a file with compiled code imports no rules or wording, whose every edit would compile it again.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from numba import typeof, types
from numba.core import event
from numba.core.caching import CompileResultCacheImpl, FunctionCache, IndexDataCacheFile
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from wasserspiele.search.libraries import HelperLibrary, KernelLibrary, load
from wasserspiele.search.passes import LeanCompiler
from wasserspiele.search.sources import sources_digest

_OPTIONS = {
    "nopython": True,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "error_model": "numpy",
    # Sums may be reordered, which lets loops use vector instructions. Infinities keep their meaning.
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
}

_inner: dict[Callable[..., Any], "_Inner"] = {}


def compiled(function: Callable[..., Any], *, allocates: bool) -> Any:
    # Without `forceinline` a function would inherit it from whichever caller comes first.
    options = _OPTIONS | {"_nrt": allocates, "forceinline": False}
    inner = _inner[function] = _Inner(function, targetoptions=options, pipeline_class=_KernelCompiler)
    entry = _Entry(function, targetoptions=options, pipeline_class=_EntryCompiler)
    # With no writable folder each process compiles for itself.
    with suppress(RuntimeError, OSError):
        inner._cache = _Cache(function, "inner")
        entry._cache = _Cache(function, "entry")
    return entry


def merged(function: Any) -> Any:
    options = _OPTIONS | {"_nrt": False, "forceinline": True}
    _inner[function] = _Inner(function, targetoptions=options, pipeline_class=_HelperCompiler)
    function._numba_type_ = _inner[function]._numba_type_
    return function


def kernels() -> Iterator[tuple[Callable[..., Any], Any]]:
    """Each `jit` function that this process has compiled, with Numba's result for one set of types."""
    for function, inner in _inner.items():
        if not inner.targetoptions["forceinline"] and not inner.targetoptions["_nrt"]:
            yield from ((function, result) for result in inner.overloads.values())


@contextmanager
def reporting(package: str, report: Callable[[float], object]) -> Iterator[None]:
    """After each function that is compiled, report the share of the package's functions so far, by their length."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            pass

        def on_end(self, _: Any) -> None:
            lengths = {each: len(each.__code__.co_code) for each in _inner if each.__module__.startswith(package)}
            if done := sum(length for each, length in lengths.items() if _inner[each].overloads):
                report(done / sum(lengths.values()))

    with event.install_listener("numba:compile", Listener()):
        yield


class _Inner(CPUDispatcher):  # type: ignore[misc]
    def add_overload(self, result: Any) -> None:
        """Python is not told of the result, since it could not call it."""
        self.overloads[tuple(result.signature.args)] = result

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba would compile the function again for each constant, argument left out, and width of an integer."""
        _, folded = self._compiler.fold_argument_types(args, kws)
        return super().get_call_template(tuple(map(_variable, folded)), {})


def _variable(kind: Any) -> Any:
    kind = typeof(kind.value) if isinstance(kind, types.Omitted) else types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.bitwidth < types.int64.bitwidth else kind


class _Entry(CPUDispatcher):  # type: ignore[misc]
    @property
    def _numba_type_(self) -> Any:
        return _inner[self.py_func]._numba_type_


class _HelperCompiler(LeanCompiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        context = self.state.targetctx
        self.state.library = HelperLibrary(context.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        result = super().compile_extra(function)
        # Callers find a function's code by its entry point, and a helper has no real one.
        key = object()
        context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)


class _KernelCompiler(LeanCompiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        codegen = self.state.targetctx.codegen()
        self.state.library = KernelLibrary(codegen, function.__qualname__, allocates=self.state.flags.nrt)
        result = super().compile_extra(function)
        result.library.publish(result.fndesc.mangled_name)
        return result


class _EntryCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        arguments = tuple(self.state.args)
        with _without_collecting_garbage():
            _inner[function].compile(arguments)
        inner = _inner[function].overloads[arguments]
        context = self.state.targetctx
        library = KernelLibrary(context.codegen(), function.__qualname__, allocates=self.state.flags.nrt)
        library.add_linking_library(inner.library)
        with context.push_code_library(library):
            context.create_cpython_wrapper(library, inner.fndesc, inner.environment, None, release_gil=True)
        entry_point = context.get_executable(library, inner.fndesc, inner.environment)
        library.machine_code = library.called()
        return inner._replace(library=library, entry_point=entry_point, metadata={})


@contextmanager
def _without_collecting_garbage() -> Iterator[None]:
    """Compiling makes millions of objects that stay alive, and the collector would go through them again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class _Stored(CompileResultCacheImpl):  # type: ignore[misc]
    """A function is stored with all that it calls, since the names of symbols differ from process to process."""

    def reduce(self, result: Any) -> Any:
        return result.library.machine_code, super().reduce(result)

    def rebuild(self, context: Any, stored: Any) -> Any:
        machine_code, own = stored
        load(context.codegen(), machine_code)
        result = super().rebuild(context, own)
        result.library.machine_code = machine_code
        return result


class _Cache(FunctionCache):  # type: ignore[misc]
    _impl_class = _Stored

    def __init__(self, function: Callable[..., Any], kind: str) -> None:
        super().__init__(function)
        # The digest is part of the file names, so that an old and a new process never read each other's code.
        digest = sources_digest(Path(function.__code__.co_filename))
        self._cache_file = IndexDataCacheFile(self.cache_path, f"{self._impl.filename_base}.{kind}.{digest}", digest)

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
