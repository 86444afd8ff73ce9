"""The GIL, and the lives of fields and buffers."""

import gc
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gf2n
from support import SEED, random_bytes


def lets_others_run(work: Callable[[], object], tries: int) -> bool:
    """Python is told never to take the lock from a thread, so only the work can give it up."""
    has_run, may_run = [], threading.Event()
    thread = threading.Thread(target=lambda: may_run.wait() and has_run.append(True))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        time.sleep(0.01)
        may_run.set()
        for _ in range(tries):
            work()
            if has_run:
                break
        return bool(has_run)
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def long_work() -> dict[str, Callable[[], object]]:
    """NumPy gives up the lock too when it copies, so where it would, these call the extension."""
    field, code, rs = gf2n.Field(128), gf2n.Erasure(10, 4), gf2n.ReedSolomon(32)
    native, a = field._arithmetic.native, field.Random(1 << 16, low=1, seed=SEED)
    matrix, product = a[:4096].reshape(64, 64), field.Zeros(1999)._data
    data, message = random_bytes(10, 1 << 18), random_bytes(1 << 18)
    stripe, blocks = [*data, *code.encode(data)], rs.encode(message)
    plan = code.plan(range(4, 14))
    return {
        "multiply": lambda: a * a,
        "scale": lambda: a * a[0],
        "divide": lambda: a / a,
        "dot": lambda: a @ a,
        "trace": a.field_trace,
        "matrix product": lambda: matrix @ matrix,
        "matrix inverse": lambda: np.linalg.inv(matrix),
        "polynomials": lambda: native.poly_mul(product, a._data[:1000], a._data[:1000]),
        "field": lambda: gf2n.Field(1000),
        "encode": lambda: code.encode(data),
        "verify": lambda: code.verify(stripe),
        "rebuild": lambda: code.rebuild([None, *stripe[1:]]),
        "plan": lambda: plan.run(stripe),
        "correct": lambda: code.correct(stripe, in_place=True),
        "encode blocks": lambda: rs.encode(message),
        "decode blocks": lambda: rs.decode(blocks),
    }


def test_long_work_releases_the_lock() -> None:
    assert [name for name, work in long_work().items() if not lets_others_run(work, 5000)] == []


def test_short_work_keeps_the_lock() -> None:
    """This also shows that the test above can fail."""
    a = gf2n.Field(8)([1, 2, 3])
    assert not lets_others_run(lambda: a * a, 5000)


def test_threads_share_a_code() -> None:
    code, stripes = gf2n.Erasure(40, 20), random_bytes(16, 40, 4096)
    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(code.encode, stripes)), list(map(code.encode, stripes)))


def test_daemon_threads_at_work_let_python_exit() -> None:
    program = """if True:
        import threading, time, gf2n
        a = gf2n.Field(64).Ones(100_000)
        def work():
            while True:
                a * a
        for _ in range(3):
            threading.Thread(target=work, daemon=True).start()
        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.05)
        time.slow = Slow()
        time.sleep(0.05)
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_field_lives_as_long_as_what_is_made_from_it() -> None:
    field = gf2n.Field(modulus=0x187)
    alive = weakref.ref(field)
    view, p = field([1, 2, 128])[1:], gf2n.Poly([1, 0, 0], field)
    code, rs = gf2n.Erasure(2, 1, field=field), gf2n.ReedSolomon(2, field)
    parity, blocks, plan = code.encode([b"a", b"b"])[0], rs.encode(b"c"), code.plan([1, 2])
    del field, code
    gc.collect()
    assert (view * view[0]).tolist() == [4, 0x87]
    assert p(2) == 4
    assert rs.decode(blocks) == b"c"

    native_plan = plan._native
    del view, p, rs, plan
    gc.collect()
    assert alive() is None
    others = [gf2n.Field(modulus=0x12D) for _ in range(100)]  # would reuse a handle's memory
    assert native_plan.run([None, b"b", parity], None).tobytes() == b"a"
    del others


def test_buffers_are_given_back() -> None:
    shard = bytearray(b"ab")
    gf2n.Erasure(2, 1).encode([shard, shard])
    with pytest.raises(gf2n.SizeError):
        gf2n.Erasure(2, 1).encode([shard, b"c"])
    shard += b"c"  # a bytearray cannot grow while it is lent
    assert shard == b"abc"
