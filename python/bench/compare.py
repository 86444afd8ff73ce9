"""Times the package beside galois, zfec, reedsolo and the C call, and prints a Markdown table.

Usage: compare.py ENCODE_LOOP_LIBRARY [GROUP...]
"""

import ctypes
import importlib.metadata
import importlib.util
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

import gf2n

Work = Callable[[], Any]

ROUNDS = 30
SECONDS_PER_RUN = 0.002
SECONDS_PER_RACE = 2.0  # a slow peer gets fewer rounds, but at least three
GENERATOR = np.random.default_rng(0)


@dataclass
class Race:
    name: str
    peer: str
    ours: Work
    theirs: Work
    target: float | None = None
    their_calls: int = 1  # that one call of `theirs` makes
    has_result: bool = True


def seconds_of(work: Work, times: int) -> float:
    start = time.perf_counter()
    for _ in range(times):
        work()
    return (time.perf_counter() - start) / times


def plain(result: Any) -> Any:
    if isinstance(result, list | tuple):
        return [plain(part) for part in result]
    return list(result) if isinstance(result, bytes | bytearray) else result.tolist()


def best_seconds(race: Race) -> tuple[float, float]:
    sides = (race.ours, race.theirs)
    results = [side() for side in sides]  # this also lets galois compile
    if race.has_result and plain(results[0]) != plain(results[1]):
        sys.exit(f"{race.name}: the two sides disagree")
    times = [int(SECONDS_PER_RUN / seconds_of(side, 1)) + 1 for side in sides]
    best, deadline = [float("inf")] * 2, time.perf_counter() + SECONDS_PER_RACE
    for done in range(ROUNDS):
        if done >= 3 and time.perf_counter() > deadline:
            break
        for i in GENERATOR.permutation(2):
            best[i] = min(best[i], seconds_of(sides[i], times[i]))
    return best[0], best[1] / race.their_calls


def release_of(package: str) -> str:
    return f"{package} {importlib.metadata.version(package)}"


def random_bytes(*shape: int) -> Any:
    """Aligned to a cache line, as a C program's would be."""
    room = GENERATOR.integers(0, 256, int(np.prod(shape)) + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: len(room) - 64].reshape(shape)


def operands(degree: int, *shape: int) -> tuple[Any, Any, Any, Any]:
    """Two arrays of ours, and the same two of galois's: in its default mode, which takes tables
    where they fit, and in its smallest dtype."""
    import galois

    field = gf2n.Field(degree)
    theirs = galois.GF(
        2, degree, irreducible_poly=field.irreducible_poly, primitive_element=2, verify=False
    )
    a, b = (field.Random(shape, low=1, seed=GENERATOR) for _ in range(2))
    return a, b, theirs(a.tolist()), theirs(b.tolist())


def against_galois(
    name: str, degree: int, shape: tuple[int, ...], apply: Callable[[Any, Any], Any], **more: Any
) -> Race:
    a, b, x, y = operands(degree, *shape)
    name = f"{name}, n = {degree}"
    return Race(name, release_of("galois"), lambda: apply(a, b), lambda: apply(x, y), **more)


def arrays() -> Iterator[Race]:
    for degree in (8, 16, 32):
        yield against_galois(
            "Multiply a million elements", degree, (10**6,), np.multiply, target=10
        )
    yield against_galois("Multiply 10,000 elements", 64, (10**4,), np.multiply)
    yield against_galois("Divide a million elements", 8, (10**6,), np.divide)
    yield against_galois("Multiply two elements", 8, (), lambda a, b: a * b)


def algebra() -> Iterator[Race]:
    yield against_galois("Multiply 256 by 256", 8, (256, 256), np.matmul)
    yield against_galois("Invert 128 by 128", 16, (128, 128), lambda a, _: np.linalg.inv(a))
    yield against_galois("Multiply polynomials of 4096 coefficients", 16, (4096,), np.convolve)


def c_call() -> Iterator[Race]:
    loop, times = ctypes.CDLL(sys.argv[1]), 1000
    loop.new_code.restype = ctypes.c_void_p
    loop.encode_often.argtypes = [*[ctypes.c_void_p] * 3, *[ctypes.c_size_t] * 2]
    handle, code = loop.new_code(), gf2n.Erasure(10, 4)
    data, parity, out = random_bytes(10, 4096), random_bytes(4, 4096), random_bytes(4, 4096)

    def in_c() -> Any:
        loop.encode_often(handle, data.ctypes.data, parity.ctypes.data, 4096, times)
        return parity

    name, shards = "Encode 10+4, 4 KiB shards", [shard.tobytes() for shard in data]
    yield Race(f"{name} in one array", "The C call", lambda: code.encode(data), in_c, 0.5, times)
    yield Race(
        "The same, with `out`", "The C call", lambda: code.encode(data, out), in_c, None, times
    )
    yield Race(f"{name} as `bytes`", "The C call", lambda: code.encode(shards), in_c, None, times)


def shards_of_size(size: int) -> Iterator[Race]:
    import zfec

    code, encoder, decoder = gf2n.Erasure(10, 4, "zfec"), zfec.Encoder(10, 14), zfec.Decoder(10, 14)
    data = tuple(shard.tobytes() for shard in random_bytes(10, size))
    parity = tuple(encoder.encode(data, (10, 11, 12, 13)))
    numbers, kept = (10, 11, 12, 13, *range(4, 10)), [*[None] * 4, *data[4:], *parity]
    name, peer = f"10+4, {size // 1024} KiB shards", release_of("zfec")
    yield Race(
        f"Encode {name}", peer, lambda: code.encode(data), lambda: encoder.encode(data, numbers[:4])
    )
    yield Race(
        f"Rebuild 4 of {name}",
        peer,
        lambda: code.rebuild(kept)[:10],
        lambda: decoder.decode(parity + data[4:], numbers),
    )


def shards() -> Iterator[Race]:
    yield from shards_of_size(4096)
    yield from shards_of_size(1 << 18)


def blocks() -> Iterator[Race]:
    name = "creedsolo" if importlib.util.find_spec("creedsolo") else "reedsolo"
    ours, theirs = gf2n.ReedSolomon(32), importlib.import_module(name).RSCodec(32)
    peer = release_of("reedsolo") + (", compiled" if name == "creedsolo" else ", in Python")
    message = bytearray(random_bytes(20 * 223))
    damaged = ours.encode(message)
    for start in range(0, len(damaged), 255):
        for place in GENERATOR.permutation(255)[:16]:
            damaged[start + place] ^= 0x55
    yield Race(
        "Encode 20 blocks of RS(255,223)",
        peer,
        lambda: ours.encode(message),
        lambda: theirs.encode(message),
    )
    yield Race(
        "Mend 16 errors in each",
        peer,
        lambda: ours.decode(damaged),
        lambda: theirs.decode(damaged)[0],
    )


def start_up() -> Iterator[Race]:
    def running(program: str) -> Work:
        return lambda: subprocess.run([sys.executable, "-c", program], check=True)

    ours = running("import gf2n")
    for peer in ("galois", "zfec", "reedsolo", "numpy"):
        if importlib.util.find_spec(peer):
            theirs = running(f"import {peer}")
            yield Race("Start Python and import", release_of(peer), ours, theirs, has_result=False)
    if importlib.util.find_spec("galois"):
        product = "a = F([1, 2]); a * a"
        ours = running(f"import gf2n; F = gf2n.Field(8); {product}")
        theirs = running(f"import galois; F = galois.GF(2**8); {product}")
        name = "The same, up to a first product"
        yield Race(name, release_of("galois"), ours, theirs, has_result=False)


GROUPS = {group.__name__: group for group in (arrays, algebra, c_call, shards, blocks, start_up)}


def figure(value: float) -> str:
    return f"{float(f'{value:.3g}'):,g}"


def duration(seconds: float) -> str:
    return f"{figure(seconds * 1e3)} ms" if seconds >= 1e-3 else f"{figure(seconds * 1e6)} µs"


def main() -> None:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= GROUPS.keys():
        sys.exit(f"{__doc__}The groups are: {' '.join(GROUPS)}")
    print(f"Python {sys.version.split()[0]}, {release_of('numpy')}, using: {gf2n.cpu_features()}\n")
    print("| Work | Time | Against | Times as fast | Target |\n|---|---|---|---|---|")
    for group in sys.argv[2:] or GROUPS:
        try:
            for race in GROUPS[group]():
                ours, theirs = best_seconds(race)
                ratio = figure(theirs / ours)
                if race.target is not None and theirs / ours < race.target:
                    ratio = f"**{ratio}**"
                row = (race.name, duration(ours), race.peer, ratio, str(race.target))
                print(f"| {' | '.join(row)} |", flush=True)
        except ModuleNotFoundError as missing:
            print(f"Leaving out {group}, which takes {missing.name}", file=sys.stderr)


if __name__ == "__main__":
    main()
