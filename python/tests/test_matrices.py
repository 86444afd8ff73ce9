"""Linear algebra, against galois."""

from typing import Any

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import gf2n
from support import SEED, Pair


@given(
    data=st.data(),
    shapes=hnp.mutually_broadcastable_shapes(signature=np.matmul.signature, max_dims=2, max_side=3),
)
def test_products(pair: Pair, data: st.DataObject, shapes: Any) -> None:
    (a, x), (b, y) = (pair.draw(data, shape) for shape in shapes.input_shapes)
    terms = (
        np.atleast_2d(x)[..., np.newaxis]
        * (y[:, np.newaxis] if y.ndim == 1 else y)[..., None, :, :]
    )
    pair.check(a @ b, np.add.reduce(terms, axis=-2).reshape(shapes.result_shape))


@given(data=st.data())
def test_numpy_s_other_products(pair: Pair, data: st.DataObject) -> None:
    (a, x), (b, y) = pair.draw(data, (3, 3)), pair.draw(data, (3,))
    pair.check(np.dot(a.T, b), x.T @ y)
    pair.check(np.matmul(b, a[::-1]), y @ x[::-1])
    pair.check(np.trace(a), np.add.reduce(x.diagonal()))
    pair.check(np.linalg.matrix_power(a, 5), np.linalg.matrix_power(x, 5))
    for function in (np.inner, np.vdot, np.outer, np.convolve):
        pair.check(function(a[:, 0], b), function(x[:, 0], y))


@given(data=st.data(), order=st.integers(1, 4))
def test_inverse_solution_and_determinant(pair: Pair, data: st.DataObject, order: int) -> None:
    (a, x), (b, y) = pair.draw(data, (order, order)), pair.draw(data, (order, 2))
    pair.check(np.linalg.det(a), np.linalg.det(x))
    if np.linalg.det(x) == 0:
        with pytest.raises(np.linalg.LinAlgError, match="singular"):
            np.linalg.inv(a)
        with pytest.raises(gf2n.SingularError):
            np.linalg.solve(a, b)
        return
    inverse = np.linalg.inv(x)
    pair.check(np.linalg.inv(a.T), inverse.T)
    pair.check(np.linalg.matrix_power(a, -2), inverse @ inverse)
    pair.check(np.linalg.solve(a, b), inverse @ y)
    pair.check(np.linalg.solve(a, b[:, 1]), inverse @ y[:, 1])


@given(data=st.data(), rank=st.integers(0, 3))
def test_spaces(pair: Pair, data: st.DataObject, rank: int) -> None:
    a = pair.draw(data, (3, rank))[0] @ pair.draw(data, (rank, 4))[0]
    x = pair.of(a)
    assert np.linalg.matrix_rank(a) == np.linalg.matrix_rank(x)
    for name in ("row_reduce", "row_space", "column_space", "null_space", "left_null_space"):
        pair.check(getattr(a, name)(), getattr(x, name)())


def test_empty_matrices(pair: Pair) -> None:
    zeros = pair.ours.Zeros
    assert (zeros((2, 0)) @ zeros((0, 3))).tolist() == [[0] * 3] * 2
    assert zeros(0) @ zeros(0) == 0
    assert np.linalg.inv(zeros((0, 0))).shape == (0, 0)
    assert np.linalg.det(zeros((0, 0))) == 1
    assert zeros((0, 2)).null_space().tolist() == [[1, 0], [0, 1]]
    assert np.linalg.matrix_power(zeros((2, 2)), 0).tolist() == [[1, 0], [0, 1]]


def test_a_large_inverse() -> None:
    field = gf2n.Field(64)
    a = field.Random((150, 150), seed=SEED)
    assert np.array_equal(a @ np.linalg.inv(a), field.Identity(150))
