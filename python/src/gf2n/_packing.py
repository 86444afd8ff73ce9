"""Elements in memory.

An element is the C library's ceil(n / 8) little-endian bytes, and one item of a NumPy array: an
unsigned integer where NumPy has one of that size, and otherwise an opaque `void`. So NumPy does all
the indexing and broadcasting at any degree, and a contiguous array goes to C as it is. The bits at
or above n are always zero.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentError, MismatchError, SizeError
from ._integers import Integers, brief

Packed: TypeAlias = NDArray[Any]
Shape: TypeAlias = tuple[int, ...]


def contiguous(data: Packed) -> Packed:
    return np.asarray(data, order="C")


def bytes_of(data: Packed) -> NDArray[np.uint8]:
    """A view with one more axis, along the bytes of each item."""
    return data[..., np.newaxis].view(np.uint8)


def bytes_of_buffer(buffer: Any) -> NDArray[np.uint8]:
    """A flat view of any contiguous buffer."""
    if isinstance(buffer, np.ndarray) and buffer.dtype.hasobject:
        raise MismatchError("this array holds Python objects, not bytes")
    try:
        return np.frombuffer(buffer, np.uint8)
    except (TypeError, ValueError, BufferError) as error:
        raise MismatchError(f"a contiguous buffer is needed: {error}") from None


class Packing:
    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.size = (bits + 7) // 8
        self.is_integer = self.size in (1, 2, 4, 8)
        self.dtype = np.dtype(f"<u{self.size}" if self.is_integer else f"V{self.size}")
        # Whether any write through a plain array leaves an element, so that memory may be shared.
        self.is_whole_integer = self.is_integer and bits == 8 * self.size
        # The smallest that holds every element.
        self.integer_dtype = np.min_scalar_type((1 << bits) - 1)

    def empty(self, shape: Shape | int) -> Packed:
        return np.empty(shape, self.dtype)

    def zeros(self, shape: Shape | int) -> Packed:
        return np.zeros(shape, self.dtype)

    def ones(self, shape: Shape | int) -> Packed:
        data = self.zeros(shape)
        bytes_of(data)[..., 0] = 1
        return data

    def check(self, value: int) -> None:
        if value < 0 or value >> self.bits:
            raise ArgumentError(
                f"elements of GF(2^{self.bits}) are 0 to 2^{self.bits} - 1, not {brief(value)}"
            )

    def pack_one(self, value: int) -> Packed:
        self.check(value)
        return np.ndarray((), self.dtype, bytearray(value.to_bytes(self.size, "little")))

    def pack(self, values: Integers, copy: bool = True) -> Packed:
        if values.size > 0 and (values.dtype.kind != "u" or 8 * values.itemsize > self.bits):
            self.check(int(values.min()))
            self.check(int(values.max()))
        if self.is_integer:
            return values.astype(self.dtype, "C" if copy else "K", copy=copy)
        if values.dtype == object:
            joined = bytearray().join([v.to_bytes(self.size, "little") for v in values.flat])
            return np.frombuffer(joined, self.dtype).reshape(values.shape)
        data = self.zeros(values.shape)
        bytes_of(data)[..., :8] = bytes_of(values.astype("<u8", copy=False))[..., : self.size]
        return data

    def from_bytes(self, raw: NDArray[np.uint8]) -> Packed:
        if raw.size % self.size != 0:
            raise SizeError(f"{raw.size} bytes are no whole number of {self.size}-byte elements")
        if self.bits % 8 != 0 and (raw[self.size - 1 :: self.size] >> self.bits % 8).any():
            raise ArgumentError(f"the buffer holds a value of 2^{self.bits} or more")
        return raw.copy().view(self.dtype)

    def unpack(self, data: Packed) -> Integers:
        """It may share the memory of `data`."""
        if self.is_integer:
            return data
        if self.size < 8:
            values = np.zeros(data.shape, self.integer_dtype.newbyteorder("<"))
            bytes_of(values)[..., : self.size] = bytes_of(data)
            return values
        listed = [int.from_bytes(item, "little") for item in data.ravel().tolist()]
        return np.array(listed, dtype=object).reshape(data.shape)

    def is_nonzero(self, data: Packed) -> NDArray[np.bool_]:
        return np.asarray(data != self.zeros(()))

    def to_bits(self, data: Packed) -> NDArray[np.uint8]:
        """One more axis, with the highest bit first."""
        return np.unpackbits(bytes_of(data), -1, self.bits, "little")[..., ::-1].copy()

    def from_bits(self, bits: Integers) -> Packed:
        raw = np.packbits(bits[..., ::-1].astype(np.uint8), -1, "little")
        return contiguous(raw).view(self.dtype)[..., 0]
