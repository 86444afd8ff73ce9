"""Fields, and the ways to make their arrays."""

from __future__ import annotations

import functools
import itertools
import math
import random
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from . import _matrices, _native
from ._arithmetic import Arithmetic
from ._array import FieldArray, wrap
from ._errors import (
    ArgumentError,
    LimitError,
    MismatchError,
    ReducibleError,
    SizeError,
    TextError,
    explaining,
)
from ._group import primes_of_order
from ._integers import brief, galois_modulus, integer, integers, limited
from ._packing import Packed, Shape, bytes_of, bytes_of_buffer
from ._text import quoted, read_elements, read_terms

ShapeLike: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Seed: TypeAlias = "int | np.random.Generator | None"

_MAX_DEGREE = 4096
_MAX_LISTED = 1 << 32


def _shape(shape: ShapeLike) -> Shape:
    lengths = shape if isinstance(shape, Sequence) else [shape]
    return tuple(integer(length, "a length", 0) for length in lengths)


def _of_modulus(modulus: str | SupportsIndex) -> _native.Field:
    text = modulus if isinstance(modulus, str) else hex(integer(modulus, "the modulus", 0))
    name = f"the modulus {quoted(text)}"
    unreadable = f"cannot read {name}: write it like x^8+x^4+x^3+x+1 or 0x11B, or pass an int"
    if "\0" in text:
        raise TextError(unreadable)
    with (
        explaining(TextError, unreadable),
        explaining(ArgumentError, f"{name} must have a degree of at least 2"),
        explaining(LimitError, f"{name} is over 64 KiB, or its degree is above {_MAX_DEGREE}"),
        explaining(ReducibleError, f"{name} is reducible, so it defines no field"),
    ):
        return _native.Field.of_modulus(text.encode(errors="replace").decode())


class Field:
    """The field GF(2^degree), for a degree of 2 to 4096. Call it to make an array.

    `Field(8)` has the library's default modulus for that degree. Any other irreducible one may be
    given, as an integer with its leading term, as text, or as a Poly of galois's:
    `Field(modulus=0x11B)`, `Field(modulus="x^8 + x^4 + x^3 + x + 1")`. Fields with one modulus are
    equal, and their arrays mix.
    """

    characteristic = 2

    def __init__(
        self, degree: SupportsIndex | None = None, modulus: str | SupportsIndex | None = None
    ) -> None:
        if degree is not None:
            degree = limited(degree, "the degree, which is the n of 2^n,", 2, _MAX_DEGREE)
        if modulus is not None:
            native = _of_modulus(modulus)
            if degree not in (None, native.degree):
                raise ArgumentError(f"the modulus has degree {native.degree}, not {degree}")
        elif degree is not None:
            native = _native.Field.of_degree(degree)
        else:
            raise ArgumentError("a field needs a degree or a modulus")
        self._arithmetic = Arithmetic(native)
        self._modulus = native.modulus
        self._is_by_degree = modulus is None

    @property
    def degree(self) -> int:
        return self._arithmetic.bits

    @property
    def order(self) -> int:
        """The number of elements."""
        return 1 << self.degree

    @property
    def name(self) -> str:
        return f"GF(2^{self.degree})"

    @property
    def modulus(self) -> str:
        """Such as "x^8+x^4+x^3+x^2+1"."""
        return self._modulus

    @property
    def irreducible_poly(self) -> int:
        """The modulus as an integer, which galois.GF takes under this name."""
        return sum(1 << degree for degree in read_terms(self._modulus))

    @property
    def element_size(self) -> int:
        """The bytes that an element takes."""
        return self._arithmetic.size

    @property
    def code_path(self) -> str:
        """The code that multiplies on this CPU, for people to read."""
        return self._arithmetic.native.code_path

    @property
    def elements(self) -> FieldArray:
        return self.Range(0, self.order)

    @property
    def units(self) -> FieldArray:
        """The elements other than zero."""
        return self.Range(1, self.order)

    @property
    def primitive_element(self) -> FieldArray:
        """The least generator of the units. The degree must be at most 128."""
        return self(self._least_generator)

    @property
    def is_primitive_poly(self) -> bool:
        """Whether x generates the units. The degree must be at most 128."""
        return self._least_generator == 2

    @functools.cached_property
    def _least_generator(self) -> int:
        cofactors = [(self.order - 1) // prime for prime in primes_of_order(self.degree)]
        return next(g for g in itertools.count(2) if (self(g) ** cofactors != 1).all())

    def __call__(self, values: Any, *, copy: bool = True) -> FieldArray:
        """An array from an integer, nested lists, an integer array, or what `str` gave.

        Bit i of an integer is the coefficient of x^i. With copy=False it shares the memory of an
        array of this field, or at degree 8, 16, 32 and 64 that of an unsigned array of that width.
        """
        try:
            return wrap(self, self._packed(values, copy))
        except RecursionError:
            raise SizeError("the lists are nested too deeply") from None

    def _packed(self, values: Any, copy: bool) -> Packed:
        f = self._arithmetic
        if isinstance(values, int):
            return f.pack_one(values)
        if isinstance(values, FieldArray):
            data = self._own(values)
            return data.copy() if copy else data
        if isinstance(values, str):
            return self._packed(read_elements(values, self.degree), copy)
        if isinstance(values, bytes | bytearray):
            raise MismatchError("for packed bytes use Field.frombuffer, or else pass list(...)")
        if isinstance(values, list | tuple) and not set(map(type, values)) <= {int}:
            return self._stacked([self._packed(part, False) for part in values])
        if values is Ellipsis:
            raise TextError("this array was shortened for printing, so it cannot be read back")
        if galois_modulus(values) is not None and galois_modulus(values) != self.irreducible_poly:
            raise MismatchError(f"this array of galois's has another modulus than {self._modulus}")
        return f.pack(integers(values, "the elements"), copy or not f.is_whole_integer)

    def _stacked(self, parts: list[Packed]) -> Packed:
        if len({part.shape for part in parts}) > 1:
            raise SizeError("the nested lists differ in length")
        return np.stack(parts, dtype=self._arithmetic.dtype)

    def _own(self, array: object) -> Packed:
        """The memory of an array, which must be of this field."""
        if not isinstance(array, FieldArray):
            raise MismatchError(
                f"an array of {self.name} is needed here, not {type(array).__name__}: "
                "call the field to convert it"
            )
        if array._field is not self and array._field != self:
            raise MismatchError(f"cannot mix arrays of {self!r} and {array._field!r}")
        return array._data

    def frombuffer(self, buffer: Any) -> FieldArray:
        """A vector from a copy of packed little-endian elements, as `tobytes` and C have them."""
        return wrap(self, self._arithmetic.from_bytes(bytes_of_buffer(buffer)))

    # These have the names that galois gives them.

    def Zeros(self, shape: ShapeLike) -> FieldArray:
        return wrap(self, self._arithmetic.zeros(_shape(shape)))

    def Ones(self, shape: ShapeLike) -> FieldArray:
        return wrap(self, self._arithmetic.ones(_shape(shape)))

    def Identity(self, size: int) -> FieldArray:
        return wrap(self, _matrices.identity(self._arithmetic, integer(size, "size", 0)))

    def Range(self, start: Any, stop: Any, step: int = 1) -> FieldArray:
        """The elements whose integers are in range(start, stop, step): at most 2^32 of them."""
        start = integer(start, "start", 0, self.order)
        stop = integer(stop, "stop", start, self.order)
        step = integer(step, "step", 1)
        count = -((start - stop) // step)
        if count > _MAX_LISTED:
            raise LimitError(f"{brief(count)} elements are too many to list")
        if max(stop, step) >> 63:
            return self(list(range(start, stop, step)))
        dtype = np.min_scalar_type(max(stop - 1, start, step))
        offsets = np.arange(count, dtype=dtype) * dtype.type(step) + dtype.type(start)
        return self(offsets, copy=False)

    def Random(
        self, shape: ShapeLike = (), low: Any = 0, high: Any = None, seed: Seed = None
    ) -> FieldArray:
        """Uniform from `low` to `high` - 1, by NumPy's generator. That is not fit for secrets."""
        f, lengths = self._arithmetic, _shape(shape)
        low = integer(low, "low", 0, self.order - 1)
        high = self.order if high is None else integer(high, "high", low + 1, self.order)
        generator = np.random.default_rng(seed)
        if high <= 1 << 64:
            dtype = np.min_scalar_type(high - 1)
            return self(np.asarray(generator.integers(low, high, lengths, dtype)), copy=False)
        count = math.prod(lengths)
        if high - low < self.order:
            source = random.Random(generator.bytes(32))
            return self([source.randrange(low, high) for _ in range(count)]).reshape(lengths)
        data = generator.integers(0, 256, count * f.size, np.uint8).view(f.dtype).reshape(lengths)
        bytes_of(data)[..., -1] >>= -self.degree % 8
        return wrap(self, data)

    def Vandermonde(self, element: Any, rows: int, cols: int) -> FieldArray:
        """The matrix of element^(i * j)."""
        base = self(element)
        if base.ndim != 0:
            raise SizeError(f"the element must be a scalar, not of shape {base.shape}")
        matrix = self.Ones((rows, cols))
        matrix[:, 1:] = (base ** np.arange(rows))[:, np.newaxis]
        return matrix.cumprod(axis=1)

    def Vector(self, bits: Any) -> FieldArray:
        """From bits along the last axis, the highest first. It undoes `FieldArray.vector`."""
        given = integers(bits, "the bits")
        if given.shape[-1:] != (self.degree,):
            raise SizeError(
                f"the last axis must have {self.degree} bits; the shape is {given.shape}"
            )
        if ((given != 0) & (given != 1)).any():
            raise ArgumentError("the bits must be 0 or 1")
        return wrap(self, self._arithmetic.from_bits(given))

    def __instancecheck__(self, instance: object) -> bool:
        """So that isinstance(a, F) works, as in galois."""
        return isinstance(instance, FieldArray) and instance._field == self

    def __eq__(self, other: object) -> bool:
        return self._modulus == other._modulus if isinstance(other, Field) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._modulus)

    def __reduce__(self) -> tuple[Any, ...]:
        return Field, ((self.degree,) if self._is_by_degree else (None, self._modulus))

    def __repr__(self) -> str:
        if self._is_by_degree:
            return f"gf2n.Field({self.degree})"
        return f"gf2n.Field(modulus={self._modulus!r})"


def require_field(field: object) -> Field:
    if not isinstance(field, Field):
        raise MismatchError(f"the field must be a gf2n.Field, not {type(field).__name__}")
    return field
