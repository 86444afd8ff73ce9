"""The exceptions, and which of the C library's statuses each stands for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from numpy.linalg import LinAlgError


class Error(Exception):
    """The base of every exception of this package."""


class ArgumentError(Error, ValueError):
    """A value out of range, or buffers that overlap."""


class MismatchError(Error, TypeError, ValueError):
    """An object of the wrong type or dtype, or from another field."""


class SizeError(Error, ValueError):
    """A wrong length or shape."""


class UnsupportedError(Error, ValueError):
    """Not possible with this field or this matrix."""


class LimitError(Error, ValueError):
    """Past a documented limit."""


class OutOfMemoryError(Error, MemoryError):
    """The C library could not allocate."""


class TextError(Error, ValueError):
    """Text that cannot be read, or that has two meanings."""


class ReducibleError(Error, ValueError):
    """A modulus that has factors, and so defines no field."""


class DivisionByZeroError(Error, ZeroDivisionError):
    """A divisor was zero."""


class SingularError(Error, LinAlgError, ValueError):
    """A matrix with no inverse, or a loss that a code's matrix cannot recover."""


class TooFewError(Error, ValueError):
    """Too few shards are present."""


class CorruptError(Error, ValueError):
    """The damage is beyond repair."""


class UnconfirmedError(Error, ValueError):
    """No spare parity is left to confirm a repair. `suspects` lists the shards it would change."""

    def __init__(self, message: str, suspects: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.suspects = list(suspects)


# By the values of gf2n_status, which never change.
_OF_STATUS: dict[int, type[Error]] = {
    1: ArgumentError,
    2: UnsupportedError,
    3: LimitError,
    4: OutOfMemoryError,
    5: TextError,
    6: ReducibleError,
    7: DivisionByZeroError,
    9: SizeError,
    10: TooFewError,
    11: SingularError,
    12: CorruptError,
    13: UnconfirmedError,
}


def of_status(status: int, message: str) -> Error:
    """The extension module calls this."""
    return _OF_STATUS.get(status, Error)(message)


@contextmanager
def explaining(kind: type[Error], message: str) -> Iterator[None]:
    """Puts the cause in this call in place of the C library's general words for a status."""
    try:
        yield
    except kind:
        raise kind(message) from None
