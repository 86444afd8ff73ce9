"""Making arrays, views of them, and the ways out."""

import copy
import pickle
from typing import Any

import galois
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import gf2n
from support import SEED, Pair


def test_ways_to_name_a_field() -> None:
    names = [283, "0x11B", "x^8 + x^4 + x^3 + x + 1", np.int64(283), galois.Poly.Int(283)]
    assert {gf2n.Field(modulus=name) for name in names} == {gf2n.Field(8, 283)}
    assert gf2n.Field(8) == gf2n.Field(modulus=0x11D) != gf2n.Field(modulus=283)
    assert gf2n.Field(8)(3) * gf2n.Field(modulus=0x11D)(3) == 5
    assert isinstance(gf2n.Field(8)(1), gf2n.Field(8))
    assert not isinstance(gf2n.Field(8)(1), gf2n.Field(9))


@given(data=st.data(), shape=hnp.array_shapes(min_dims=0, min_side=0, max_side=3))
def test_everything_reads_back(pair: Pair, data: st.DataObject, shape: Any) -> None:
    field, (a, x) = pair.ours, pair.draw(data, shape)
    pair.check(eval(repr(a)), x)
    pair.check(field(np.asarray(a)), x)
    pair.check(field(x), x)
    pair.check(field.frombuffer(a.tobytes()).reshape(shape), x)
    pair.check(pickle.loads(pickle.dumps(a)), x)
    pair.check(copy.deepcopy(a), x)
    assert np.asarray(a).dtype == a.dtype
    if a.size > 0:
        pair.check(field(str(a)), x)
    if a.size > 0 and a.ndim > 0:
        pair.check(field(list(a)), x)


def test_python_integers_stay_exact(pair: Pair) -> None:
    values = [1, pair.ours.order - 1, 0, pair.ours.order // 2 + 1]
    a = pair.ours(values)
    assert a.tolist() == [int(element) for element in a] == values
    assert {type(value) for value in a.tolist()} == {int}
    assert a.tobytes() == b"".join(v.to_bytes(pair.ours.element_size, "little") for v in values)
    assert (a == values).all()
    assert not (a == -1).any()
    assert (a != pair.ours.order).all()
    assert hex(a[1]) == f"{a[1]:#x}" == hex(values[1])


@pytest.mark.parametrize("dtype", ["u1", "i1", ">u2", "<i4", ">i8", "u8", "O"])
def test_any_integer_dtype(pair: Pair, dtype: str) -> None:
    values = np.array([[1, 2, 3], [5, 6, 7]], dtype).T[::-1]
    assert pair.ours(values).tolist() == [[3, 7], [2, 6], [1, 5]]


def test_elements_as_text() -> None:
    texts = ["0x1f", "31", "x^4 + x^3 + x^2 + x + 1", "\u03b1^2+1"]
    assert gf2n.Field(8)(texts).tolist() == [31, 31, 31, 5]


def test_a_long_array_is_shortened_unless_numpy_is_told(pair: Pair) -> None:
    a = pair.ours(np.arange(1200).reshape(2, 600) % 7)
    assert str(a) == np.array2string(np.asarray(a), separator=", ")
    with pytest.raises(gf2n.TextError, match="shortened"):
        eval(repr(a))
    with pytest.raises(gf2n.TextError, match="shortened"):
        pair.ours(str(a))
    with np.printoptions(threshold=2000):
        assert np.array_equal(eval(repr(a)), a)


def test_memory_is_shared_only_where_any_integer_is_an_element(pair: Pair) -> None:
    is_shared = pair.ours.degree in (8, 16, 32, 64)
    a = pair.ours([1, 2, 3])
    np.asarray(a)[0] = 7
    np.array(a)[1] = 7
    assert a.tolist() == [7 if is_shared else 1, 2, 3]

    view = a.view(np.ndarray)
    assert (type(view), view.tolist(), view.flags.writeable) == (np.ndarray, a.tolist(), is_shared)

    source = np.array([1, 2, 3], a.dtype)
    copied, borrowed = pair.ours(source), pair.ours(source, copy=False)
    source[0] = 7
    assert (int(copied[0]), int(borrowed[0])) == (1, 7 if is_shared else 1)


@given(data=st.data())
def test_indexing(pair: Pair, data: st.DataObject) -> None:
    a = pair.ours.Random((3, 4, 2), seed=SEED)
    plain = np.array(a.tolist(), dtype=object)
    key = data.draw(
        hnp.basic_indices(a.shape, allow_newaxis=True)
        | hnp.integer_array_indices(a.shape)
        | hnp.arrays(bool, a.shape)
    )
    pair.check(a[key], np.array(plain[key], dtype=object))
    a[key] = plain[key] = pair.ours.order - 1
    pair.check(a, plain)


def test_slices_are_views_and_elements_are_not(pair: Pair) -> None:
    a = pair.ours.Zeros((2, 3))
    element = a[1, 2]
    a.T[::-2][0] = [4, 5]
    assert (a.tolist(), int(element)) == ([[0, 0, 4], [0, 0, 5]], 0)


def test_assignment_through_a_mask_from_itself(pair: Pair) -> None:
    a = pair.ours([1, 2, 3, 4])
    a[np.array([False, True, True, True])] = a[:3]
    assert a.tolist() == [1, 1, 2, 3]


MOVES = """
    np.concatenate([a, a[:1]]); np.stack([a, a], axis=2); np.hstack([a, a]); np.vstack([a, a[0]])
    np.column_stack([a[0], a[1]]); np.dstack([a, a]); np.append(a, a[0]); np.insert(a, 1, a[0], 0)
    np.delete(a, 1, 1); np.split(a, 3)[1]; np.array_split(a, 2)[0]; np.hsplit(a, 3)[2]
    np.vsplit(a, 3)[0]; np.flip(a); np.fliplr(a); np.flipud(a); np.rot90(a); np.roll(a, 2)
    np.diag(a); np.diag(a[0]); np.diagonal(a, 1); np.tril(a); np.triu(a, 1); np.tile(a, 2)
    np.repeat(a, 2, 0); np.take(a, [4, 1]); np.take(a, 4); np.reshape(a, 9); np.ravel(a.T)
    np.transpose(a); np.swapaxes(a, 0, 1); np.moveaxis(a, 0, 1); np.expand_dims(a, 1); np.copy(a)
    np.squeeze(a[:1]); np.broadcast_to(a[0], (2, 3)); np.where(a == 2, a.T, 7); np.sort(a)
    np.unique(a); np.unique(a, return_counts=True)[0]; np.max(a, axis=0); np.min(a)
    a.min(1); a.max()
    np.zeros_like(a); np.ones_like(a); a.flatten("F"); a.transpose(1, 0); a[:1].squeeze()
"""
QUESTIONS = """
    np.shape(a); np.ndim(a); np.size(a); np.all(a); np.any(a, axis=0); np.count_nonzero(a)
    np.nonzero(a); np.flatnonzero(a); np.argwhere(a); np.where(a); np.argmax(a); np.argmin(a)
    np.argsort(a); np.isin(a, a[0]); np.array_equal(a, a.T); np.array_equal(a, a.tolist())
    np.shares_memory(a, a.T); a.all(1); a.any(); a.nonzero(); 6 in a; 5 in a; bool(a[0, 1]); len(a)
"""


def test_numpy_moves_elements_as_it_does_integers(pair: Pair) -> None:
    plain = np.array([[2, 0, 7], [1, 2, 3], [6, 4, 1]])
    ours, theirs = {"np": np, "a": pair.ours(plain)}, {"np": np, "a": plain}
    for text in MOVES.strip().replace("\n", ";").split(";"):
        pair.check(eval(text, ours), eval(text, theirs))
    for text in QUESTIONS.strip().replace("\n", ";").split(";"):
        assert np.array_equal(eval(text, ours), eval(text, theirs)), text


def test_constructors(pair: Pair) -> None:
    ours, theirs = pair.ours, pair.theirs
    pair.check(ours.Zeros((2, 1)), theirs.Zeros((2, 1)))
    pair.check(ours.Ones(3), theirs.Ones(3))
    pair.check(ours.Identity(3), theirs.Identity(3))
    pair.check(ours.Vandermonde(3, 3, 4), theirs.Vandermonde(3, 3, 4))
    for limits in [
        (1, 8, 3),
        (4, 4, 1),
        (ours.order - 3, ours.order, 1),
        (0, ours.order, ours.order),
    ]:
        assert ours.Range(*limits).tolist() == list(range(*limits))


def test_elements_and_units() -> None:
    assert gf2n.Field(8).elements.tolist() == list(range(256))
    assert gf2n.Field(3).units.tolist() == list(range(1, 8))


def test_random_elements(pair: Pair) -> None:
    field = pair.ours
    a = field.Random(2000, seed=SEED)
    assert np.array_equal(a, field.Random(2000, seed=SEED))
    assert not np.array_equal(a, field.Random(2000, seed=SEED + 1))
    assert max(a.tolist()) < field.order
    assert np.abs(a.vector().mean(0) - 0.5).max() < 0.08  # seven standard deviations
    assert field.Random().shape == ()
    for low in (2, field.order - 3):
        drawn = field.Random(200, low, low + 3, seed=SEED)
        assert set(drawn.tolist()) == {low, low + 1, low + 2}
