"""Polynomials, against galois."""

import operator
import pickle
from collections import Counter
from typing import Any

import galois
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import gf2n
from support import SEED, Pair


def draw(pair: Pair, data: st.DataObject, low: int = 0) -> tuple[gf2n.Poly, Any]:
    ours, theirs = pair.draw(data, (data.draw(st.integers(1, 5)),), low)
    return gf2n.Poly(ours), galois.Poly(theirs)


def check(pair: Pair, ours: gf2n.Poly, theirs: Any) -> None:
    pair.check(ours.coeffs, theirs.coeffs)
    assert ours.degree == theirs.degree


@given(data=st.data())
def test_arithmetic(pair: Pair, data: st.DataObject) -> None:
    (p, f), (q, g), (c, z) = draw(pair, data), draw(pair, data, 1), pair.draw(data, (), 1)
    for apply in (operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod):
        check(pair, apply(p, q), apply(f, g))
        check(pair, apply(p, c), apply(f, z))
        check(pair, apply(c, q), apply(galois.Poly(z.reshape(1)), g))
    check(pair, p * 3 + 2 * q, f)
    check(pair, p**3, f * f * f)
    check(pair, pow(p, 3, q), f * f * f % g)
    check(pair, p(q), f(g))
    check(pair, gf2n.gcd(p * q, q * q), galois.gcd(f * g, g * g))
    check(pair, q.reverse(), g.reverse())
    check(pair, q.derivative(), g.derivative() if g.degree else g * 0)
    assert not q.derivative(2)


@given(data=st.data())
def test_printing_and_reading_back(pair: Pair, data: st.DataObject) -> None:
    p, f = draw(pair, data)
    assert (str(p), int(p), len(p)) == (str(f), int(f), len(f))
    assert p.is_monic == (f.coeffs[0] == 1)
    copies = [
        eval(repr(p)),
        gf2n.Poly.Int(int(p), pair.ours),
        gf2n.Poly.Degrees(p.nonzero_degrees, p.nonzero_coeffs),
        gf2n.Poly(p.coefficients(9, "asc").tolist(), field=pair.ours, order="asc"),
        pickle.loads(pickle.dumps(p)),
    ]
    assert set(copies) == {p}
    assert p != p + gf2n.Poly.One(pair.ours)


@given(data=st.data())
def test_values_and_interpolation(pair: Pair, data: st.DataObject) -> None:
    (p, f), (a, x) = draw(pair, data), pair.draw(data, (2, 2))
    pair.check(p(a.T), f(x.T))
    pair.check(p(5), f(5))
    points = pair.ours(data.draw(st.lists(pair.elements(), min_size=5, max_size=6, unique=True)))
    assert gf2n.lagrange_poly(points, p(points)) == p


@given(data=st.data())
def test_roots(pair: Pair, data: st.DataObject) -> None:
    distinct = data.draw(st.lists(pair.elements(), min_size=1, max_size=3))
    counts = Counter(data.draw(st.lists(st.sampled_from(distinct), min_size=1, max_size=6)))
    roots, times = map(list, zip(*sorted(counts.items()), strict=True))
    p = gf2n.Poly.Roots(roots, times, field=pair.ours)
    check(pair, p, galois.Poly.Roots(roots, times, field=pair.theirs))
    # x^2 + x + c has no root where the trace of c is 1.
    powers = pair.ours(2) ** np.arange(pair.ours.degree)
    rootless = gf2n.Poly([1, 1, powers[powers.field_trace() == 1][0]], pair.ours)
    assert [found.tolist() for found in (p * rootless).roots(multiplicity=True)] == [roots, times]
    assert rootless.roots().size == gf2n.Poly.One(pair.ours).roots().size == 0


@given(data=st.data())
def test_berlekamp_massey(pair: Pair, data: st.DataObject) -> None:
    (weights, _), (ratios, _) = pair.draw(data, (3,), 1), pair.draw(data, (3, 1), 1)
    sequence = weights @ ratios ** np.arange(7)
    if sequence.any():
        for output in ("characteristic", "connection"):
            expected = galois.berlekamp_massey(pair.of(sequence), output)
            check(pair, gf2n.berlekamp_massey(sequence, output), expected)


def test_long_polynomials() -> None:
    field = gf2n.Field(64)
    p, q = (gf2n.Poly.Random(degree, SEED + degree, field=field) for degree in (5000, 3000))
    x = field.Random(4, seed=SEED)
    assert np.array_equal((p * q)(x), p(x) * q(x))
    assert divmod(p * q + q, p) == (q, q)


def test_a_polynomial_keeps_its_own_coefficients() -> None:
    coeffs = gf2n.Field(8)([1, 2])
    p = gf2n.Poly(coeffs)
    coeffs[0] = p.coeffs[1] = 9
    assert str(p) == "x + 2"
