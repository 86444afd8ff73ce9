"""Bad input gets an error that names its cause, and changes nothing."""

import itertools
import re
from typing import Any

import numpy as np
import pytest

import gf2n
from support import Pair, random_bytes

# Under each exception: an expression, and words of its message.
CASES = {
    gf2n.ArgumentError: """
        Field()                                     | degree or a modulus
        Field(1)                                    | at least 2
        Field(-2**20000)                            | negative 20001-bit
        Field(modulus=3)                            | degree of at least 2
        Field(9, 0x11B)                             | has degree 8, not 9
        F(256)                                      | 0 to 2^8 - 1, not 256
        F([1, -1])                                  | not -1
        F(np.array([-1], np.int8))                  | not -1
        FieldArray(F, np.array([256]))              | not 256
        F(2**20000)                                 | 20001-bit
        Field(10)(np.array([1024], np.uint16))      | not 1024
        Field(64)([1, 2**64])                       | not 18446744073709551616
        Field(64)([2**63, -1])                      | not -1
        Field(100)([[2**100]])                      | 2^100 - 1
        Field(10).frombuffer(b"\\0\\4")             | 2^10 or more
        a.__setitem__(0, 256)                       | not 256
        np.asarray(Field(16)([300]), np.uint8)      | do not fit
        np.asarray(F([200]), np.int8)               | do not fit
        F.Random(3, 5, 5)                           | high must be at least 6
        F.Range(0, 257)                             | at most 256
        F.Zeros(-1)                                 | at least 0
        F.Vector([2] * 8)                           | 0 or 1
        Poly.Zero(F).roots()                        | zero polynomial
        Poly(a, order="up")                         | 'desc' or 'asc'
        p ** -1                                     | at least 0
        lagrange_poly(F([1, 2, 1]), a)              | must all differ
        Erasure(0, 1)                               | k must be at least 1
        Erasure(1, -1)                              | m must be at least 0
        Erasure(4, 2, "vandermonde")                | one of cauchy
        Erasure.local(5, 2, 1)                      | must divide
        code.encode(stripe[:2, ::2])                | not contiguous
        code.encode([stripe[0, ::2]] * 2)           | data[0] is not contiguous
        code.encode(stripe[:2], out=stripe[1:3])    | overlap
        code.encode(stripe[:2], out=[stripe[2]] * 2) | overlap
        code.encode([flat[:8]] * 2, out=[flat[7:15], flat[16:24]]) | overlap
        code.update(0, stripe[2], stripe[2:])       | overlap
        code.update(2, stripe[0], stripe[2:])       | at most 1
        code.rebuild([None, *stripe[1:]], out=stripe[3:]) | overlap
        code.correct([stripe[0]] * 4, in_place=True) | overlap
        code.plan([0, 4])                           | at most 3
        ReedSolomon(255)                            | at most 254
        ReedSolomon(0)                              | at least 1
        ReedSolomon(4, step=3)                      | factor in common
        ReedSolomon(4, block_size=256)              | at most 255
        ReedSolomon.ccsds(8)                        | 16 or 32
        ReedSolomon(4, Field(4)).encode(b"z")       | not 122
        rs.encode([256])                            | not 256
        rs.decode(bytes(9), [9])                    | at most 8
        rs.decode(bytes(9), [-1])                   | at least 0
    """,
    gf2n.MismatchError: """
        Field(8.0)                                  | must be an integer, not float
        F(1.0)                                      | not float
        F([1, None])                                | not NoneType
        F(np.ones(2))                               | not float64
        F(np.ones(2, bool))                         | not bool
        F(b"ab")                                    | frombuffer
        F(other)                                    | cannot mix
        F([other[0]])                               | cannot mix
        F(foreign)                                  | another modulus
        F.frombuffer("text")                        | buffer is needed
        F.frombuffer(np.array([None]))              | Python objects
        a + 1                                       | call the field
        1 / a                                       | not int
        np.arange(3) + a                            | not ndarray
        a + other                                   | cannot mix
        a * other                                   | cannot mix
        a.__imul__(other)                           | cannot mix
        a @ other                                   | cannot mix
        a == other                                  | cannot mix
        a * 1.5                                     | not float
        a * foreign                                 | must be integers
        a ** a                                      | must be integers
        a ** [a[0]]                                 | must be integers
        a ** 0.5                                    | not float
        int(a)                                      | only one element
        np.concatenate([a, other])                  | cannot mix
        np.isin(a, other)                           | cannot mix
        a.view(np.uint16)                           | only np.ndarray
        np.linalg.solve(F.Identity(3), other)       | cannot mix
        np.mean(a)                                  | mean is not offered
        np.left_shift(a, 1)                         | left_shift is not offered
        np.add.at(a, [0], a[0])                     | add.at is not offered
        np.add(a, a, where=[True] * 3)              | no where=
        np.sum(a, dtype=int)                        | no dtype=
        np.add(a, a, out=np.zeros(3, np.uint8))     | out= must be a field array
        np.add(1, 2, out=a)                         | result of integers
        np.broadcast_to(a, (2, 3)).__iadd__(a)      | read-only
        Poly([1, 2])                                | field=
        p + Poly(other)                             | cannot mix
        p * a                                       | one element
        p(other)                                    | cannot mix
        Erasure(2, 2, field=8)                      | gf2n.Field, not int
        code.encode(None)                           | not NoneType
        code.encode(["ab", "cd"])                   | data[0] is no buffer
        code.encode([b"ab", None])                  | data[1] is no buffer
        code.encode(np.ones((2, 8), np.int64))      | items of 8 bytes
        code.correct(np.ones((4, 8), np.int64))     | items of 8 bytes
        code.encode([np.array([None])] * 2)         | Python objects
        code.encode(stripe[:2], out=[bytes(8)] * 2) | out[0] is read-only
        code.correct([bytes(8)] * 4, in_place=True) | read-only
        code.rebuild({0: b"a", 1: b"b"})            | not dict
        code.rebuild([1, 2, None, None])            | shards[0] is no buffer
        code.plan([True, True, False, False])       | not booleans
        code.split(np.array([None]))                | Python objects
        rs.encode("text")                           | text.encode()
        rs.encode(5)                                | not int
        rs.encode(np.ones(3))                       | not float64
        rs.encode(other)                            | cannot mix
    """,
    gf2n.SizeError: """
        F([[1, 2], [3]])                            | differ in length
        F(cyclic)                                   | nested too deeply
        Field(16).frombuffer(b"abc")                | no whole number
        a + a[:2]                                   | do not broadcast
        a ** [1, 2]                                 | do not broadcast
        a[:1].__iadd__(a)                           | does not fit
        a @ a[:2]                                   | cannot multiply
        a[0] @ a                                    | cannot multiply
        a.trace()                                   | field_trace
        a.row_reduce()                              | must be 2-D
        np.linalg.inv(F.Ones((2, 3)))               | must be square
        np.linalg.solve(F.Identity(2), a)           | 2 rows
        Poly(F.Ones((2, 2)))                        | must be a vector
        Poly.Roots(a, 3)                            | one multiplicity
        lagrange_poly(a, a[:2])                     | 3 points, but 2 values
        Erasure(3, 2, F.Ones((3, 2)))               | shape (2, 3)
        code.encode(stripe)                         | must have 2 shards, not 4
        code.encode([b"ab"])                        | must have 2 shards, not 1
        code.encode(b"abcd")                        | not one 1-D buffer
        code.encode([b"ab", b"c"])                  | data[1] has 1 bytes, but data[0] has 2
        code.encode(stripe[:2], out=stripe[2:, :7]) | have 7 bytes
        code.update(0, b"a", stripe[2:])            | have 8 bytes
        code.rebuild([b"a", b"b", None])            | must have 4 entries
        code.correct([b"a", b"bc", None, b"d"])     | shards[1] has 2 bytes
        Erasure(300, 1).encode([b"abc"] * 300)      | multiples of 2 bytes
        Erasure(2, 1, "leopard").encode(stripe[:2]) | multiples of 64 bytes
        rs.decode(bytes(255 + 4))                   | cut short
        rs.encode(stripe)                           | must be a vector
    """,
    gf2n.LimitError: """
        Field(2**16)                                | the n of 2^n
        Field(modulus=2**5000 + 1)                  | above 4096
        Field(64).elements                          | too many to list
        Field(233).primitive_element                | at most 128
        p ** 2**40                                  | at most 16777215
        np.convolve(F.Zeros(2**24 + 1), a)          | at most 16777216 elements
        Poly(F.Ones(2**17 + 1)).roots()             | at most 131072 elements
        F.Zeros((2**15, 2**14)) @ F.Zeros(2**14)    | at most 268435456 entries
        Poly.Str("x^99999999999", F)                | at most 16777215
        Erasure(2**64, 1)                           | at most 16777216
        Erasure(250, 7, "zfec")                     | too many
        Erasure(250, 7, field=F)                    | too many
    """,
    gf2n.UnsupportedError: """
        Erasure(2, 2, field=Field(10))              | not 10
        Erasure(2, 2, "zfec", other.field)          | needs gf2n.Field(8)
        Erasure(2, 2, "leopard", F)                 | needs gf2n.Field(16)
        Erasure(2, 2, "leopard").rows()             | basis of its own
        Erasure(1, 3, "isal_rs").correct(stripe)    | cannot locate damage
        ReedSolomon(4, other.field)                 | not primitive
        ReedSolomon(4, Field(32))                   | at most 16
    """,
    gf2n.TextError: """
        Field(modulus="283")                        | or pass an int
        Field(modulus="0x11B\\0 and more")          | cannot read
        Field(modulus="\\ud800")                    | cannot read
        F("[1 2]")                                  | no list of integers
        F("x^8")                                    | degree below 8
        F("1b")                                     | like 0x1b
        F("0x")                                     | like 0x1b
        F("")                                       | cannot read
        Poly.Str("x + x", F)                        | repeats a degree
        Poly.Str("x^2 + y", F)                      | two variables
        Poly.Str("x^-1", F)                         | cannot read
    """,
    gf2n.ReducibleError: "Field(modulus=0x101) | '0x101' is reducible",
    gf2n.DivisionByZeroError: """
        a / F(0)                                    | division by zero
        a.__itruediv__(F([1, 0, 1]))                | division by zero
        F([1, 0]) ** -1                             | division by zero
        F(0) ** [1, -1]                             | division by zero
        p % Poly.Zero(F)                            | division by zero
    """,
    gf2n.SingularError: """
        np.linalg.inv(F.Ones((2, 2)))               | singular
        Erasure(2, 2, F.Ones((2, 2))).rebuild([None, None, b"a", b"a"]) | cannot recover
    """,
    gf2n.TooFewError: """
        code.rebuild([b"a", None, None, None])      | too few
        code.rebuild([None] * 4)                    | too few
        code.plan([3])                              | too few
    """,
}
ROWS = [
    (kind, *map(str.strip, line.split("|")))
    for kind, lines in CASES.items()
    for line in lines.strip().splitlines()
]


def scene() -> dict[str, Any]:
    field, aes = gf2n.Field(8), Pair("0x11B")
    flat = np.arange(32, dtype=np.uint8)
    cyclic: list[Any] = []
    cyclic.append(cyclic)
    return vars(gf2n) | {
        "np": np,
        "F": field,
        "a": field([1, 2, 3]),
        "p": gf2n.Poly([1, 2], field),
        "other": aes.ours([1, 2, 3]),
        "foreign": aes.theirs([1, 2, 3]),
        "cyclic": cyclic,
        "code": gf2n.Erasure(2, 2),
        "flat": flat,
        "stripe": flat.reshape(4, 8),
        "rs": gf2n.ReedSolomon(4),
    }


@pytest.mark.parametrize(("kind", "text", "words"), ROWS, ids=[row[1] for row in ROWS])
def test_refusal(kind: type[gf2n.Error], text: str, words: str) -> None:
    names = scene()
    with pytest.raises(kind, match=re.escape(words)) as raised:
        eval(text, names)
    assert isinstance(raised.value, gf2n.Error)
    assert isinstance(raised.value, ValueError | ZeroDivisionError)
    assert isinstance(raised.value, ZeroDivisionError) == (words == "division by zero")
    assert names["a"].tolist() == [1, 2, 3]
    assert names["flat"].tolist() == list(range(32))


# The extension's own checks: the buffers of each call, the output first, and then its counts.
NATIVE_CALLS = {
    "add": (3, 0), "mul": (3, 0), "div": (3, 0), "sqr": (2, 0), "sqrt": (2, 0), "inv": (2, 0),
    "scale": (3, 0), "dot": (3, 0), "pow": (3, 0), "trace": (2, 0), "matrix_mul": (3, 3),
    "matrix_invert": (2, 1), "matrix_solve": (3, 2), "matrix_echelon": (1, 2), "poly_mul": (3, 0),
    "poly_divrem": (4, 0), "poly_eval": (3, 0), "poly_interpolate": (3, 0), "poly_gcd": (3, 0),
    "poly_roots": (2, 0), "poly_recurrence": (2, 0),
}  # fmt: skip


@pytest.mark.parametrize("name", NATIVE_CALLS)
def test_the_extension_writes_only_to_its_outputs(name: str) -> None:
    call, (buffers, counts) = getattr(gf2n.Field(16)._arithmetic.native, name), NATIVE_CALLS[name]
    start, outcomes = random_bytes(buffers, 64) | 1, set()
    for sizes in itertools.product([0, 1, 2, 4, 8], repeat=buffers):
        for numbers in itertools.product([0, 1, 2, 2**31], repeat=counts):
            memory, expected = start.copy(), start.copy()
            try:
                call(*(row[:size] for row, size in zip(memory, sizes, strict=True)), *numbers)
            except gf2n.Error:
                outcomes.add("refused")
            else:
                outcomes.add("ran" if all(sizes) else "empty")
                for output in range(2 if name == "poly_divrem" else 1):
                    expected[output, : sizes[output]] = memory[output, : sizes[output]]
            assert memory.tobytes() == expected.tobytes()
    assert {"refused", "ran"} <= outcomes


def test_the_extension_refuses_overlap_in_part() -> None:
    native, memory = gf2n.Field(8)._arithmetic.native, np.ones(9, np.uint8)
    with pytest.raises(gf2n.ArgumentError, match="overlaps"):
        native.mul(memory[1:], memory[1:], memory[:8])
