"""Polynomials whose coefficients are a field's elements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from ._array import FieldArray, wrap
from ._errors import ArgumentError, DivisionByZeroError, MismatchError, SizeError
from ._field import Field, Seed, require_field
from ._integers import integer, integers, limited
from ._packing import Packed, contiguous
from ._text import read_terms, write_terms

Order = Literal["desc", "asc"]

_MAX_DEGREE = (1 << 24) - 1  # the C library's, for those calls that build a large one from little


def _vector(values: Any, field: Field | None, name: str) -> FieldArray:
    if field is None and not isinstance(values, FieldArray):
        raise MismatchError(f"{name} must be a field array, unless a field= is given")
    vector = require_field(values.field if field is None else field)(values, copy=False)
    if vector.ndim > 1:
        raise SizeError(f"{name} must be a vector, not of shape {vector.shape}")
    return vector.reshape(-1)


def _step_of(order: Order) -> int:
    if order not in ("desc", "asc"):
        raise ArgumentError(f"the order must be 'desc' or 'asc', not {order!r}")
    return -1 if order == "desc" else 1


class Poly:
    """A polynomial over a field, which never changes. As in galois, the highest coefficient is
    first unless order="asc": `Poly([1, 0, 3], field=F)` is x^2 + 3."""

    __slots__ = ("_data", "_field")
    __array_ufunc__ = None  # so that NumPy's scalars leave their operators to this class

    def __init__(self, coeffs: Any, field: Field | None = None, order: Order = "desc") -> None:
        vector = _vector(coeffs, field, "the coefficients")[:: _step_of(order)]
        nonzero = vector._nonzero()
        count = len(nonzero) - int(nonzero[::-1].argmax()) if nonzero.any() else 0
        self._field = vector.field
        self._data = vector._data[:count].copy()  # as C has it: lowest first, and none for zero

    def _like(self, data: Packed) -> Poly:
        return Poly(wrap(self._field, data), order="asc")

    @classmethod
    def Zero(cls, field: Field) -> Poly:
        return cls([0], field)

    @classmethod
    def One(cls, field: Field) -> Poly:
        return cls([1], field)

    @classmethod
    def Identity(cls, field: Field) -> Poly:
        """The polynomial x."""
        return cls([1, 0], field)

    @classmethod
    def Random(cls, degree: int, seed: Seed = None, *, field: Field) -> Poly:
        """Of exactly that degree. It is not fit for secrets."""
        generator = np.random.default_rng(seed)
        coeffs = require_field(field).Random(integer(degree, "the degree", 0) + 1, seed=generator)
        coeffs[0] = field.Random(low=1, seed=generator)
        return cls(coeffs)

    @classmethod
    def Degrees(cls, degrees: Any, coeffs: Any = None, field: Field | None = None) -> Poly:
        """From the degrees of its terms and their coefficients, which are 1 unless given."""
        places = [
            limited(d, "a degree", 0, _MAX_DEGREE) for d in integers(degrees, "the degrees").flat
        ]
        factors = _vector(
            [1] * len(places) if coeffs is None else coeffs, field, "the coefficients"
        )
        if len(factors) != len(places) or len(set(places)) != len(places):
            raise SizeError("the degrees must all differ, and each needs one coefficient")
        dense = factors.field.Zeros(max(places, default=0) + 1)
        dense[places] = factors
        return cls(dense, order="asc")

    @classmethod
    def Str(cls, string: str, field: Field) -> Poly:
        """From what `str` gives, such as "3x^2 + x + 7"."""
        if not isinstance(string, str):
            raise MismatchError(f"a string is needed, not {type(string).__name__}")
        terms = read_terms(string)
        return cls.Degrees(list(terms), list(terms.values()), field)

    @classmethod
    def Int(cls, value: int, field: Field) -> Poly:
        """From what `int` gives: the coefficients are its digits, to the base of field.order."""
        value, degree = integer(value, "the integer", 0), require_field(field).degree
        count = value.bit_length() // degree + 1
        raw = np.frombuffer(value.to_bytes(count * field.element_size, "big"), np.uint8)
        return cls(field.Vector(np.unpackbits(raw)[-count * degree :].reshape(count, degree)))

    @classmethod
    def Roots(
        cls, roots: Any, multiplicities: Sequence[int] | None = None, field: Field | None = None
    ) -> Poly:
        """The monic polynomial with these roots."""
        points = _vector(roots, field, "the roots")
        given = [1] * len(points) if multiplicities is None else multiplicities
        counts = [
            integer(n, "a multiplicity", 0) for n in integers(given, "the multiplicities").flat
        ]
        if len(counts) != len(points):
            raise SizeError("each root needs one multiplicity")
        pairs = np.stack([points.field.Ones(len(points)), points], axis=1)
        factors = [cls(pair) ** count for pair, count in zip(pairs, counts, strict=True)]
        while len(factors) > 1:  # in a tree, so that the long products are few
            odd = factors[-1:] * (len(factors) % 2)
            factors = [a * b for a, b in zip(factors[::2], factors[1::2], strict=False)] + odd
        return factors[0] if factors else cls.One(points.field)

    @property
    def field(self) -> Field:
        return self._field

    @property
    def degree(self) -> int:
        """That of the zero polynomial is 0, as in galois."""
        return max(len(self._data) - 1, 0)

    @property
    def coeffs(self) -> FieldArray:
        """The highest first."""
        return self.coefficients()

    @property
    def nonzero_degrees(self) -> NDArray[np.intp]:
        return np.flatnonzero(self._field._arithmetic.is_nonzero(self._data))[::-1]

    @property
    def nonzero_coeffs(self) -> FieldArray:
        return wrap(self._field, self._data[self.nonzero_degrees])

    @property
    def is_monic(self) -> bool:
        return bool(self) and int(wrap(self._field, self._data[-1:])) == 1

    def coefficients(self, size: int | None = None, order: Order = "desc") -> FieldArray:
        """Padded with zeros to `size` of them."""
        padded = self._field.Zeros(len(self) if size is None else integer(size, "size", len(self)))
        padded._data[: len(self._data)] = self._data
        return padded[:: _step_of(order)].copy()

    def reverse(self) -> Poly:
        return self._like(self._data[::-1])

    def derivative(self, k: int = 1) -> Poly:
        """The k-th formal derivative. In these fields the second is already zero."""
        if integer(k, "k", 1) > 1:
            return Poly.Zero(self._field)
        lowered = self._data[1:]
        return self._like(self._field._arithmetic.multiple(lowered, np.arange(len(lowered)) + 1))

    @overload
    def roots(self, multiplicity: Literal[False] = False) -> FieldArray: ...
    @overload
    def roots(self, multiplicity: Literal[True]) -> tuple[FieldArray, NDArray[np.intp]]: ...
    def roots(self, multiplicity: bool = False) -> FieldArray | tuple[FieldArray, NDArray[np.intp]]:
        """The distinct roots in the field, ascending; and if asked, how often each is one."""
        if not self:
            raise ArgumentError("every element is a root of the zero polynomial")
        f = self._field._arithmetic
        found = f.empty(len(self._data))
        found = found[: f.native.poly_roots(found, self._data)]
        roots = wrap(self._field, found[np.argsort(f.unpack(found))])
        if not multiplicity:
            return roots
        counts, rest, left = np.zeros(len(roots), np.intp), self, np.arange(len(roots))
        while len(left) > 0:
            counts[left] += 1
            rest //= Poly.Roots(roots[left])
            left = left[rest(roots[left]) == 0]
        return roots, counts

    @overload
    def __call__(self, at: Poly) -> Poly: ...
    @overload
    def __call__(self, at: FieldArray | int | Sequence[Any] | NDArray[Any]) -> FieldArray: ...
    def __call__(self, at: Any) -> FieldArray | Poly:
        """The value at each element, or the composition with another polynomial."""
        if isinstance(at, Poly):
            result = Poly.Zero(self._field)
            for coefficient in self.coeffs:
                result = result * at + coefficient
            return result
        f, points = self._field._arithmetic, self._field(at, copy=False)
        values = f.empty(points.shape)
        f.native.poly_eval(values, self._data, contiguous(points._data))
        return wrap(self._field, values)

    def _operand(self, other: object) -> Packed:
        """Of a polynomial or a scalar of this field."""
        if isinstance(other, FieldArray) and other.size == 1:
            other = Poly(other.reshape(1))
        if not isinstance(other, Poly):
            raise MismatchError(
                f"a polynomial or one element is needed here, not this {type(other).__name__}"
            )
        if other._field != self._field:
            raise MismatchError(f"cannot mix polynomials over {self._field!r} and {other._field!r}")
        return other._data

    def __add__(self, other: Poly | FieldArray) -> Poly:
        short, long = sorted((self._data, self._operand(other)), key=len)
        total = long.copy()
        self._field._arithmetic.native.add(total[: len(short)], total[: len(short)], short)
        return self._like(total)

    __radd__ = __sub__ = __rsub__ = __add__

    def __neg__(self) -> Poly:
        return self

    def __mul__(self, other: Poly | FieldArray | int) -> Poly:
        """As with arrays, a plain integer is a count."""
        if isinstance(other, int | np.integer):
            return self if other % 2 else Poly.Zero(self._field)
        f, a, b = self._field._arithmetic, self._data, self._operand(other)
        product = f.empty(len(a) + len(b) - 1 if len(a) and len(b) else 0)
        f.native.poly_mul(product, a, b)
        return self._like(product)

    __rmul__ = __mul__

    def __divmod__(self, other: Poly | FieldArray) -> tuple[Poly, Poly]:
        f, a, b = self._field._arithmetic, self._data, self._operand(other)
        quotient, remainder = f.empty(max(len(a) - len(b) + 1, 0)), f.empty(max(len(b) - 1, 0))
        f.native.poly_divrem(quotient, remainder, a, b)
        return self._like(quotient), self._like(remainder)

    def __rdivmod__(self, other: FieldArray) -> tuple[Poly, Poly]:
        return divmod(self._like(self._operand(other)), self)

    def __floordiv__(self, other: Poly | FieldArray) -> Poly:
        return divmod(self, other)[0]

    def __rfloordiv__(self, other: FieldArray) -> Poly:
        return self.__rdivmod__(other)[0]

    def __mod__(self, other: Poly | FieldArray) -> Poly:
        return divmod(self, other)[1]

    def __rmod__(self, other: FieldArray) -> Poly:
        return self.__rdivmod__(other)[1]

    def __pow__(self, exponent: int, modulus: Poly | None = None) -> Poly:
        def reduced(p: Poly) -> Poly:
            return p if modulus is None else p % modulus

        if isinstance(exponent, FieldArray):
            raise MismatchError("the exponent must be an integer, not an element")
        if integer(exponent, "the exponent", 0) == 0:
            return reduced(Poly.One(self._field))
        if modulus is None:
            limited(self.degree * int(exponent), "the degree of the power", 0, _MAX_DEGREE)
        result = base = reduced(self)
        for bit in bin(exponent)[3:]:
            result = reduced(result * result)
            if bit == "1":
                result = reduced(result * base)
        return result

    def __len__(self) -> int:
        return self.degree + 1

    def __bool__(self) -> bool:
        return len(self._data) > 0

    def __int__(self) -> int:
        bits = self.coeffs.vector().reshape(-1)
        return int.from_bytes(np.packbits(bits).tobytes(), "big") >> -len(bits) % 8

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return int(self) == other
        if isinstance(other, FieldArray) and other.ndim == 0:
            other = Poly(other)
        if not isinstance(other, Poly):
            return NotImplemented
        return self._field == other._field and self._data.tobytes() == other._data.tobytes()

    def __hash__(self) -> int:
        return hash(int(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Poly, (self.coeffs,)

    def __str__(self) -> str:
        degrees, coeffs = self.nonzero_degrees.tolist(), self.nonzero_coeffs.tolist()
        return write_terms(dict(zip(degrees, coeffs, strict=True)))

    def __repr__(self) -> str:
        return f"gf2n.Poly.Str({str(self)!r}, {self._field!r})"


def gcd(a: Poly, b: Poly) -> Poly:
    """The monic greatest common divisor."""
    if not isinstance(a, Poly):
        raise MismatchError(f"gcd takes polynomials, not {type(a).__name__}")
    f, theirs = a.field._arithmetic, a._operand(b)
    divisor = f.empty(max(len(a._data), len(theirs)))
    return a._like(divisor[: f.native.poly_gcd(divisor, a._data, theirs)])


def lagrange_poly(x: FieldArray, y: FieldArray) -> Poly:
    """The polynomial of least degree that takes the values y at the distinct points x."""
    points = _vector(x, None, "x")
    values = _vector(y, points.field, "y")
    if len(points) != len(values):
        raise SizeError(f"there are {len(points)} points, but {len(values)} values")
    coeffs = points.field.Zeros(len(points))
    try:
        points.field._arithmetic.native.poly_interpolate(
            coeffs._data, contiguous(points._data), contiguous(values._data)
        )
    except DivisionByZeroError:
        raise ArgumentError("the points must all differ") from None
    return Poly(coeffs, order="asc")


def berlekamp_massey(
    sequence: FieldArray, output: Literal["characteristic", "connection"] = "characteristic"
) -> Poly:
    """The shortest linear recurrence that the sequence obeys: as its monic characteristic
    polynomial, or as the connection polynomial, which has those coefficients in reverse."""
    if output not in ("characteristic", "connection"):
        raise ArgumentError(f"the output must be 'characteristic' or 'connection', not {output!r}")
    terms = _vector(sequence, None, "the sequence")
    taps = terms.field.Zeros(len(terms) + 1)
    count = terms.field._arithmetic.native.poly_recurrence(taps._data, contiguous(terms._data))
    return Poly(taps[:count], order="desc" if output == "characteristic" else "asc")
