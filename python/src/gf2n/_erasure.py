"""Erasure codes. The extension module checks the shards themselves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._array import FieldArray
from ._errors import (
    ArgumentError,
    LimitError,
    MismatchError,
    SizeError,
    UnconfirmedError,
    UnsupportedError,
    explaining,
)
from ._field import Field, require_field
from ._integers import indices, integer, limited
from ._packing import bytes_of_buffer, contiguous

if TYPE_CHECKING:
    from typing_extensions import Buffer

Bytes: TypeAlias = NDArray[np.uint8]
Shard: TypeAlias = "Buffer | NDArray[Any]"
Shards: TypeAlias = "Iterable[Shard] | Shard"
ShardsWithGaps: TypeAlias = "Iterable[Shard | None]"

_MAX_SHARDS = 1 << 24


class _Named(NamedTuple):
    number: int | None  # its gf2n_matrix
    degrees: tuple[int, ...]  # of the fields to choose from. Stored shards depend on the choice.


_MATRICES = {
    "cauchy": _Named(0, (8, 16, 32)),
    "jerasure": _Named(1, (8, 16, 32)),
    "backblaze": _Named(2, (8,)),
    "zfec": _Named(3, (8,)),
    "isal_rs": _Named(4, (8,)),
    "liberasurecode": _Named(5, (16,)),
    "leopard": _Named(None, (16,)),
}


def _field_for(field: Field | None, degrees: Sequence[int], shards: int) -> Field:
    if field is None:
        return Field(next((n for n in degrees if shards <= 1 << n), degrees[-1]))
    if require_field(field).degree % 8 != 0 or field.degree > 128:
        raise UnsupportedError(
            f"an erasure code needs a degree of 8, 16, 24 and so on to 128, not {field.degree}"
        )
    return field


def _named_code(name: str, field: Field, k: int, m: int) -> _native.Code:
    number, degrees = _MATRICES[name]
    unsupported = f"the matrix {name!r} needs " + " or ".join(f"gf2n.Field({n})" for n in degrees)
    too_many = f"{k}+{m} shards are too many for the matrix {name!r} in {field.name}"
    with explaining(UnsupportedError, unsupported), explaining(LimitError, too_many):
        if number is not None:
            return _native.Code.named(field._arithmetic.native, k, m, number)
        if field != Field(16):
            raise UnsupportedError
        return _native.Code.leopard(field._arithmetic.native, k, m)


def _rows(shards: Any) -> Any:
    """In a form that can be gone through twice, and row by row."""
    if isinstance(shards, Iterator):
        return list(shards)
    return np.asarray(shards) if isinstance(shards, memoryview) else shards


def _entries(code: Erasure, shards: ShardsWithGaps) -> list[Any]:
    if not isinstance(shards, Iterable) or isinstance(shards, str | bytes | bytearray | Mapping):
        raise MismatchError(
            f"shards must be a list with None for each lost one, not {type(shards).__name__}"
        )
    shards = _rows(shards)
    if isinstance(shards, np.ndarray) and shards.dtype != object:
        code._native.shard_size(shards)  # its rows alone would pass whatever its dtype
    entries, count = list(shards), code.k + code.m
    if len(entries) != count:
        raise SizeError(f"shards must have {count} entries, None where lost, not {len(entries)}")
    return entries


def _merged(entries: list[Any], targets: list[int], rebuilt: Iterable[Any]) -> list[Any]:
    for index, shard in zip(targets, rebuilt, strict=True):
        entries[index] = shard
    return [None if shard is None else bytes_of_buffer(shard) for shard in entries]


class Correction(NamedTuple):
    shards: list[Bytes]
    corrupt: list[int]
    """The shards that were present but wrong."""


class Erasure:
    """A systematic code of k data shards and m parity shards, of which any k give the rest.

    `matrix` is "cauchy"; or, for what other libraries wrote, "jerasure", "backblaze", "zfec",
    "isal_rs", "liberasurecode" or "leopard"; or a field array of shape (m, k). With "isal_rs" or
    such an array, some sets of k shards may not be enough. The field is the first of GF(2^8),
    GF(2^16) and GF(2^32) that the matrix allows and that has k + m elements, unless given.

    A shard is any contiguous buffer, and is never copied. Several shards are a list of those, or
    one uint8 array with a shard in each row.
    """

    def __init__(
        self, k: int, m: int, matrix: str | FieldArray = "cauchy", field: Field | None = None
    ) -> None:
        k, m = limited(k, "k", 1, _MAX_SHARDS), limited(m, "m", 0, _MAX_SHARDS)
        if isinstance(matrix, str):
            matrix = matrix.lower()
            if matrix not in _MATRICES:
                raise ArgumentError(f"the matrix is one of {', '.join(_MATRICES)}, not {matrix!r}")
            field = _field_for(field, _MATRICES[matrix].degrees, k + m)
            native = _named_code(matrix, field, k, m)
        else:
            if field is None and not isinstance(matrix, FieldArray):
                raise MismatchError("the matrix must be a name or a field array, or needs a field=")
            field = _field_for(matrix.field if field is None else field, (), k + m)
            matrix = field(matrix)
            if matrix.shape != (m, k):
                raise SizeError(f"the matrix must have the shape {(m, k)}, not {matrix.shape}")
            with explaining(LimitError, "a matrix may have at most 2^24 entries"):
                native = _native.Code.of_matrix(
                    field._arithmetic.native, k, m, contiguous(matrix._data)
                )
        self._adopt(native, field, k, m, (Erasure, (k, m, matrix, field)))

    @classmethod
    def local(cls, k: int, groups: int, global_parity: int, field: Field | None = None) -> Erasure:
        """A code that mends a lone loss from k / groups shards, and bears global_parity + 1 losses.

        Its parity is the XOR of each of `groups` runs of data shards, and then "cauchy"'s.
        """
        k, groups = limited(k, "k", 1, _MAX_SHARDS), limited(groups, "groups", 1, _MAX_SHARDS)
        global_parity = limited(global_parity, "global_parity", 0, _MAX_SHARDS)
        if k % groups != 0:
            raise ArgumentError(f"groups must divide k, and {groups} does not divide {k}")
        field = _field_for(field, _MATRICES["cauchy"].degrees, k + groups + global_parity)
        with explaining(LimitError, f"the shards are too many for {field.name}, or k * m > 2^24"):
            native = _native.Code.local(field._arithmetic.native, k, groups, global_parity)
        code = cls.__new__(cls)
        recipe = (Erasure.local, (k, groups, global_parity, field))
        code._adopt(native, field, k, groups + global_parity, recipe)
        return code

    def _adopt(
        self, native: _native.Code, field: Field, k: int, m: int, recipe: tuple[Any, Any]
    ) -> None:
        self._native, self._field, self._k, self._m, self._recipe = native, field, k, m, recipe

    @property
    def k(self) -> int:
        return self._k

    @property
    def m(self) -> int:
        return self._m

    @property
    def field(self) -> Field:
        return self._field

    @property
    def size_step(self) -> int:
        """A shard's size in bytes must be a multiple of this."""
        return self._native.step

    def rows(self) -> FieldArray:
        """The matrix: parity shard i is the sum over j of rows[i, j] times data shard j."""
        matrix = self._field.Zeros((self._m, self._k))
        self._native.rows(matrix._data)
        return matrix

    def split(self, data: Shard) -> Bytes:
        """Copies one buffer into k data shards, padded with zeros. Keep its length yourself."""
        whole = bytes_of_buffer(data)
        steps = -(-whole.size // (self._k * self.size_step))
        shards = np.zeros((self._k, steps * self.size_step), np.uint8)
        shards.reshape(-1)[: whole.size] = whole
        return shards

    def encode(self, data: Shards, out: Shards | None = None) -> Bytes:
        """The parity of k data shards, as an (m, size) array; or in `out`, which is returned."""
        return self._native.encode(data, out)

    def verify(self, shards: Shards) -> bool:
        """Whether the parity matches the data, in k + m shards."""
        return self._native.verify(shards)

    def update(self, index: int, delta: Shard, parity: Shards) -> None:
        """Brings the parity up to date, in place. `delta` is the old data shard XOR the new."""
        self._native.update(integer(index, "the index", 0, self._k - 1), delta, parity)

    def rebuild(
        self,
        shards: ShardsWithGaps,
        wanted: Iterable[int] | None = None,
        out: Shards | None = None,
    ) -> list[Bytes]:
        """All k + m shards as uint8 arrays, from a list with None where one is lost.

        Those that were present are views of what was given, and are not checked. With `wanted`,
        lost shards that it does not list stay None. `out` has room for each that is rebuilt.
        """
        entries = _entries(self, shards)
        listed = range(len(entries)) if wanted is None else indices(wanted, "wanted", len(entries))
        targets = [index for index in listed if entries[index] is None]
        return _merged(entries, targets, self._native.rebuild(entries, targets, _rows(out)))

    def plan(self, present: Iterable[int], wanted: Iterable[int] | None = None) -> Plan:
        """Solves a rebuild once, for many stripes. Both lists are of positions."""
        return Plan(self, present, wanted)

    def correct(
        self, shards: ShardsWithGaps, *, confirm: bool = True, in_place: bool = False
    ) -> Correction:
        """Rebuilds, and also finds and mends silent damage: in a copy, unless `in_place`.

        With s shards lost and e wrong it needs 2e + s < m. At 2e + s = m it raises
        UnconfirmedError, unless confirm=False: then check the result by a checksum of your own.
        Past that it raises CorruptError. If it raises, no shard has changed.
        """
        entries = _entries(self, shards)
        size = self._native.shard_size(entries)
        absent = [index for index, shard in enumerate(entries) if shard is None]
        stripe = _merged(entries, absent, np.empty((len(absent), size), np.uint8))
        if not in_place:
            stripe = [shard.copy() for shard in stripe]
        with explaining(UnsupportedError, "this code's matrix cannot locate damage"):
            is_mended, corrupt = self._native.correct(stripe, absent, bool(confirm))
        if not is_mended:
            raise UnconfirmedError("no spare parity is left to confirm the result", corrupt)
        return Correction(stripe, corrupt)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe

    def __repr__(self) -> str:
        maker, arguments = self._recipe
        return f"gf2n.{maker.__qualname__}({', '.join(map(repr, arguments))})"


class Plan:
    """A rebuild that is solved once, from `Erasure.plan`."""

    def __init__(
        self, code: Erasure, present: Iterable[int], wanted: Iterable[int] | None = None
    ) -> None:
        self._code, count = code, code.k + code.m
        self._present = indices(present, "present", count)
        listed = range(count) if wanted is None else indices(wanted, "wanted", count)
        self._targets = sorted(set(listed) - set(self._present))
        self._native = code._native.plan(self._present, self._targets)

    @property
    def needs(self) -> list[int]:
        """The positions of the shards that it reads. The others need not be fetched."""
        return self._native.needs

    def run(self, shards: ShardsWithGaps, out: Shards | None = None) -> list[Bytes]:
        """As `Erasure.rebuild`. An entry may be None unless it is in `needs`."""
        entries = _entries(self._code, shards)
        return _merged(entries, self._targets, self._native.run(entries, _rows(out)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Plan, (self._code, self._present, self._targets)
