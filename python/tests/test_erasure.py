"""Erasure codes, against galois's arithmetic and zfec."""

import array
import ctypes
import mmap
import pickle
import tracemalloc
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import zfec
from hypothesis import given
from hypothesis import strategies as st

import gf2n
from support import SEED, Pair, random_bytes

NAMES = ["cauchy", "jerasure", "backblaze", "zfec", "isal_rs", "liberasurecode", "leopard"]


def stripe_of(code: gf2n.Erasure, size: int = 64) -> Any:
    data = random_bytes(code.k, size)
    return np.concatenate([data, code.encode(data)])


def without(stripe: Any, lost: Any) -> list[Any]:
    lost = set(lost)
    return [None if i in lost else shard.tobytes() for i, shard in enumerate(stripe)]


@pytest.mark.parametrize("degree", [8, 16, 24, 32, 64, 128])
def test_parity_is_the_matrix_times_the_data(degree: int) -> None:
    pair = Pair(degree)
    field, data = pair.ours, random_bytes(3, 48)
    own = field.Random((2, 3), seed=SEED)
    assert np.array_equal(gf2n.Erasure(3, 2, own).rows(), own)
    for code in (gf2n.Erasure(3, 2, field=field), gf2n.Erasure(3, 2, own)):
        parity = code.encode(data)
        assert (parity.shape, parity.dtype) == ((2, 48), np.uint8)
        expected = pair.of(code.rows()) @ pair.of(field.frombuffer(data).reshape(3, -1))
        pair.check(field.frombuffer(parity).reshape(2, -1), expected)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("cauchy", [[0x47, 0xA7, 0x7A, 0xBA], [0xA7, 0x47, 0xBA, 0x7A]]),
        ("jerasure", [[1, 1, 1, 1], [1, 0x46, 0x8F, 0xC8]]),
        ("backblaze", [[0x1B, 0x1C, 0x12, 0x14], [0x1C, 0x1B, 0x14, 0x12]]),
        ("zfec", [[0x77, 0x40, 0x38, 0x0E], [0xC7, 0xA7, 0x0D, 0x6C]]),
        ("isal_rs", [[1, 1, 1, 1], [1, 2, 4, 8]]),
        ("liberasurecode", [[1, 1, 1, 1], [0x5003, 0xCC06, 0x6B6F, 0x7802]]),
    ],
)
def test_each_name_gives_its_library_s_matrix(name: str, rows: list[list[int]]) -> None:
    assert gf2n.Erasure(4, 2, name.upper()).rows().tolist() == rows


@given(k=st.integers(1, 40), m=st.integers(1, 40), size=st.integers(1, 100))
def test_zfec_s_bytes(k: int, m: int, size: int) -> None:
    stripe = without(stripe_of(gf2n.Erasure(k, m, "zfec"), size), [])
    assert zfec.Encoder(k, k + m).encode(tuple(stripe[:k])) == stripe


@pytest.mark.parametrize("name", NAMES)
@given(lost=st.sets(st.integers(0, 8), max_size=3))
def test_rebuild(name: str, lost: set[int]) -> None:
    code = gf2n.Erasure(6, 3, name)
    stripe = stripe_of(code)
    assert np.array_equal(code.rebuild(without(stripe, lost)), stripe)
    assert np.array_equal(stripe_of(eval(repr(code))), stripe)
    assert np.array_equal(stripe_of(pickle.loads(pickle.dumps(code))), stripe)


@pytest.mark.parametrize(
    ("k", "m", "degree"),
    [(250, 6, 8), (250, 7, 16), (1000, 200, 16), (65500, 36, 16), (65500, 37, 32)],
)
def test_wide_codes_take_the_smallest_field(k: int, m: int, degree: int) -> None:
    code = gf2n.Erasure(k, m)
    stripe = stripe_of(code, 8)
    assert code.field == gf2n.Field(degree)
    assert np.array_equal(code.rebuild(without(stripe, range(1, m + 1))), stripe)


@pytest.mark.parametrize(("global_parity", "degree"), [(1, 8), (2, 16)])
def test_local_codes_take_the_smallest_field(global_parity: int, degree: int) -> None:
    assert gf2n.Erasure.local(250, 5, global_parity).field == gf2n.Field(degree)


def test_codes_and_shards_with_nothing_in_them() -> None:
    assert gf2n.Erasure(2, 0).encode([b"ab", b"cd"]).shape == (0, 2)
    assert gf2n.Erasure(2, 1).encode([b"", b""]).shape == (1, 0)
    assert [bytes(s) for s in gf2n.Erasure(2, 1).rebuild([b"", None, bytearray()])] == [b""] * 3


def test_every_kind_of_buffer(tmp_path: Path) -> None:
    code, data = gf2n.Erasure(6, 2), random_bytes(6, 16)
    parity = code.encode(data)
    (tmp_path / "shard").write_bytes(data[0].tobytes())
    with (
        (tmp_path / "shard").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped,
    ):
        shards = [
            mapped,
            data[1].tobytes(),
            bytearray(data[2]),
            memoryview(b"-" + data[3].tobytes())[1:],
            array.array("I", data[4].tobytes()),
            data[5].view(np.float32).reshape(2, 2),
        ]
        assert np.array_equal(code.encode(shards), parity)
        assert np.array_equal(code.encode(iter(shards)), parity)
        assert np.array_equal(code.rebuild([*shards, None, None]), [*data, *parity])

    padded = np.zeros((12, 21), np.uint8)
    padded[::-2, 3:19] = data
    padded.flags.writeable = False
    in_c = (ctypes.c_uint8 * 16 * 6).from_buffer_copy(data)
    for rows in (padded[::-2, 3:19], memoryview(data.tobytes()).cast("B", (6, 16)), in_c):
        assert np.array_equal(code.encode(rows), parity)
    assert np.array_equal(code.encode([data[0]] * 6), code.encode(np.tile(data[0], (6, 1))))

    stripe = np.concatenate([data, parity])
    assert np.array_equal(code.correct(memoryview(stripe)).shards, stripe)

    code = gf2n.Erasure(6, 2, field=gf2n.Field(16))
    assert np.array_equal(code.encode(data.view("<u2")), code.encode(data))


def test_nothing_is_copied() -> None:
    code, size = gf2n.Erasure(4, 2), 1 << 20
    stripe, out = stripe_of(code, size), np.zeros((2, size), np.uint8)
    shards = without(stripe, [0, 5])
    tracemalloc.start()
    try:
        assert code.encode(stripe[:4], out=stripe[4:]).base is stripe
        assert code.verify(stripe)
        rebuilt = code.rebuild(shards, out=out)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < size / 10
    assert np.array_equal(out, stripe[[0, 5]])
    assert np.shares_memory(rebuilt[5], out[1])
    assert np.shares_memory(rebuilt[1], np.frombuffer(shards[1], np.uint8))


def test_update_and_verify() -> None:
    code = gf2n.Erasure(4, 2)
    stripe, delta = stripe_of(code), random_bytes(64) | 1
    stripe[2] ^= delta
    assert not code.verify(stripe)
    code.update(2, delta.tobytes(), stripe[4:])
    assert code.verify(without(stripe, []))


@given(message=st.binary(max_size=300), name=st.sampled_from(NAMES))
def test_split(message: bytes, name: str) -> None:
    code = gf2n.Erasure(3, 2, name)
    data = code.split(message)
    assert 0 <= data.size - len(message) < 3 * code.size_step
    assert data.tobytes() == message.ljust(data.size, b"\0")
    assert code.verify([*data, *code.encode(data)])


def test_only_what_is_wanted() -> None:
    code = gf2n.Erasure(4, 3)
    stripe = stripe_of(code)
    shards = code.rebuild(without(stripe, [1, 2, 6]), wanted=[2, 0])
    assert [shard is None for shard in shards] == [i in (1, 6) for i in range(7)]
    assert np.array_equal(shards[2], stripe[2])


def test_a_local_code_s_plan_reads_one_group() -> None:
    code = gf2n.Erasure.local(6, 2, 2)
    stripe = stripe_of(code)
    assert np.array_equal(stripe[7], stripe[3] ^ stripe[4] ^ stripe[5])
    assert np.array_equal(stripe_of(eval(repr(code))), stripe)
    plan = pickle.loads(pickle.dumps(code.plan(set(range(10)) - {4}, wanted=[4])))
    assert plan.needs == [3, 5, 7]
    assert np.array_equal(plan.run(without(stripe, set(range(10)) - {3, 5, 7}))[4], stripe[4])
    with pytest.raises(gf2n.TooFewError, match="needs shard 5"):
        plan.run(without(stripe, [4, 5]))


@pytest.mark.parametrize("in_place", [False, True])
def test_correct(in_place: bool) -> None:
    code = gf2n.Erasure(5, 4)
    stripe = stripe_of(code)
    damaged = stripe.copy()
    damaged[3, 7] ^= 1
    before = damaged.copy()

    with pytest.raises(gf2n.UnconfirmedError) as raised:
        code.correct([None, None, *damaged[2:]], in_place=in_place)
    assert raised.value.suspects == pickle.loads(pickle.dumps(raised.value)).suspects == [3]
    with pytest.raises(gf2n.CorruptError):
        code.correct([None, None, None, *damaged[3:]], in_place=in_place)
    assert np.array_equal(damaged, before)

    assert np.array_equal(code.correct(without(damaged, [0, 1]), confirm=False).shards, stripe)
    shards, corrupt = code.correct([None, *damaged[1:]], in_place=in_place)
    assert np.array_equal(shards, stripe)
    assert corrupt == [3]
    assert np.array_equal(damaged, stripe if in_place else before)
