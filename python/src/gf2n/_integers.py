"""Checks on the integers that users pass."""

import operator
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentError, LimitError, MismatchError

# Of an integer dtype, or of Python's integers where those would not fit.
Integers: TypeAlias = NDArray[Any]


def brief(value: int) -> str:
    """For messages, since Python refuses to print an integer of many thousand digits."""
    bits = value.bit_length()
    return str(value) if bits <= 256 else f"{'a negative' if value < 0 else 'a'} {bits}-bit number"


def integer(value: Any, name: str, low: int | None = None, high: int | None = None) -> int:
    try:
        result = operator.index(value)
    except TypeError:
        raise MismatchError(f"{name} must be an integer, not {type(value).__name__}") from None
    if low is not None and result < low:
        raise ArgumentError(f"{name} must be at least {brief(low)}, not {brief(result)}")
    if high is not None and result > high:
        raise ArgumentError(f"{name} must be at most {brief(high)}, not {brief(result)}")
    return result


def limited(value: Any, name: str, low: int, limit: int) -> int:
    """The same, where the upper bound is a limit of the library's and not of the mathematics."""
    result = integer(value, name, low)
    if result > limit:
        raise LimitError(f"{name} must be at most {limit}, not {brief(result)}")
    return result


def indices(values: Any, name: str, count: int) -> list[int]:
    """Ascending, and each of them once."""
    if not isinstance(values, Iterable):
        raise MismatchError(f"{name} must be a list of positions, not {type(values).__name__}")
    found = set()
    for value in values:
        if isinstance(value, bool | np.bool_):  # a mask would pass for the positions 0 and 1
            raise MismatchError(f"{name} must list positions, not booleans")
        found.add(integer(value, f"a position in {name}", 0, count - 1))
    return sorted(found)


def galois_modulus(value: object) -> int | None:
    """The modulus of one of galois's arrays, which NumPy takes for plain integers."""
    modulus = getattr(type(value), "irreducible_poly", None)
    return None if modulus is None else int(modulus)


def integers(values: Any, name: str) -> Integers:
    """Takes an integer, an array of them, or nested lists. It may share an array's memory."""
    if isinstance(values, np.ndarray) and values.dtype != object:
        if values.dtype.kind not in "iu":
            raise MismatchError(f"{name} must have an integer dtype, not {values.dtype}")
        return np.asarray(values)
    objects = np.array(values, dtype=object)  # left to itself, NumPy rounds large ones to floats
    if not set(map(type, objects.flat)) <= {int}:
        checked = [integer(value, f"each of {name}") for value in objects.flat]
        objects = np.array(checked, dtype=object).reshape(objects.shape)
    try:
        return objects.astype(np.int64)
    except OverflowError:
        return objects
