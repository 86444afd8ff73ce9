"""Arrays over the binary fields GF(2^n), erasure codes and Reed-Solomon blocks.

>>> import gf2n
>>> F = gf2n.Field(8)
>>> F([1, 2, 3]) * F(200)
gf2n.Field(8)([200, 141,  69])
"""

from . import _native, _numpy  # noqa: F401 (it teaches FieldArray the functions of NumPy)
from ._array import FieldArray
from ._blocks import Decoded, ReedSolomon
from ._erasure import Correction, Erasure, Plan
from ._errors import (
    ArgumentError,
    CorruptError,
    DivisionByZeroError,
    Error,
    LimitError,
    MismatchError,
    OutOfMemoryError,
    ReducibleError,
    SingularError,
    SizeError,
    TextError,
    TooFewError,
    UnconfirmedError,
    UnsupportedError,
)
from ._field import Field
from ._native import cpu_features
from ._poly import Poly, berlekamp_massey, gcd, lagrange_poly

__version__ = _native.version()

__all__ = [
    "ArgumentError",
    "Correction",
    "CorruptError",
    "Decoded",
    "DivisionByZeroError",
    "Erasure",
    "Error",
    "Field",
    "FieldArray",
    "LimitError",
    "MismatchError",
    "OutOfMemoryError",
    "Plan",
    "Poly",
    "ReducibleError",
    "ReedSolomon",
    "SingularError",
    "SizeError",
    "TextError",
    "TooFewError",
    "UnconfirmedError",
    "UnsupportedError",
    "berlekamp_massey",
    "cpu_features",
    "gcd",
    "lagrange_poly",
]

# Tracebacks and pickles give the public names, so files may move without breaking what was stored.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
