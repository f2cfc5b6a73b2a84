"""The operations on lanes, as LLVM's instructions. Kernels import them from `lanes`.

Numba vectorises loops over arrays only behind run-time checks for overlap, which cost more than a layer of a small
network does. So `+`, `*` and the few functions here go straight to LLVM's vector type, which it maps onto any
processor.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from wasserspiele.search.matrices import WIDTH

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_VECTOR, None)
_FUSE = ("contract",)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


register_model(_LanesType)(_LanesModel)
_LANES = _LanesType("Lanes")
_MATRIX = types.Array(types.float32, 2, "C")


def _operation(signature: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turn a function that emits instructions for up to three operands into one that kernels can call."""

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def typed(first: Any) -> Any:
            # A matrix inside a record has the same layout, but Numba cannot convert its type.
            nested = isinstance(first, types.NestedArray) and first.shape[1:] == (WIDTH,)
            exact = signature.replace(args=(first, *signature.args[1:])) if nested else signature
            return exact, lambda context, builder, _, operands: emit(context, builder, *operands)

        typers = (lambda _, a: typed(a), lambda _, a, b: typed(a), lambda _, a, b, c: typed(a))
        operation: Callable[..., Any] = intrinsic(typers[len(signature.args) - 1])
        return operation

    return define


def _define_operator(symbol: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    """Let kernels write an operator between two lanes. The flag allows a product and a sum to be one instruction."""
    type_callable(symbol)(lambda context: lambda a, b: _LANES if a == b == _LANES else None)
    lower_builtin(symbol, _LANES, _LANES)(lambda context, builder, _, pair: instruction(builder, *pair, flags=_FUSE))


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.iadd, ir.IRBuilder.fadd)
_define_operator(operator.mul, ir.IRBuilder.fmul)


def _address(context: Any, builder: Any, array: Any, row: Any) -> Any:
    data = context.make_array(_MATRIX)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [builder.mul(row, row.type(WIDTH))]), _VECTOR.as_pointer())


@_operation(_LANES(_MATRIX, types.int64))
def load(context: Any, builder: Any, array: Any, row: Any) -> Any:
    return builder.load(_address(context, builder, array, row), align=4, typ=_VECTOR)


@_operation(types.none(_MATRIX, types.int64, _LANES))
def store(context: Any, builder: Any, array: Any, row: Any, lanes: Any) -> Any:
    builder.store(lanes, _address(context, builder, array, row), align=4)
    return context.get_dummy_value()


@_operation(_LANES(types.float32))
def broadcast(context: Any, builder: Any, number: Any) -> Any:
    """The same number in every lane."""
    first = builder.insert_element(_ZEROS, number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, _ZEROS, ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None))


@_operation(_LANES(_LANES, _LANES))
def larger(context: Any, builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


@_operation(_LANES(_LANES, _LANES, _LANES))
def where_above(context: Any, builder: Any, a: Any, b: Any, lanes: Any) -> Any:
    """`lanes` where a > b, and 0 elsewhere."""
    return builder.select(builder.fcmp_ordered(">", a, b), lanes, _ZEROS)


@_operation(types.float32(_LANES))
def total(context: Any, builder: Any, lanes: Any) -> Any:
    kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
    reduce = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fadd.v{WIDTH}f32")
    return builder.call(reduce, [ir.FloatType()(0), lanes], fastmath=("reassoc",))


@_operation(types.int64(_LANES))
def not_zero(context: Any, builder: Any, lanes: Any) -> Any:
    """A number whose bit n is set unless lane n is 0."""
    bits = builder.bitcast(builder.fcmp_unordered("!=", lanes, _ZEROS), ir.IntType(WIDTH))
    return builder.zext(bits, ir.IntType(64))


@_operation(types.int64(types.int64))
def lowest_bit(context: Any, builder: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set. One must be."""
    return builder.cttz(bits, ir.IntType(1)(1))
