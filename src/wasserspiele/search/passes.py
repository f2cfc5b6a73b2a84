"""Numba's way from a Python function to LLVM's code, without the work that a kernel does not need.

Numba runs a series of passes over each function. Most of a first start is spent in them, and not in LLVM.
"""

import operator
from functools import cache
from typing import Any

from numba import types
from numba.core.compiler import Compiler
from numba.core.typing.templates import AbstractTemplate
from numba.cpython.builtins import do_minmax
from numba.extending import lower_builtin

_NEEDLESS = {
    "with_lifting",
    "inline_closure_likes",
    "make_function_op_code_to_jit_function",
    "inline_inlinables",
    "find_literally",
    "literal_unroll",
    "LiteralPropagation",
    "inline_overloads",
    "nopython_rewrites",
    "nopython_supported_feature_validation",
    "ir_legalization",
    "annotate_types",
}
"""These serve inner functions, comprehensions, `with`, expressions of whole arrays, and the freeing of arrays."""


class LeanCompiler(Compiler):  # type: ignore[misc]
    """A function that makes arrays gets all of Numba's passes."""

    def define_pipelines(self) -> list[Any]:
        [pipeline] = super().define_pipelines()
        if not self.state.flags.nrt:
            self.state.typingctx = _typing(self.state.typingctx)
            pipeline.passes[:] = (each for each in pipeline.passes if each[0].name() not in _NEEDLESS)
        return [pipeline]


class _Typing:
    """Numba's typing context, which finds the types of calls. This one remembers its answers.

    Numba goes through a function again and again until no type changes, and would work out each `+` anew every time.
    """

    def __init__(self, context: Any) -> None:
        self._context = context
        self._signatures: dict[tuple[Any, ...], Any] = {}
        self._extremes = {
            each.key: types.Function((each, *context.resolve_value_type(each.key).templates)) for each in _EXTREMES
        }

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_value_type(self, value: Any) -> Any:
        return self._extremes[value] if value is min or value is max else self._context.resolve_value_type(value)

    def resolve_function_type(self, function: Any, args: Any, kws: Any) -> Any:
        key = function, tuple(args), tuple(dict(kws).items())
        if key not in self._signatures:
            self._signatures[key] = self._context.resolve_function_type(function, args, kws)
        return self._signatures[key]


_typing = cache(_Typing)


def _extreme(function: Any, beats: Any) -> Any:
    """`min` or `max` of numbers, as comparisons in place. Numba would compile a function for each set of types."""

    class Extreme(AbstractTemplate):  # type: ignore[misc]
        key = function
        metadata = {"target": "cpu"}

        def generic(self, args: Any, kws: Any) -> Any:
            numbers = len(args) > 1 and not kws and all(isinstance(each, types.Number) for each in args)
            return self.context.unify_types(*args)(*args) if numbers else None

        def get_impl_key(self, signature: Any) -> Any:
            return Extreme

    lower_builtin(Extreme, types.VarArg(types.Number))(
        lambda context, builder, signature, values: do_minmax(context, builder, signature.args, values, beats)
    )
    return Extreme


_EXTREMES = _extreme(min, operator.lt), _extreme(max, operator.gt)
