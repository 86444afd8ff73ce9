"""Reed-Solomon blocks, against reedsolo."""

import array
import pickle
from typing import Any

import numpy as np
import pytest
import reedsolo
from hypothesis import given
from hypothesis import strategies as st

import gf2n
from support import SEED, Pair, random_bytes


def damaged(blocks: Any, code: gf2n.ReedSolomon, seed: int) -> tuple[Any, list[int], list[int]]:
    """As much damage as each block bears. Gives the erasures too, and all that changed."""
    generator = np.random.default_rng(seed)
    symbols, erasures, changed = list(map(int, blocks)), [], []
    for start in range(0, len(symbols), code.block_size):
        errors = int(generator.integers(code.parity // 2 + 1))
        length = min(code.block_size, len(symbols) - start)
        places = (start + generator.permutation(length)[: code.parity - errors]).tolist()
        erasures += places[errors:]
        changed += places
    for place in changed:
        symbols[place] ^= int(generator.integers(1, code.field.order))
    return symbols, erasures, sorted(changed)


@given(parity=st.integers(1, 64), size=st.integers(0, 800), seed=st.integers(0, 2**32))
def test_reedsolo_s_defaults(parity: int, size: int, seed: int) -> None:
    ours, theirs = gf2n.ReedSolomon(parity), reedsolo.RSCodec(parity)
    message = random_bytes(size).tobytes()
    blocks = ours.encode(message)
    assert type(blocks) is bytearray
    assert blocks == theirs.encode(message)
    assert ours.verify(blocks)

    symbols, erasures, changed = damaged(blocks, ours, seed)
    received = bytearray(symbols)
    assert ours.correct(received, erasures) == (message, blocks, changed)
    assert ours.decode(received, erasures * 2) == theirs.decode(received, erase_pos=erasures)[0]
    assert list(received) == symbols
    assert ours.verify(received) == (size == 0)


@pytest.mark.parametrize("size", [0, 1, 244, 245, 246, 490, 491])
def test_lengths_at_the_ends_of_blocks(size: int) -> None:
    message = random_bytes(size).tobytes()
    blocks = gf2n.ReedSolomon().encode(message)
    assert blocks == reedsolo.RSCodec().encode(message)
    assert gf2n.ReedSolomon().decode(blocks) == message


@pytest.mark.parametrize(
    ("modulus", "parity", "first_root", "step", "block_size"),
    [(0x187, 14, 120, 1, 48), (0x11D, 6, 1, 7, 255), (0x13, 4, 1, 1, 15), (0x409, 30, 0, 1, 544),
     (0x1100B, 8, 3, 2, 300)],
)  # fmt: skip
def test_other_codes(
    modulus: int, parity: int, first_root: int, step: int, block_size: int
) -> None:
    field = gf2n.Field(modulus=modulus)
    ours = gf2n.ReedSolomon(parity, field, first_root, step, block_size)
    theirs = reedsolo.RSCodec(parity, block_size, first_root, modulus, 2**step, field.degree)
    message = field.Random(2 * block_size, seed=SEED)
    blocks = ours.encode(message)
    assert list(blocks) == list(theirs.encode(message.tolist()))
    assert list(eval(repr(ours)).encode(message.tolist())) == list(blocks)
    assert type(blocks) is (bytearray if field.degree <= 8 else np.ndarray)

    symbols, erasures, changed = damaged(blocks, ours, SEED)
    result = pickle.loads(pickle.dumps(ours)).correct(symbols, erasures)
    assert (list(result.message), result.changed) == (message.tolist(), changed)


@pytest.mark.parametrize(("parity", "first_root"), [(32, 112), (16, 120)])
def test_ccsds_is_its_code_in_the_dual_basis(parity: int, first_root: int) -> None:
    pair = Pair("0x187")
    traces = (
        pair.theirs.Range(0, 256)[:, None] * pair.theirs(2) ** (117 * np.arange(8))
    ).field_trace()
    to_dual = np.packbits(np.asarray(traces, np.uint8), axis=1).tobytes()
    message = random_bytes(300).tobytes()
    theirs = reedsolo.RSCodec(
        parity, fcr=first_root, prim=0x187, generator=int(pair.theirs(2) ** 11)
    )

    code = eval(repr(gf2n.ReedSolomon.ccsds(parity)))
    blocks = code.encode(message.translate(to_dual))
    assert blocks == theirs.encode(message).translate(to_dual)
    assert code.decode(*damaged(blocks, code, SEED)[:2]) == message.translate(to_dual)


def test_every_kind_of_message() -> None:
    code, values = gf2n.ReedSolomon(4), [1, 2, 250]
    forms = [
        values,
        np.array(values),
        array.array("i", values),
        memoryview(bytes([1, 0, 2, 0, 250]))[::2],
        memoryview(bytes(values)).cast("c"),
        code.field(values),
    ]
    assert {bytes(code.encode(form)) for form in forms} == {bytes(code.encode(bytes(values)))}


def test_the_block_that_is_beyond_repair_is_named() -> None:
    code = gf2n.ReedSolomon(32)
    blocks = code.encode(random_bytes(600))
    with pytest.raises(gf2n.CorruptError, match="block at 255"):
        code.decode(blocks, range(255, 510))
    blocks[520:537] = bytes(byte ^ 1 for byte in blocks[520:537])
    with pytest.raises(gf2n.CorruptError, match="block at 510"):
        code.decode(blocks)
    assert not code.verify(blocks)
