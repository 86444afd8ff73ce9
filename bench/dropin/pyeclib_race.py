"""Races the drop-ins against the original back ends, as PyECLib sees them.

Usage: pyeclib_race.py ISAL_DIRECTORY DROPIN_DIRECTORY

A process can load only one library of a name, so each side has its own, and they take turns.
"""

import hashlib
import json
import os
import random
import subprocess
import sys
import timeit
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from importlib.metadata import version

from pyeclib.ec_iface import ECDriver

K, M = 10, 4
ROUNDS = 30
SIZES = {"1 MiB": 1 << 20, "4 KiB": 4 << 10}
JOBS = ("encode", "decode", "reconstruct")


@cache
def jobs_for(back_end: str, size: int) -> dict[str, Callable[[], object]]:
    driver = ECDriver(k=K, m=M, ec_type=back_end)
    segment = random.Random(size).randbytes(size)
    left = driver.encode(segment)[M:]
    return {
        "encode": lambda: driver.encode(segment),
        "decode": lambda: driver.decode(left),
        "reconstruct": lambda: driver.reconstruct(left, [0]),
    }


@cache
def digest_of(back_end: str, size: int, job: str) -> str:
    return hashlib.sha256(repr(jobs_for(back_end, size)[job]()).encode()).hexdigest()


def serve() -> None:
    for line in sys.stdin:
        back_end, size, job = json.loads(line)
        digest = digest_of(back_end, size, job)
        calls = 1 + (64 << 10) // size
        best = min(timeit.repeat(jobs_for(back_end, size)[job], number=calls, repeat=3)) / calls
        print(json.dumps([best, digest]), flush=True)


def ask(side: "subprocess.Popen[str]", question: tuple[str, int, str]) -> tuple[float, str]:
    assert side.stdin and side.stdout
    print(json.dumps(question), file=side.stdin, flush=True)
    seconds, digest = json.loads(side.stdout.readline())
    return seconds, digest


def race(sides: "list[subprocess.Popen[str]]", question: tuple[str, int, str]) -> str:
    rounds = [[ask(side, question) for side in sides] for _ in range(ROUNDS)]
    if len({digest for answers in rounds for _, digest in answers}) != 1:
        sys.exit(f"The results differ for {question}")
    theirs, ours = (min(answers[i][0] for answers in rounds) for i in range(2))
    return f"{1e6 * theirs:9.1f} us, and ours {1e6 * ours:7.1f} us: {theirs / ours:6.2f}x"


def main() -> None:
    if sys.argv[1:] == ["--serve"]:
        serve()
        return
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(f"PyECLib {version('pyeclib')}, {K}+{M}, with the first {M} fragments lost")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # both sides get the same core
    with ExitStack() as stack:
        sides = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, __file__, "--serve"],
                    env={**os.environ, "LD_LIBRARY_PATH": directory},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for directory in sys.argv[1:]
        ]
        for back_end in ("liberasurecode_rs_vand", "isa_l_rs_cauchy"):
            for name, size in SIZES.items():
                for job in JOBS:
                    print(f"{back_end:23}{name} {job:12}{race(sides, (back_end, size, job))}")


if __name__ == "__main__":
    main()
