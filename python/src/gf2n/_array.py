"""Arrays of field elements."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _matrices
from ._arithmetic import Axes, BinaryCall, common_shape
from ._errors import ArgumentError, MismatchError, SizeError
from ._integers import Integers, galois_modulus, integers
from ._packing import Packed, Shape

if TYPE_CHECKING:
    from ._field import Field

# What an operator answers for, if only with a clear error. Anything else may have its own method.
_NUMBERS = (int, float, complex, list, tuple, range, np.ndarray, np.generic)


def _holds_elements(values: object) -> bool:
    if isinstance(values, list | tuple):
        return not set(map(type, values)) <= {int} and any(map(_holds_elements, values))
    return isinstance(values, FieldArray) or galois_modulus(values) is not None


def _counts(values: object, name: str) -> Integers:
    if _holds_elements(values):
        raise MismatchError(f"{name} must be integers, not elements; np.asarray gives those")
    return integers(values, name)


class FieldArray:
    """An array of one field's elements, with the habits of NumPy and galois. A Field makes them.

    A single element is an array of no dimensions. This is no subclass of ndarray, so a function of
    NumPy's that does not know the field refuses it.
    """

    __slots__ = ("__weakref__", "_data", "_field")

    # _numpy.py fills these in.
    _ufuncs: ClassVar[dict[tuple[np.ufunc, str], Callable[..., Any]]] = {}
    _functions: ClassVar[dict[Callable[..., Any], Callable[..., Any]]] = {}

    _field: Field
    _data: Packed

    def __init__(self, field: Field, values: Any) -> None:
        """The same as field(values)."""
        self._field, self._data = field, field(values)._data

    def _like(self, data: Packed) -> FieldArray:
        return wrap(self._field, data)

    @property
    def field(self) -> Field:
        return self._field

    # Shapes and views, as in NumPy.

    @property
    def shape(self) -> Shape:
        return self._data.shape

    @property
    def ndim(self) -> int:
        return self._data.ndim

    @property
    def size(self) -> int:
        return self._data.size

    @property
    def dtype(self) -> np.dtype[Any]:
        """That of np.asarray(self)."""
        return self._field._arithmetic.integer_dtype

    @property
    def T(self) -> FieldArray:
        return self._like(self._data.T)

    def transpose(self, *axes: Any) -> FieldArray:
        return self._like(self._data.transpose(*axes))

    def reshape(self, *shape: Any, order: Any = "C") -> FieldArray:
        return self._like(self._data.reshape(*shape, order=order))

    def ravel(self, order: Any = "C") -> FieldArray:
        return self._like(self._data.ravel(order))

    def flatten(self, order: Any = "C") -> FieldArray:
        return self._like(self._data.flatten(order))

    def squeeze(self, axis: Axes = None) -> FieldArray:
        return self._like(self._data.squeeze(axis))

    def diagonal(self, offset: int = 0, axis1: int = 0, axis2: int = 1) -> FieldArray:
        return self._like(self._data.diagonal(offset, axis1, axis2))

    def copy(self) -> FieldArray:
        return self._like(self._data.copy())

    __copy__ = copy

    def __len__(self) -> int:
        return len(self._data)

    def __iter__(self) -> Iterator[FieldArray]:
        return (self[i] for i in range(len(self)))

    def __getitem__(self, key: Any) -> FieldArray:
        part = self._data[key]
        return self._like(
            part if isinstance(part, np.ndarray) else np.array(part, self._data.dtype)
        )

    def __setitem__(self, key: Any, values: Any) -> None:
        """Takes whatever the field does."""
        given = self._field(values, copy=False)._data
        # NumPy guards against overlap in most assignments, but not in those through a mask.
        self._data[key] = given.copy() if np.may_share_memory(given, self._data) else given

    # Ways out.

    def _integers(self) -> Integers:
        return self._field._arithmetic.unpack(self._data)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The integers. At degree 8, 16, 32 and 64 they share this array's memory."""
        f = self._field._arithmetic
        values = self._integers().view()
        wanted = values.dtype if dtype is None else np.dtype(dtype)
        if f.is_whole_integer and wanted == f.dtype and not copy:
            return values
        if copy is False:
            raise ArgumentError(f"this needs a copy of the array of {self._field.name}")
        if wanted.kind in "iu" and int(values.max(initial=0)) > np.iinfo(wanted.name).max:
            raise ArgumentError(f"the elements do not fit in {wanted}")
        return values.astype(wanted)

    def view(self, kind: type[NDArray[Any]]) -> NDArray[Any]:
        """a.view(np.ndarray) is galois's np.asarray(a). Where that is a copy, it is read-only."""
        if kind is not np.ndarray:
            raise MismatchError("view takes only np.ndarray; for the bytes use tobytes")
        values = np.asarray(self)
        if not self._field._arithmetic.is_whole_integer:
            values.flags.writeable = False
        return values

    def tolist(self) -> Any:
        """Nested lists of Python integers."""
        return self._integers().tolist()

    def tobytes(self) -> bytes:
        """Packed little-endian elements, row by row, as C has them."""
        return self._data.tobytes()

    def item(self) -> int:
        if self.size != 1:
            raise MismatchError(f"only one element makes an integer, not the shape {self.shape}")
        return int.from_bytes(self._data.tobytes(), "little")

    __int__ = item

    def __index__(self) -> int:
        if self.ndim != 0:
            raise MismatchError(f"only a scalar makes an index, not the shape {self.shape}")
        return self.item()

    def __bool__(self) -> bool:
        return bool(self._nonzero())

    def vector(self) -> NDArray[np.uint8]:
        """The bits of each element along one more axis, the highest first."""
        return self._field._arithmetic.to_bits(self._data)

    def __reduce__(self) -> tuple[Any, ...]:
        return FieldArray, (self._field, 0), (self.shape, self.tobytes())

    def __setstate__(self, state: tuple[Shape, bytes]) -> None:
        self._data = self._field.frombuffer(state[1])._data.reshape(state[0])

    def _text(self, prefix: str) -> str:
        """Large arrays are shortened, as NumPy's print options say."""
        shown, options = self._data, np.get_printoptions()
        is_shortened, edge = self.size > options["threshold"], options["edgeitems"]
        for axis, length in enumerate(self.shape):
            if is_shortened and length > 2 * edge + 1:  # NumPy puts its dots for the middle one
                kept = np.r_[: edge + 1, length - edge : length]
                shown = shown[(slice(None),) * axis + (kept,)]
        values = self._field._arithmetic.unpack(shown)
        threshold = 0 if is_shortened else options["threshold"]
        return np.array2string(values, separator=", ", prefix=prefix, threshold=threshold)

    def __str__(self) -> str:
        return self._text("")

    def __repr__(self) -> str:
        if self.size == 0 and self.ndim > 1:
            return f"{self._field!r}.Zeros({self.shape})"
        prefix = f"{self._field!r}("
        return f"{prefix}{self._text(prefix if len(prefix) < 40 else '')})"

    def __format__(self, spec: str) -> str:
        return format(operator.index(self), spec) if spec else str(self)

    # Comparisons are of the integers, and give NumPy's booleans.

    def _nonzero(self) -> NDArray[np.bool_]:
        return self._field._arithmetic.is_nonzero(self._data)

    def _compare(self, compare: Callable[[Any, Any], Any], other: object) -> Any:
        if isinstance(other, FieldArray):
            theirs = self._field._own(other)
            common_shape(self.shape, theirs.shape)
            if compare in (operator.eq, operator.ne):
                return compare(self._data, theirs)
            return compare(self._integers(), other._integers())
        if not isinstance(other, _NUMBERS):
            return NotImplemented
        values = integers(other, "the values to compare with")
        common_shape(self.shape, values.shape)
        if values.size > 0 and int(values.min()) >= 0 and int(values.max()) < self._field.order:
            return self._compare(compare, self._field(other))
        return compare(self._integers().astype(object), values.astype(object))

    def __eq__(self, other: object) -> Any:
        return self._compare(operator.eq, other)

    def __ne__(self, other: object) -> Any:
        return self._compare(operator.ne, other)

    def __lt__(self, other: object) -> Any:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> Any:
        return self._compare(operator.le, other)

    def __gt__(self, other: object) -> Any:
        return self._compare(operator.gt, other)

    def __ge__(self, other: object) -> Any:
        return self._compare(operator.ge, other)

    def __contains__(self, value: object) -> bool:
        return bool(np.any(self == value))

    def any(self, axis: Axes = None) -> Any:
        return self._nonzero().any(axis)

    def all(self, axis: Axes = None) -> Any:
        return self._nonzero().all(axis)

    def min(self, axis: Axes = None) -> FieldArray:
        return self._field(self._integers().min(axis))

    def max(self, axis: Axes = None) -> FieldArray:
        return self._field(self._integers().max(axis))

    def nonzero(self) -> tuple[NDArray[np.intp], ...]:
        return self._nonzero().nonzero()

    # Arithmetic.

    def __add__(self, other: FieldArray) -> FieldArray:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._like(self._field._arithmetic.add(self._data, self._field._own(other)))

    __radd__ = __sub__ = __rsub__ = __xor__ = __rxor__ = __add__

    def __neg__(self) -> FieldArray:
        return self.copy()

    __pos__ = __neg__

    def __mul__(self, other: FieldArray | int | Integers) -> FieldArray:
        """As in galois, a plain integer is a count: a * 3 is a + a + a, and not a * F(3)."""
        f = self._field._arithmetic
        if isinstance(other, FieldArray):
            return self._like(f.multiply(self._data, self._field._own(other)))
        if not isinstance(other, _NUMBERS):
            return NotImplemented
        return self._like(f.multiple(self._data, _counts(other, "the multiples")))

    __rmul__ = __mul__

    def __truediv__(self, other: FieldArray) -> FieldArray:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._like(self._field._arithmetic.divide(self._data, self._field._own(other)))

    def __rtruediv__(self, other: FieldArray) -> FieldArray:
        return self._like(self._field._own(other)) / self

    __floordiv__ = __truediv__
    __rfloordiv__ = __rtruediv__

    def __pow__(self, exponents: int | list[int] | Integers) -> FieldArray:
        f = self._field._arithmetic
        return self._like(f.power(self._data, _counts(exponents, "the exponents")))

    def __matmul__(self, other: FieldArray) -> FieldArray:
        f = self._field._arithmetic
        return self._like(_matrices.multiply(f, self._data, self._field._own(other)))

    def __rmatmul__(self, other: FieldArray) -> FieldArray:
        return self._like(self._field._own(other)) @ self

    def _store(self, result: FieldArray) -> FieldArray:
        """The result is whole before it is stored, so overlap and errors cannot spoil anything."""
        data = self._field._own(result)
        if data.shape != self.shape:
            raise SizeError(f"a result of shape {data.shape} does not fit the shape {self.shape}")
        if not self._data.flags.writeable:
            raise MismatchError("the array is read-only")
        self._data[...] = data
        return self

    def _become(self, result: FieldArray) -> FieldArray:
        """A scalar is replaced and not changed, like a number, as other names may stand for it."""
        is_stored = isinstance(result, FieldArray) and self.ndim > 0
        return self._store(result) if is_stored else result

    def _ran_in_place(self, call: BinaryCall, other: object) -> bool:
        if not isinstance(other, FieldArray) or other.shape != self.shape or self.ndim == 0:
            return False
        mine, theirs = self._data, self._field._own(other)
        if not (mine.flags.carray and theirs.flags.c_contiguous) or np.may_share_memory(
            mine, theirs
        ):
            return False
        call(mine, mine, theirs)
        return True

    def __iadd__(self, other: FieldArray) -> FieldArray:
        if self._ran_in_place(self._field._arithmetic.native.add, other):
            return self
        return self._become(self + other)

    __isub__ = __ixor__ = __iadd__

    def __imul__(self, other: FieldArray | int | Integers) -> FieldArray:
        if self._ran_in_place(self._field._arithmetic.native.mul, other):
            return self
        return self._become(self * other)

    def __itruediv__(self, other: FieldArray) -> FieldArray:
        return self._become(self / other)

    __ifloordiv__ = __itruediv__

    def __ipow__(self, exponents: int | list[int] | Integers) -> FieldArray:
        return self._become(self**exponents)

    def __imatmul__(self, other: FieldArray) -> FieldArray:
        return self._become(self @ other)

    def sqrt(self) -> FieldArray:
        """Every element has exactly one square root."""
        f = self._field._arithmetic
        return self._like(f.unary(f.native.sqrt, self._data))

    def field_trace(self) -> NDArray[np.uint8]:
        """The trace of each element over GF(2): 0 or 1."""
        return self._field._arithmetic.trace(self._data)

    def sum(self, axis: Axes = None, *, keepdims: bool = False) -> FieldArray:
        return self._like(self._field._arithmetic.sum(self._data, axis, keepdims))

    def prod(self, axis: Axes = None, *, keepdims: bool = False) -> FieldArray:
        return self._like(self._field._arithmetic.product(self._data, axis, keepdims))

    def cumsum(self, axis: int | None = None) -> FieldArray:
        f = self._field._arithmetic
        return self._like(f.accumulate(f.native.add, self._data, axis))

    def cumprod(self, axis: int | None = None) -> FieldArray:
        f = self._field._arithmetic
        return self._like(f.accumulate(f.native.mul, self._data, axis))

    # Linear algebra. The rest goes by the names of numpy.linalg.

    def dot(self, other: FieldArray) -> FieldArray:
        theirs = self._field._own(other)
        if self.ndim == 0 or theirs.ndim == 0:
            return self * other
        if theirs.ndim > 2:
            raise SizeError("dot takes no stack of matrices on the right: use @")
        return self @ other

    def trace(self, offset: int = 0, axis1: int = 0, axis2: int = 1) -> FieldArray:
        """The sum of a matrix's diagonal."""
        if self.ndim < 2:
            raise SizeError("trace is that of a matrix; for that of each element use field_trace")
        return self.diagonal(offset, axis1, axis2).sum(-1)

    def row_reduce(self) -> FieldArray:
        """The reduced row echelon form."""
        return self._like(_matrices.echelon(self._field._arithmetic, self._data)[0])

    # Each of these gives a basis, as the rows of a matrix in reduced echelon form.

    def row_space(self) -> FieldArray:
        return self._like(_matrices.row_space(self._field._arithmetic, self._data))

    def column_space(self) -> FieldArray:
        return self.T.row_space()

    def null_space(self) -> FieldArray:
        return self._like(_matrices.null_space(self._field._arithmetic, self._data))

    def left_null_space(self) -> FieldArray:
        return self.T.null_space()

    # NumPy's own functions.

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
        if (ufunc, method) not in self._ufuncs:
            raise _not_offered(name)
        (out,) = options.pop("out", (None,))
        refused = options.keys() - ({"axis", "keepdims"} if method != "__call__" else set())
        if refused:
            raise MismatchError(f"numpy.{name} takes no {min(refused)}= with field arrays")
        if not any(isinstance(operand, FieldArray) for operand in inputs):
            raise MismatchError(f"numpy.{name} cannot store a result of integers in a field array")
        result = self._ufuncs[ufunc, method](*inputs, **options)
        if result is NotImplemented or out is None:
            return result
        if not isinstance(out, FieldArray):
            raise MismatchError(f"out= must be a field array, not {type(out).__name__}")
        return out._store(result)

    def __array_function__(
        self, function: Callable[..., Any], types: Any, arguments: Any, options: Any
    ) -> Any:
        if function not in self._functions:
            raise _not_offered(function.__name__)
        if refused := options.keys() & {"dtype", "out"}:
            raise MismatchError(f"{function.__name__} takes no {min(refused)}= with field arrays")
        return self._functions[function](*arguments, **options)


_OPERANDS = (FieldArray, *_NUMBERS)


def wrap(field: Field, data: Packed) -> FieldArray:
    """Around packed elements that are known to be valid."""
    array = FieldArray.__new__(FieldArray)
    array._field, array._data = field, data
    return array


def _not_offered(name: str) -> MismatchError:
    return MismatchError(
        f"NumPy's {name} is not offered for field arrays; np.asarray gives their plain integers"
    )
