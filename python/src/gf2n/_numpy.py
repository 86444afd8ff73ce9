"""The functions of NumPy that take field arrays. Importing this enters them in FieldArray."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _matrices
from ._array import FieldArray, wrap
from ._errors import MismatchError, SizeError
from ._field import Field
from ._integers import integer
from ._packing import contiguous

Function = Callable[..., Any]


def _field_of(*operands: Any) -> Field:
    for operand in operands:
        if isinstance(operand, FieldArray):
            return operand.field
    raise MismatchError("field arrays stand here only where NumPy wants positions or counts")


def _wrapped(field: Field, result: Any) -> Any:
    if isinstance(result, list | tuple):
        return type(result)(_wrapped(field, part) for part in result)
    # NumPy may give a scalar, or another byte order. Any other change of dtype is refused.
    dtype = field._arithmetic.dtype
    return wrap(field, np.asarray(result).astype(dtype, casting="equiv", copy=False))


# Universal functions.


def _operator(name: str, reflected: str | None = None) -> Function:
    """By the methods, as an operator with an ndarray on its left would come straight back here."""

    def apply(a: Any, b: Any) -> Any:
        if isinstance(a, FieldArray):
            return getattr(a, f"__{name}__")(b)
        return getattr(b, f"__{reflected}__")(a) if reflected else NotImplemented

    return apply


def _outer(apply: Function) -> Function:
    def outer(a: Any, b: Any) -> Any:
        left = a if isinstance(a, FieldArray) else np.asarray(a)
        return apply(left[(..., *[np.newaxis] * np.ndim(b))], b)

    return outer


_BINARY: dict[np.ufunc, Function] = {
    np.add: _operator("add", "radd"),
    np.subtract: _operator("sub", "rsub"),
    np.bitwise_xor: _operator("xor", "rxor"),
    np.multiply: _operator("mul", "rmul"),
    np.true_divide: _operator("truediv", "rtruediv"),
    np.floor_divide: _operator("floordiv", "rfloordiv"),
    np.power: _operator("pow"),
    np.equal: _operator("eq", "eq"),
    np.not_equal: _operator("ne", "ne"),
    np.less: _operator("lt", "gt"),
    np.less_equal: _operator("le", "ge"),
    np.greater: _operator("gt", "lt"),
    np.greater_equal: _operator("ge", "le"),
}

FieldArray._ufuncs.update(
    {
        **{(ufunc, "__call__"): apply for ufunc, apply in _BINARY.items()},
        **{(ufunc, "outer"): _outer(apply) for ufunc, apply in _BINARY.items()},
        (np.matmul, "__call__"): _operator("matmul", "rmatmul"),
        (np.negative, "__call__"): operator.neg,
        (np.positive, "__call__"): operator.pos,
        (np.reciprocal, "__call__"): lambda a: a**-1,
        (np.square, "__call__"): lambda a: a**2,
        (np.sqrt, "__call__"): FieldArray.sqrt,
        (np.add, "reduce"): functools.partial(FieldArray.sum, axis=0),
        (np.multiply, "reduce"): functools.partial(FieldArray.prod, axis=0),
        (np.add, "accumulate"): functools.partial(FieldArray.cumsum, axis=0),
        (np.multiply, "accumulate"): functools.partial(FieldArray.cumprod, axis=0),
    }
)


# Functions that only move elements, and so run on the packed arrays.


def _moving(function: Function) -> Function:
    def move(a: Any, *arguments: Any, **options: Any) -> Any:
        field = _field_of(a)
        return _wrapped(field, function(a._data, *arguments, **options))

    return move


def _joining(function: Function) -> Function:
    def join(arrays: Sequence[Any], *arguments: Any, **options: Any) -> Any:
        field = _field_of(*arrays)
        parts = [field(part, copy=False)._data for part in arrays]
        return _wrapped(field, function(parts, *arguments, **options))

    return join


def _append(arr: Any, values: Any, axis: Any = None) -> Any:
    return _joining(lambda parts: np.append(parts[0], parts[1], axis))([arr, values])


def _insert(arr: Any, obj: Any, values: Any, axis: int | None = None) -> Any:
    return _joining(lambda parts: np.insert(parts[0], obj, parts[1], axis))([arr, values])


def _where(condition: Any, *choices: Any) -> Any:
    mask = condition._nonzero() if isinstance(condition, FieldArray) else condition
    if not any(isinstance(choice, FieldArray) for choice in choices):
        return np.where(mask, *choices)
    return _joining(lambda parts: np.where(mask, *parts))(choices)


# Functions of the elements' integers.


def _asking(function: Function, view: Callable[[FieldArray], Any]) -> Function:
    """For those whose answer is no element."""

    def ask(*arguments: Any, **options: Any) -> Any:
        plain = [view(a) if isinstance(a, FieldArray) else a for a in arguments]
        named = {k: view(a) if isinstance(a, FieldArray) else a for k, a in options.items()}
        return function(*plain, **named)

    return ask


def _choosing(function: Function) -> Function:
    """For those whose answer is some of the elements, and then perhaps positions or counts."""

    def choose(a: FieldArray, *arguments: Any, **options: Any) -> Any:
        result = function(a._integers(), *arguments, **options)
        return (a.field(result[0]), *result[1:]) if isinstance(result, tuple) else a.field(result)

    return choose


def _isin(element: Any, test_elements: Any, **options: Any) -> Any:
    if isinstance(element, FieldArray) and isinstance(test_elements, FieldArray):
        element.field._own(test_elements)
    return _asking(np.isin, FieldArray._integers)(element, test_elements, **options)


def _array_equal(a1: Any, a2: Any) -> bool:
    a, b = (a1, a2) if isinstance(a1, FieldArray) else (a2, a1)
    return a.shape == np.shape(b) and bool(np.all(a == b))


# Products and linear algebra.


def _in_field(function: Function) -> Function:
    """For a function of packed arrays, whose arguments must all be of one field."""

    def apply(*operands: Any) -> FieldArray:
        field = _field_of(*operands)
        return wrap(field, function(field._arithmetic, *map(field._own, operands)))

    return apply


def _both(a: Any, b: Any) -> tuple[FieldArray, FieldArray]:
    field = _field_of(a, b)
    return wrap(field, field._own(a)), wrap(field, field._own(b))


def _inner(a: Any, b: Any) -> FieldArray:
    a, b = _both(a, b)
    return FieldArray.dot(a, b.T)


def _convolve(a: Any, v: Any, mode: str = "full") -> FieldArray:
    left, right = _both(a, v)
    if mode != "full" or left.ndim != 1 or right.ndim != 1 or 0 in (left.size, right.size):
        raise SizeError("convolve takes two vectors that are not empty, and the mode 'full'")
    f = left.field._arithmetic
    product = f.empty(left.size + right.size - 1)
    f.native.poly_mul(product, contiguous(left._data), contiguous(right._data))
    return left._like(product)


def _matrix_power(a: FieldArray, n: int) -> FieldArray:
    return a._like(_matrices.power(a.field._arithmetic, a._data, integer(n, "the exponent")))


# fmt: off
_MOVING: list[Function] = [
    np.array_split, np.broadcast_to, np.copy, np.delete, np.diag,
    np.diagonal, np.expand_dims, np.flip, np.fliplr, np.flipud, np.hsplit, np.moveaxis, np.ravel,
    np.repeat, np.reshape, np.roll, np.rot90, np.split, np.squeeze, np.swapaxes, np.take, np.tile,
    np.transpose, np.tril, np.triu, np.vsplit,
]
_JOINING: list[Function] = [
    np.column_stack, np.concatenate, np.dstack, np.hstack, np.stack, np.vstack,
]
_OF_MEMORY: list[Function] = [np.may_share_memory, np.ndim, np.shape, np.shares_memory, np.size]
_OF_NONZERO: list[Function] = [
    np.all, np.any, np.argwhere, np.count_nonzero, np.flatnonzero, np.nonzero,
]
_OF_INTEGERS: list[Function] = [np.argmax, np.argmin, np.argsort]
_CHOOSING: list[Function] = [np.amax, np.amin, np.max, np.min, np.sort, np.unique]
# fmt: on

_FUNCTIONS: dict[Function, Function] = {
    **{function: _moving(function) for function in _MOVING},
    **{function: _joining(function) for function in _JOINING},
    **{function: _asking(function, operator.attrgetter("_data")) for function in _OF_MEMORY},
    **{function: _asking(function, FieldArray._nonzero) for function in _OF_NONZERO},
    **{function: _asking(function, FieldArray._integers) for function in _OF_INTEGERS},
    **{function: _choosing(function) for function in _CHOOSING},
    np.append: _append,
    np.insert: _insert,
    np.where: _where,
    np.isin: _isin,
    np.array_equal: _array_equal,
    np.empty_like: lambda a: a.field.Zeros(a.shape),
    np.zeros_like: lambda a: a.field.Zeros(a.shape),
    np.ones_like: lambda a: a.field.Ones(a.shape),
    np.sum: FieldArray.sum,
    np.prod: FieldArray.prod,
    np.cumsum: FieldArray.cumsum,
    np.cumprod: FieldArray.cumprod,
    np.trace: FieldArray.trace,
    np.dot: lambda a, b: FieldArray.dot(*_both(a, b)),
    np.inner: _inner,
    np.vdot: _in_field(lambda f, a, b: _matrices.multiply(f, a.ravel(), b.ravel())),
    np.outer: _in_field(lambda f, a, b: f.multiply(a.reshape(-1, 1), b.ravel())),
    np.convolve: _convolve,
    np.linalg.inv: _in_field(_matrices.invert),
    np.linalg.solve: _in_field(_matrices.solve),
    np.linalg.det: _in_field(_matrices.determinant),
    np.linalg.matrix_rank: lambda a: len(a.row_space()),
    np.linalg.matrix_power: _matrix_power,
}
FieldArray._functions.update(_FUNCTIONS)
