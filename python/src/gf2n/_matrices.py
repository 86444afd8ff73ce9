"""Linear algebra on packed arrays."""

import math

import numpy as np

from ._arithmetic import Arithmetic, common_shape
from ._errors import SingularError, SizeError, explaining
from ._packing import Packed, contiguous


def require_matrix(a: Packed) -> None:
    if a.ndim != 2:
        raise SizeError(f"a matrix must be 2-D, not of shape {a.shape}")


def order_of(a: Packed) -> int:
    if a.ndim != 2 or a.shape[0] != a.shape[1]:
        raise SizeError(f"the matrix must be square, not of shape {a.shape}")
    return len(a)


def identity(f: Arithmetic, order: int) -> Packed:
    result = f.zeros((order, order))
    result.reshape(-1)[:: order + 1] = f.ones(())
    return result


def multiply(f: Arithmetic, a: Packed, b: Packed) -> Packed:
    """By the rules of numpy.matmul, for vectors and stacks too."""
    if a.ndim == 0 or b.ndim == 0 or a.shape[-1] != b.shape[-min(b.ndim, 2)]:
        raise SizeError(f"@ cannot multiply the shapes {a.shape} and {b.shape}")
    a, b, inner = contiguous(a), contiguous(b), a.shape[-1]
    if a.ndim == 1 and b.ndim == 1:
        result = f.empty(())
        f.native.dot(result, a, b)
    elif b.ndim <= 2:  # a stack on the left is one tall matrix
        result = f.empty(a.shape[:-1] + b.shape[1:])
        f.native.matrix_mul(result, a, b, math.prod(a.shape[:-1]), inner, math.prod(b.shape[1:]))
    elif a.ndim == 1:
        result = multiply(f, a[np.newaxis], b)[..., 0, :]
    else:
        stack, rows, columns = common_shape(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1]
        a, b = (
            np.broadcast_to(a, (*stack, rows, inner)),
            np.broadcast_to(b, (*stack, inner, columns)),
        )
        result = f.empty((*stack, rows, columns))
        for at in np.ndindex(stack):
            f.native.matrix_mul(result[at], a[at], b[at], rows, inner, columns)
    return result


def invert(f: Arithmetic, a: Packed) -> Packed:
    order = order_of(a)
    result = f.empty(a.shape)
    with explaining(SingularError, "the matrix is singular"):
        f.native.matrix_invert(result, contiguous(a), order)
    return result


def solve(f: Arithmetic, a: Packed, b: Packed) -> Packed:
    order = order_of(a)
    if b.ndim not in (1, 2) or len(b) != order:
        raise SizeError(f"b must be a vector or a matrix of {order} rows, not of shape {b.shape}")
    x = f.empty(b.shape)
    with explaining(SingularError, "the matrix is singular"):
        f.native.matrix_solve(x, contiguous(a), contiguous(b), order, math.prod(b.shape[1:]))
    return x


def power(f: Arithmetic, a: Packed, exponent: int) -> Packed:
    order = order_of(a)
    if exponent == 0:
        return identity(f, order)
    base = invert(f, a) if exponent < 0 else a.copy()
    result = base
    for bit in bin(abs(exponent))[3:]:
        result = multiply(f, result, result)
        if bit == "1":
            result = multiply(f, result, base)
    return result


def echelon(f: Arithmetic, a: Packed) -> tuple[Packed, int]:
    """The reduced row echelon form, and the rank."""
    require_matrix(a)
    reduced = a.copy()
    return reduced, f.native.matrix_echelon(reduced, *a.shape)


def row_space(f: Arithmetic, a: Packed) -> Packed:
    reduced, rank = echelon(f, a)
    return reduced[:rank]


def null_space(f: Arithmetic, a: Packed) -> Packed:
    """Each column without a pivot gives a solution that is 1 there, and 0 in the other such."""
    rows = row_space(f, a)
    pivots = [int(np.argmax(row)) for row in f.is_nonzero(rows)]
    free = np.delete(np.arange(a.shape[1]), pivots)
    basis = f.zeros((len(free), a.shape[1]))
    basis[:, free] = identity(f, len(free))
    basis[:, pivots] = rows[:, free].T
    return row_space(f, basis)


def determinant(f: Arithmetic, a: Packed) -> Packed:
    """The product of the pivots, which the C library's elimination does not keep. Where -1 = 1, a
    swap of rows leaves it as it was."""
    result = f.ones(())
    for _ in range(order_of(a)):
        candidates = np.flatnonzero(f.is_nonzero(a[:, 0]))
        if len(candidates) == 0:
            return f.zeros(())
        pivot_row, others = a[candidates[0]], np.delete(a, candidates[0], 0)
        result = f.multiply(result, pivot_row[0, ...])
        scaled = f.divide(pivot_row[np.newaxis, 1:], pivot_row[0, ...])
        a = f.add(others[:, 1:], multiply(f, others[:, :1], scaled))
    return result
