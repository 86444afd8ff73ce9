"""Reed-Solomon blocks."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._array import FieldArray
from ._errors import (
    ArgumentError,
    CorruptError,
    MismatchError,
    SizeError,
    UnsupportedError,
    explaining,
)
from ._field import Field, require_field
from ._integers import indices, integer

_MAX_DEGREE = 16
_CCSDS_MODULUS = 0x187


class Decoded(NamedTuple):
    """The three results of reedsolo's decode."""

    message: Any
    blocks: Any
    """The mended blocks, with their parity."""
    changed: list[int]
    """The positions in the blocks whose symbols were wrong."""


class ReedSolomon:
    """Blocks that mend errors at unknown positions. The defaults give reedsolo's bytes.

    A message is cut into pieces of block_size - parity symbols, the last of which may be shorter,
    and each is followed by its parity. The generator has the roots x^(step * (first_root + i)).

    The field is GF(2^8) unless given. It needs a primitive modulus, and a degree of at most 16.
    Symbols go in as a buffer, a list or an array, one to an item. They come out as a bytearray, or
    above degree 8 as a uint16 array.
    """

    def __init__(
        self,
        parity: int = 10,
        field: Field | None = None,
        first_root: int = 0,
        step: int = 1,
        block_size: int | None = None,
    ) -> None:
        field = Field(8) if field is None else require_field(field)
        if field.degree > _MAX_DEGREE:
            raise UnsupportedError(f"blocks need a degree of at most 16, not {field.degree}")
        self._take_sizes(field, parity, block_size)
        units = field.order - 1
        first_root = integer(first_root, "first_root", 0, units)
        step = integer(step, "step", 1, units - 1)
        if math.gcd(step, units) != 1:
            raise ArgumentError(f"step must have no factor in common with {units}, but is {step}")
        kind = _native.ByteBlocks if field.degree == 8 else _native.WordBlocks
        with explaining(UnsupportedError, f"the modulus {field.modulus} is not primitive"):
            self._native: _native.ByteBlocks | _native.WordBlocks = kind.of_roots(
                field._arithmetic.native, self._parity, self._block_size, first_root, step
            )
        arguments = (self._parity, field, first_root, step, self._block_size)
        self._recipe: tuple[Any, Any] = (ReedSolomon, arguments)

    @classmethod
    def ccsds(cls, parity: int = 32, block_size: int | None = None) -> ReedSolomon:
        """CCSDS's own code, in its dual basis, with 16 or 32 parity bytes."""
        code = cls.__new__(cls)
        code._take_sizes(Field(modulus=_CCSDS_MODULUS), parity, block_size)
        with explaining(ArgumentError, f"CCSDS has 16 or 32 parity bytes, not {code._parity}"):
            code._native = _native.ByteBlocks.ccsds(
                code._field._arithmetic.native, code._parity, code._block_size
            )
        code._recipe = (ReedSolomon.ccsds, (code._parity, code._block_size))
        return code

    def _take_sizes(self, field: Field, parity: int, block_size: int | None) -> None:
        longest = field.order - 1
        self._field = field
        self._block_size = integer(
            longest if block_size is None else block_size, "block_size", 2, longest
        )
        self._parity = integer(parity, "parity", 1, self._block_size - 1)

    @property
    def field(self) -> Field:
        return self._field

    @property
    def parity(self) -> int:
        return self._parity

    @property
    def block_size(self) -> int:
        return self._block_size

    def _symbols(self, values: Any) -> NDArray[Any]:
        """It may share the memory of `values`."""
        if isinstance(values, str):
            raise MismatchError("text must first be made bytes, as by text.encode()")
        if not isinstance(values, list | tuple | range | np.ndarray | FieldArray):
            try:
                view = memoryview(values)
            except TypeError:
                raise MismatchError(
                    f"symbols must be a buffer, a list or an array, not {type(values).__name__}"
                ) from None
            values = np.asarray(view)
            if view.format.endswith("c"):
                values = values.view(np.uint8)
        symbols = self._field(values, copy=False)._data
        if symbols.ndim != 1:
            raise SizeError(f"the symbols must be a vector, not of shape {symbols.shape}")
        return np.require(symbols, np.uint8 if self._field.degree == 8 else np.uint16, ["C", "A"])

    def _room_for(self, count: int) -> Any:
        return bytearray(count) if self._field.degree == 8 else np.empty(count, np.uint16)

    def _given_out(self, symbols: Any) -> Any:
        return bytearray(symbols.astype(np.uint8).data) if self._field.degree < 8 else symbols

    def encode(self, message: Any) -> Any:
        """The blocks of a message of any length."""
        symbols = self._symbols(message)
        count = -(-len(symbols) // (self._block_size - self._parity))
        blocks = self._room_for(len(symbols) + count * self._parity)
        self._native.encode(blocks, symbols)
        return self._given_out(blocks)

    def decode(self, blocks: Any, erase_pos: Iterable[int] | None = None) -> Any:
        """The message. `erase_pos` lists positions in `blocks` that are known to be bad.

        A block with s of those and e other errors is mended if 2e + s <= parity. Heavier damage
        most often raises CorruptError, but can pass for light damage to another message.
        """
        return self.correct(blocks, erase_pos).message

    def correct(self, blocks: Any, erase_pos: Iterable[int] | None = None) -> Decoded:
        """The same, with the mended blocks and the positions that changed."""
        symbols = self._symbols(blocks)
        if 0 < (last := len(symbols) % self._block_size) <= self._parity:
            raise SizeError(
                f"the blocks are cut short: the last has {last} symbols, "
                f"and its parity alone takes {self._parity}"
            )
        erasures = [] if erase_pos is None else indices(erase_pos, "erase_pos", len(symbols))
        mended = bytearray(symbols.data) if self._field.degree == 8 else symbols.copy()
        count = -(-len(symbols) // self._block_size)
        message = self._room_for(len(symbols) - count * self._parity)
        changed = self._native.decode(message, mended, erasures)
        return Decoded(self._given_out(message), self._given_out(mended), changed)

    def verify(self, blocks: Any) -> bool:
        """Whether every block is a codeword as it stands."""
        try:
            return not self.correct(blocks).changed
        except CorruptError:
            return False

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe

    def __repr__(self) -> str:
        maker, arguments = self._recipe
        return f"gf2n.{maker.__qualname__}({', '.join(map(repr, arguments))})"
