"""Compiles one game's kernels to WebAssembly: `python -m wasserspiele.device.site.compiler GAME FOLDER`.

Numba turns the kernels into LLVM's portable code while the engine warms up. That code is then optimised for
WebAssembly and linked as a library that Pyodide loads. `search/webassembly.py` says how it is called.

This changes how Numba works, so it needs a process of its own.
"""

import json
import re
import subprocess
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.np.numpy_support import as_dtype

from wasserspiele.games import GAMES
from wasserspiele.search.native import kernels
from wasserspiele.search.webassembly import Kind, layout_of, name_of

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext,+simd128"
"""All of these are in the oldest browsers that run the app. LLVM's default processor may gain others."""
_CODES = {"b1": "?", "f4": "f", "f8": "d"} | dict(
    zip(("i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"), "bhiqBHIQ", strict=True)
)


class _NotForPython(Exception):
    """A type that only compiled code can pass."""


def compile_game(game: str, folder: Path) -> None:
    """Writes the game's table of signatures, and its library."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    table: dict[str, list[Any]] = {}
    texts = []
    _warm(game)
    for function, result in kernels():
        texts.append(result.library.get_llvm_str())
        try:
            parameters = [_kind(each) for each in result.signature.args]
            returned = _returned_kind(result.signature.return_type)
        except _NotForPython:
            continue
        signatures = table.setdefault(name_of(function), [])
        symbol = f"{name_of(function)}.{len(signatures)}".replace(".", "_")
        signatures.append([symbol, parameters, returned])
        texts.append(_export(symbol, result))
    for signatures in table.values():
        # A whole number from Python also fits a narrower parameter, so the widest comes first.
        signatures.sort(key=lambda signature: -signature[1].count(("number", "q")))
    symbols = {signature[0] for signatures in table.values() for signature in signatures}
    target = llvm.Target.from_triple(TRIPLE)
    machine = target.create_target_machine(cpu="mvp", features=FEATURES, opt=3, codemodel="default", reloc="pic")
    _link(_object_code(_joined(texts, symbols, machine), machine), folder / f"{game}.wasm")
    (folder / f"{game}.json").write_text(json.dumps(table, sort_keys=True), encoding="utf-8")


def _warm(game: str) -> None:
    with TemporaryDirectory() as empty, warnings.catch_warnings():
        # Optimised code would have this processor's pointer size built in, and cached code is machine code only.
        numba.config.OPT = type(numba.config.OPT)(0)
        numba.config.LOOP_VECTORIZE = 0
        numba.config.CACHE_DIR = empty
        warnings.filterwarnings("ignore", "Cannot cache")
        GAMES[game].engine.warm()


def _kind(of: Any) -> Kind:
    if isinstance(of, types.Omitted):
        raise ValueError("Python must pass all arguments of a kernel, also those that have a default.")
    if isinstance(of, types.Integer | types.Float | types.Boolean):
        return "number", _CODES[layout_of(as_dtype(of))]
    if isinstance(of, types.Record):
        return "record", layout_of(as_dtype(of))
    if type(of) is types.Array:
        return "array", layout_of(as_dtype(of.dtype)), of.ndim, of.layout
    if isinstance(of, types.BaseTuple):
        return "tuple", [_kind(each) for each in of]
    raise _NotForPython


def _returned_kind(of: Any) -> Kind | None:
    """Python can be given nothing, a number, or a tuple of numbers."""
    if of == types.none:
        return None
    items = [_kind(types.unliteral(each)) for each in (of if isinstance(of, types.BaseTuple) else [of])]
    if any(item[0] != "number" for item in items):
        raise _NotForPython
    return ("tuple", items) if isinstance(of, types.BaseTuple) else items[0]


def _export(symbol: str, result: Any) -> str:
    """A function that reads the flattened arguments, calls the kernel, and returns whether that raised an exception."""
    module = ir.Module()
    kind = result.target_context.call_conv.get_function_type(result.fndesc.restype, result.fndesc.argtypes)
    kernel = ir.Function(module, kind, result.fndesc.mangled_name)
    result_pointer, exception_pointer, *parameters = kind.args
    export = ir.Function(module, ir.FunctionType(ir.IntType(32), [ir.IntType(64).as_pointer(), result_pointer]), symbol)
    slots, room = export.args
    builder = ir.IRBuilder(export.append_basic_block())
    arguments = [
        builder.load(builder.bitcast(builder.gep(slots, [ir.IntType(32)(index)]), each.as_pointer()), align=1)
        for index, each in enumerate(parameters)
    ]
    status = builder.call(kernel, [room, builder.alloca(exception_pointer.pointee), *arguments], attrs=("noinline",))
    # Numba's status is 0 after a result and -2 after None.
    returned = builder.or_(*(builder.icmp_signed("==", status, status.type(each)) for each in (0, -2)))
    builder.ret(builder.zext(builder.not_(returned), status.type))
    return str(module)


def _joined(texts: list[str], symbols: set[str], machine: Any) -> Any:
    """One module for WebAssembly, which shows nothing but these symbols."""
    head = f'target datalayout = "{machine.target_data}"\ntarget triple = "{TRIPLE}"\n'
    whole = llvm.parse_assembly(head)
    for text in texts:
        whole.link_in(llvm.parse_assembly(head + re.sub(r"(?m)^target (datalayout|triple) = .*", "", text)))
    for each in (*whole.functions, *whole.global_variables):
        if not each.is_declaration and each.name not in symbols:
            each.linkage = "internal"
    return whole


def _object_code(module: Any, machine: Any) -> bytes:
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    if any(each.name.startswith("numba.dynamic.globals") for each in module.global_variables):
        raise ValueError("A kernel reads a global array that is too large to be compiled in. Pass it as an argument.")
    code: bytes = machine.emit_object(module)
    return code


def _link(code: bytes, library: Path) -> None:
    """Pyodide supplies the memory, the stack, and functions of the C library such as `exp`."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "kernels.o")
        source.write_bytes(code)
        options = ["--shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all"]
        subprocess.run([sys.executable, "-m", "ziglang", "wasm-ld", *options, source, "-o", library], check=True)


if __name__ == "__main__":
    compile_game(sys.argv[1], Path(sys.argv[2]))
