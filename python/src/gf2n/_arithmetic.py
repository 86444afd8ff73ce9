"""The C library's array calls, over packed arrays of any shape and strides."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import SizeError
from ._integers import Integers
from ._packing import Packed, Packing, Shape, bytes_of, contiguous

Axes: TypeAlias = int | tuple[int, ...] | None
BinaryCall: TypeAlias = Callable[[Packed, Packed, Packed], None]


def common_shape(a: Shape, b: Shape) -> Shape:
    try:
        return np.broadcast_shapes(a, b)
    except ValueError:
        raise SizeError(f"the shapes {a} and {b} do not broadcast together") from None


class Arithmetic(Packing):
    """Every result is a new array."""

    def __init__(self, native: _native.Field) -> None:
        super().__init__(native.degree)
        self.native = native

    def unary(self, call: Callable[[Packed, Packed], None], a: Packed) -> Packed:
        result = self.empty(a.shape)
        call(result, contiguous(a))
        return result

    def binary(self, call: BinaryCall, a: Packed, b: Packed) -> Packed:
        shape = a.shape if a.shape == b.shape else common_shape(a.shape, b.shape)
        result = self.empty(shape)
        # The first operand that must be gathered is gathered into the result, to save memory.
        if a.shape != shape or not a.flags.c_contiguous:
            result[...] = a
            call(result, result, contiguous(b if b.shape == shape else np.broadcast_to(b, shape)))
        elif b.shape != shape or not b.flags.c_contiguous:
            result[...] = b
            call(result, a, result)
        else:
            call(result, a, b)
        return result

    def add(self, a: Packed, b: Packed) -> Packed:
        return self.binary(self.native.add, a, b)

    def multiply(self, a: Packed, b: Packed) -> Packed:
        if a.ndim != 0 and b.ndim != 0:
            return self.binary(self.native.mul, a, b)
        factor, others = (a, b) if a.ndim == 0 else (b, a)
        result = self.empty(others.shape)
        self.native.scale(result, factor, contiguous(others))
        return result

    def divide(self, a: Packed, b: Packed) -> Packed:
        if b.size < a.size:  # each divisor is inverted once
            return self.multiply(a, self.inverse(b))
        return self.binary(self.native.div, a, b)

    def inverse(self, a: Packed) -> Packed:
        return self.unary(self.native.inv, a)

    def multiple(self, a: Packed, counts: Integers) -> Packed:
        """Each added to itself so many times, which leaves it or zero."""
        common_shape(a.shape, counts.shape)
        return np.where(counts % 2 != 0, a, self.zeros(())).astype(self.dtype, copy=False)

    def trace(self, a: Packed) -> NDArray[np.uint8]:
        bits = np.empty(a.shape, np.uint8)
        self.native.trace(bits, contiguous(a))
        return bits

    def power(self, a: Packed, exponents: Integers) -> Packed:
        if exponents.ndim == 0:
            return self._power_of_all(a, int(exponents))
        shape = common_shape(a.shape, exponents.shape)
        base, one, result = np.broadcast_to(a, shape).copy(), self.ones(()), self.ones(shape)
        if (negative := np.broadcast_to(exponents < 0, shape)).any():
            base[negative] = self.inverse(base[negative])
        if exponents.dtype.kind == "i":
            sizes = np.abs(exponents.astype(np.int64)).view(np.uint64)
        else:
            sizes = np.abs(exponents)
        if int(sizes.max(initial=0)) >> self.bits:
            sizes = self._shortened(sizes)
        length = max(int(sizes.max(initial=0)).bit_length(), 1)
        octets = bytes_of(Packing(length).pack(sizes))
        for place in reversed(range(length)):
            is_set = (octets[..., place // 8] & (1 << place % 8)) != 0
            self.native.sqr(result, result)
            factors = np.where(is_set, base, one).astype(self.dtype, "C", copy=False)
            self.native.mul(result, result, factors)
        return result

    def _shortened(self, exponents: Any) -> Any:
        """Below 2^n, and with the same effect on every element, zero included."""
        return ((exponents - 1) % ((1 << self.bits) - 1) + 1) * (exponents != 0)

    def _power_of_all(self, a: Packed, exponent: int) -> Packed:
        base = self.inverse(a) if exponent < 0 else contiguous(a)
        exponent = self._shortened(abs(exponent))
        if exponent == 0:
            return self.ones(a.shape)
        result = base.copy()
        if a.size == 1:
            self.native.pow(result, base, Packing(exponent.bit_length()).pack_one(exponent))
            return result
        for bit in bin(exponent)[3:]:  # gf2n_pow takes one element, and these take whole vectors
            self.native.sqr(result, result)
            if bit == "1":
                self.native.mul(result, result, base)
        return result

    def sum(self, a: Packed, axis: Axes, keepdims: bool) -> Packed:
        return self._fold(self.native.add, self.zeros, a, axis, keepdims)

    def product(self, a: Packed, axis: Axes, keepdims: bool) -> Packed:
        return self._fold(self.native.mul, self.ones, a, axis, keepdims)

    def _fold(
        self,
        call: BinaryCall,
        neutral: Callable[[Shape], Packed],
        a: Packed,
        axis: Axes,
        keepdims: bool,
    ) -> Packed:
        """Folds the last half onto the first again and again, so that each call is a long one."""
        axes = (
            tuple(range(a.ndim)) if axis is None else axis if isinstance(axis, tuple) else (axis,)
        )
        moved = np.moveaxis(a, axes, range(len(axes)))
        count, rest = math.prod(moved.shape[: len(axes)]), moved.shape[len(axes) :]
        terms = moved.copy().reshape(count, *rest)
        while count > 1:
            half = count // 2
            call(terms[:half], terms[:half], terms[count - half : count])
            count -= half
        result = terms[0, ...].copy() if count == 1 else neutral(rest)
        return np.expand_dims(result, axes) if keepdims else result

    def accumulate(self, call: BinaryCall, a: Packed, axis: int | None) -> Packed:
        if axis is None:
            return self._scan(call, a.ravel())
        return np.moveaxis(self._scan(call, np.moveaxis(a, axis, 0)), 0, axis)

    def _scan(self, call: BinaryCall, a: Packed) -> Packed:
        """The running results of the pairs are those at the odd places, and give the even ones."""
        result = a.copy()
        if len(a) > 1:
            result[1::2] = self._scan(call, self.binary(call, a[:-1:2], a[1::2]))
            result[2::2] = self.binary(call, result[1:-1:2], a[2::2])
        return result
