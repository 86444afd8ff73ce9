"""Arithmetic on arrays, against galois."""

import operator
from typing import Any

import galois
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import gf2n
from support import SEED, Pair

SHAPES = hnp.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=3)
SHAPE_PAIRS = hnp.mutually_broadcastable_shapes(num_shapes=2, max_dims=3, max_side=3)


@given(data=st.data(), shapes=SHAPE_PAIRS)
def test_operators_broadcast(pair: Pair, data: st.DataObject, shapes: Any) -> None:
    a, x = pair.draw(data, shapes.input_shapes[0])
    b, y = pair.draw(data, shapes.input_shapes[1], low=1)
    for apply in (operator.add, operator.sub, operator.mul, operator.truediv, operator.floordiv):
        pair.check(apply(a, b), apply(x, y))
    for apply in (np.add, np.subtract, np.multiply, np.divide, np.multiply.outer):
        pair.check(apply(a, b), apply(x, y))
    for apply in (operator.eq, operator.ne, operator.lt, operator.ge):
        assert np.array_equal(apply(a, b), apply(x, y))
        assert np.array_equal(apply(np.asarray(a), b), apply(x, y))


@given(data=st.data(), shape=SHAPES)
def test_functions_of_one_array(pair: Pair, data: st.DataObject, shape: Any) -> None:
    a, x = pair.draw(data, shape, low=1)
    pair.check(-a, x)
    pair.check(np.square(a), x * x)
    pair.check(np.reciprocal(a), np.reciprocal(x))
    pair.check(np.sqrt(a * a), x)
    assert a.vector().tolist() == (x.vector().tolist() if a.size else a.tolist())
    pair.check(pair.ours.Vector(a.vector()), x)


@given(data=st.data())
def test_trace_is_the_sum_of_the_conjugates(pair: Pair, data: st.DataObject) -> None:
    a, conjugate = pair.draw(data, (2,))
    total = pair.theirs.Zeros(2)
    for _ in range(pair.ours.degree):
        total, conjugate = total + conjugate, conjugate * conjugate
    assert a.field_trace().tolist() == total.tolist()


@given(data=st.data(), exponents=st.lists(st.integers(-40, 40), min_size=3, max_size=3))
def test_powers(pair: Pair, data: st.DataObject, exponents: list[int]) -> None:
    a, x = pair.draw(data, (2, 1), low=1)
    expected = x ** np.array(exponents)
    pair.check(a**exponents, expected)
    pair.check(a ** np.array(exponents, np.int8), expected)
    pair.check(a ** exponents[0], expected[:, :1])
    pair.check(a[0, 0] ** exponents[0], expected[0, 0])
    laps = 10**30 * (pair.ours.order - 1)
    pair.check(a ** [e - laps for e in exponents], expected)
    pair.check(a ** (exponents[0] + laps), expected[:, :1])


def test_powers_at_the_edges(pair: Pair) -> None:
    field, units = pair.ours, pair.ours.order - 1
    assert (field([0, 0, 0, 0]) ** [0, 1, units, 2**70 * units]).tolist() == [1, 0, 0, 0]
    assert (field([0, 5]) ** 0).tolist() == [1, 1]
    assert (field([0, 5]) ** units).tolist() == [0, 1]
    assert (field([0, 2]) ** [1, -1] * field(2)).tolist() == [0, 1]
    for dtype in ("u1", ">u2", "i8", "u8"):
        exponents = np.array([[0, 1], [7, np.iinfo(dtype).max]], dtype).T
        expected = [[[int(field(v) ** int(e)) for e in row] for row in exponents] for v in (0, 6)]
        assert (field([[[0]], [[6]]]) ** exponents).tolist() == expected
    for edge in (np.int8(-128), np.int64(-(2**63)), np.uint64(2**64 - 1)):
        assert field(7) ** np.array([edge]) == field(7) ** (int(edge) % units)


def test_a_plain_integer_is_a_count(pair: Pair) -> None:
    a = pair.ours([1, 6, 7])
    for count in (0, 3, -1, np.array([[2], [5]])):
        pair.check(a * count, pair.of(a) * count)
        pair.check(count * a, pair.of(a) * count)


@given(data=st.data(), shape=hnp.array_shapes(max_dims=3, max_side=4))
def test_sums_and_products(pair: Pair, data: st.DataObject, shape: Any) -> None:
    a, x = pair.draw(data, shape)
    axis = data.draw(st.integers(-len(shape), len(shape) - 1))
    pair.check(np.sum(a), np.add.reduce(x.ravel()))
    pair.check(a.prod(tuple(range(a.ndim))), np.multiply.reduce(x.ravel()))
    pair.check(a.sum(axis, keepdims=True), np.add.reduce(x, axis=axis, keepdims=True))
    pair.check(np.multiply.reduce(a, axis=axis), np.multiply.reduce(x, axis=axis))
    pair.check(np.add.reduce(a), np.add.reduce(x))
    pair.check(np.cumsum(a), np.add.accumulate(x.ravel()))
    pair.check(a.cumprod(axis), np.multiply.accumulate(x, axis=axis))


def test_sums_and_products_of_nothing(pair: Pair) -> None:
    nothing = pair.ours.Zeros((0, 2))
    assert nothing.sum(0).tolist() == [0, 0]
    assert nothing.prod(0).tolist() == [1, 1]
    assert nothing.sum(1).shape == (0,)
    assert pair.ours(5).sum() == 5


def test_long_strided_arrays(pair: Pair) -> None:
    """Long enough for the vector code, and sampled, as galois is slow."""
    whole = pair.ours.Random((3, 4001), low=1, seed=SEED)
    a, b, c = whole[0, ::-2], whole[1, ::2], whole[2, 0]
    x, y, z = pair.of(a[::250]), pair.of(b[::250]), pair.of(c)
    pair.check(((a * b + a) / b * c / a**3)[::250], (x * y + x) / y * z / x**3)
    assert a @ b == (a * b).sum() == (a * b).cumsum()[-1]


@pytest.mark.parametrize("name", ["iadd", "imul", "itruediv"])
def test_in_place_reads_before_it_writes(pair: Pair, name: str) -> None:
    apply, plain = getattr(operator, name), getattr(operator, name[1:])
    s = np.s_
    overlapping = [(s[1:], s[:-1]), (s[:], s[::-1]), (s[:], s[:])]
    for target, source in [*overlapping, (s[:100], s[100:]), (s[::2], s[1::2]), (s[:], 3)]:
        a = pair.ours.Random(200, low=1, seed=SEED)
        expected = a.copy()
        expected[target] = plain(a[target], a[source])
        view = a[target]
        assert apply(view, a[source]) is view
        assert a.tolist() == expected.tolist()


def test_a_scalar_is_replaced_in_place() -> None:
    field = gf2n.Field(8)
    zero = total = field(0)
    total += field(5)
    assert (int(zero), int(total)) == (0, 5)


def test_out() -> None:
    field = gf2n.Field(8)
    out = field.Zeros(2)
    assert np.multiply(field([2, 3]), field(2), out=out) is out
    assert out.tolist() == [4, 6]


def test_published_values() -> None:
    aes = gf2n.Field(modulus=283)  # FIPS-197, section 4.2
    assert (aes(0x57) * aes([0x83, 0x13])).tolist() == [0xC1, 0xFE]
    assert not aes.is_primitive_poly
    assert gf2n.Field(8).is_primitive_poly


@pytest.mark.parametrize("degree", [2, 571, 4096])
def test_the_ends_of_the_range_of_degrees(degree: int) -> None:
    field = gf2n.Field(degree)
    assert int(field(field.order // 2) * field(2)) == field.irreducible_poly - field.order
    a = field.Random(3, low=1, seed=SEED)
    assert (a / a).tolist() == [1, 1, 1]
    assert field(str(a)).tolist() == a.tolist()


def test_the_primes_of_every_order() -> None:
    from gf2n._group import primes_of_order

    for degree in range(2, 129):
        assert primes_of_order(degree) == set(galois.factors(2**degree - 1)[0]), degree


@pytest.mark.parametrize("modulus", [0b111, 0b11111, 0x11B, 0x203, 0x1009, 0x1002B])
def test_primitive_element(modulus: int) -> None:
    expected = galois.primitive_element(galois.Poly.Int(modulus))
    assert int(gf2n.Field(modulus=modulus).primitive_element) == int(expected)
