"""The manual's tables, in Markdown."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from plots import BACKENDS, STORAGE_DEGREES, WIDE_PEERS
from results import Results, Verdict

DEGREE = re.compile(r"/\d+")
MOST_LISTED = 5  # a longer list of figures is given as its range


@dataclass(frozen=True)
class Row:
    """The targets of one benchmark for each value, which takes the place of {}."""

    work: str
    name: str
    values: Sequence[int | str]
    against: str = ""  # a part of the other side's name
    yardstick: str = ""  # what to call that side, if it is no peer

    def verdicts(self, results: Results) -> list[Verdict | None]:
        found = {v.name: v for v in results.verdicts if self.against in v.against}
        return [found.get(self.name.format(value)) for value in self.values]


WIDE = (16, 32, 64, 128)
SMALL = (32, 64, 128)
WIDE_SHAPES = ("32+32", "128+128", "1000+200", "700+300", "3334+6666", "1024+1024", "32768+32768")
CURVES = (127, 163, 193, 233, 239, 283, 409, 571)

# fmt: off
ERASURE = (
    Row("Encode {} from memory, n = 8", "encode-{}-memory/8/auto", ("10+4", "4+2", "13+7")),
    Row("Encode from memory, n = {}", "encode-10+4-memory/{}/auto", WIDE),
    Row("The same, unaligned, n = {}", "encode-10+4-memory-unaligned/{}/auto", (8, 16, 32, 64)),
    Row("Rebuild 4 by a plan from memory, n = {}", "plan-run-10+4-memory/{}/auto", (8, 16, 32, 64)),
    Row("Encode {} in cache, n = 8", "encode-{}-64k/8/auto", ("10+4", "4+2", "6+3", "13+7")),
    Row("Encode in cache, n = {}", "encode-10+4-64k/{}/auto", (16, 32), "bound"),
    Row("Encode in cache, n = {}", "encode-10+4-64k/{}/auto", (64, 128), "bound"),
    Row("Encode and read, n = 8, {} KiB", "encode-10+4-{}k-read/8/auto", (64, 256, 1024, 4096)),
    Row("Encode from memory and read, n = {}", "encode-10+4-memory-read/{}/auto", (8,)),
    Row("Encode shards of {} bytes, n = 8", "encode-10+4-{}/8/auto", (64, 256, 410, 1408)),
    Row("`update` of {} bytes, n = 8", "update-10+4-{}/8/auto", (410, "4k")),
)
ARITHMETIC = (
    Row("Typed `mul`, n = {}", "mul/{}/typed", SMALL),
    Row("`gf2n_mul`, n = {}", "mul/{}/auto", SMALL),
    Row("`gf2n_inv`, n = {}", "inv/{}/auto", SMALL),
    Row("`gf2n_horner` beside GMAC, n = {}", "horner/{}/auto", (128,)),
    Row("`_mul_inline`, n = {}", "mul/{}/inline", (64, 128), "", "Typed `mul`"),
    Row("`gf2n_mul`, n = {}", "mul/{}/auto", (192, 256), "", "Our n = 193, 283"),
    Row("`gf2n_mul`, run-time n = {}", "mul/{}-sparse/auto", (164, 410), "", "Our n = 192, 571"),
    Row("GHASH of {} bytes", "ghash-{}/128/auto", (256, "16k")),
    Row("POLYVAL of {} bytes", "polyval-{}/128/auto", (256, "16k")),
    Row("`gf2n_pow`, dense modulus, n = {}", "pow/{}-dense/auto", (64, 128, 256, 512, 1024, 2048)),
    Row("Typed `mul`, n = {}", "mul/{}/typed", CURVES),
    Row("Typed `inv_vartime`, n = {}", "inv/{}/typed-vartime", CURVES),
    Row("Latency of `mul`, n = {}", "mul-latency/{}/typed", CURVES, "", "Maitin-Shepard"),
    Row("Latency of `inv`, n = {}", "inv-latency/{}/typed", CURVES, "", "Maitin-Shepard"),
    Row("Of `inv_vartime`, n = {}", "inv-latency/{}/typed-vartime", CURVES, "", "Maitin-Shepard"),
    Row("RS(255,223): {}", "rs223-{}/8/auto", ("encode", "clean", "mend"), "libfec-fixed"),
    Row("Mend RS(255,{})", "rs{}-mend/8/auto", (239,), "cycles", "Kirillov"),
    Row("RS(544,514): {}", "rs514-{}/10/auto", ("encode", "clean", "mend")),
)
ALGEBRA = (
    Row("Multiply 1024 coefficients, n = {}", "poly-mul-1024/{}/auto", (64, 128)),
    Row("Multiply 65,536, n = {}", "poly-mul-65536/{}/auto", (64, 128)),
    Row("Divide 131,072 by 65,536, n = {}", "poly-divide-65536/{}/auto", (64, 128)),
    Row("Interpolate 1024 points, n = {}", "poly-interpolate-1024/{}/auto", (64, 128)),
    Row("Find 256 roots, n = {}", "poly-roots-256/{}/auto", (64, 128)),
    Row("Invert 256 by 256, n = {}", "matrix-invert-256/{}/auto", (64, 128)),
    Row("FFT of 2^14, n = {}", "fft-16384/{}/auto", (64, 128), "", "`gf2n_mul` of 7 * 2^14"),
)
ROWS = ERASURE + ARITHMETIC + ALGEBRA
# fmt: on


def markdown(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def figure(value: float | None) -> str:
    """To three digits, and never with an exponent."""
    if value is None:
        return "-"
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def marked(value: float | None, is_miss: bool) -> str:
    return f"**{figure(value)}**" if is_miss else figure(value)


def listed(cells: Sequence[str]) -> str:
    return ", ".join(cells) if len(cells) <= MOST_LISTED else f"{cells[0]} to {cells[-1]}"


def unless_same(cells: Sequence[str]) -> str:
    return listed(cells[:1] if len(set(cells)) == 1 else cells)


def target_cells(row: Row, results: Results, speed: Callable[[str], float]) -> list[str]:
    work = row.work.format(listed([str(value) for value in row.values]))
    verdicts = [v for v in row.verdicts(results) if v and v.ratio and v.name in results.rates]
    if len(verdicts) < len(row.values):
        return [work, "-", "not measured", "-", "-"]
    speeds = [speed(v.name) for v in verdicts]
    if len(verdicts) > MOST_LISTED:
        speeds.sort()
        verdicts.sort(key=lambda v: v.ratio or 0)
    return [
        work,
        listed([figure(value) for value in speeds]),
        row.yardstick or verdicts[0].peer,
        listed([marked(v.ratio, v.is_miss) for v in verdicts]),
        unless_same([f"{v.target:.3g}" for v in verdicts]),
    ]


def target_table(
    results: Results, rows: Sequence[Row], unit: str, speed: Callable[[str], float]
) -> str:
    heads = ["Work", unit, "Against", "Times as fast", "Target"]
    return markdown(heads, (target_cells(row, results, speed) for row in rows))


def machine(results: Results) -> str:
    return (
        f"libgf2n {results.version} ({results.build}), built by {results.compiler}, on "
        f"{results.cpu}, using: {results.features or 'plain C'}."
    )


def wide_symbols_in_cache(results: Results) -> str:
    """A row with no target, so that the least flattering comparison is shown too."""
    peer = results.rates.get("encode-10+4-64k/8/isa-l")
    ours = [results.rates.get(f"encode-10+4-64k/{n}/auto") for n in WIDE]
    cells = [
        f"Encode in cache, n = {listed([str(n) for n in WIDE])}",
        listed([figure(rate.bytes / 1e9 if rate else None) for rate in ours]),
        "The same",
        listed([figure(rate.bytes / peer.bytes if rate and peer else None) for rate in ours]),
        "None",
    ]
    return f"| {' | '.join(cells)} |"


def erasure(results: Results) -> str:
    table = target_table(results, ERASURE, "GB/s", lambda name: results.rates[name].bytes / 1e9)
    return f"{table}\n{wide_symbols_in_cache(results)}"


def arithmetic(results: Results) -> str:
    return target_table(results, ARITHMETIC, "ns", lambda name: 1e9 / results.rates[name].items)


def algebra(results: Results) -> str:
    return target_table(results, ALGEBRA, "ms", lambda name: 1e3 / results.rates[name].items)


def slowest_verdict(results: Results, name: str) -> Verdict | None:
    """That against the faster peer, or None unless both were measured."""
    found = [v for v in results.verdicts if v.name.startswith(f"{name}/")]
    if not found or any(v.ratio is None for v in found):
        return None
    return min(found, key=lambda v: v.ratio or 0)


def wide_cells(results: Results, names: Sequence[str]) -> list[str]:
    verdicts = [v for name in names if (v := slowest_verdict(results, name))]
    if not verdicts:
        return ["-", "not measured", "-"]
    return [
        listed([figure(results.rates[v.name].bytes / 1e9) for v in verdicts]),
        listed([marked(v.ratio, v.is_miss) for v in verdicts]),
        f"{verdicts[0].target:.3g}",
    ]


def wide(results: Results) -> str:
    rows = []
    for shape in WIDE_SHAPES:
        cells = [shape]
        for job in ("encode", "rebuild"):
            cells += wide_cells(results, [f"wide-{job}-{shape}-{size}" for size in ("1k", "4k")])
        rows.append(cells)
    cells = ["2^19+2^19 of 64 bytes, n = 32, 64, over our own 4096+4096"]
    for job in ("encode", "rebuild"):
        cells += wide_cells(results, [f"wide-{job}-524288+524288-64/{n}" for n in (32, 64)])
    heads = ["Shards of 1, 4 KiB", "Encode, GB/s", "Times as fast", "Target"]
    table = markdown([*heads, "Rebuild, GB/s", *heads[2:]], [*rows, cells])
    peers = [results.peers[name] for name in WIDE_PEERS if name in results.peers]
    return f"{table}\n\nThe peers are {' and '.join(peers) or 'absent'}."


def ratios_of(verdicts: Sequence[Verdict]) -> list[float]:
    """Sorted if they will be given as a range."""
    ratios = [v.ratio or 0 for v in verdicts]
    return sorted(ratios) if len(ratios) > MOST_LISTED else ratios


def kind_name(name: str, verdicts: Sequence[Verdict]) -> str:
    degrees = [found[0][1:] for v in verdicts if (found := DEGREE.search(v.name))]
    return f"`{name}`, N = {listed(degrees)}" if degrees else f"`{name}`"


def other_targets(results: Results) -> str:
    """So that no miss goes unreported for want of a row."""
    shown = {v for row in ROWS for v in row.verdicts(results)}
    others = [v for v in results.verdicts if v not in shown and not v.name.startswith("wide-")]
    misses = [v for v in others if v.is_miss]
    absent = sum(v.ratio is None for v in others)
    summary = f"Of {len(others)} further targets, {len(others) - len(misses) - absent} are met"
    summary += f" and {absent} were not measured." if absent else "."
    kinds: dict[tuple[str, str, float], list[Verdict]] = {}
    for v in misses:
        against = f"`{DEGREE.sub('/N', v.against)}` {v.peer}".strip()
        kinds.setdefault((DEGREE.sub("/N", v.name), against, v.target), []).append(v)
    rows = (
        [
            kind_name(name, kind),
            against,
            listed([marked(ratio, True) for ratio in ratios_of(kind)]),
            f"{target:.3g}",
        ]
        for (name, against, target), kind in kinds.items()
    )
    table = markdown(["Missed", "Against", "Times as fast", "Target"], rows)
    return f"{summary}\n\n{table}" if misses else summary


def cliffs(results: Results) -> str:
    rows = []
    for kind, title in (
        ("short_array", "Any call on 1 to 300 elements, over the next multiple of 64"),
        ("scale_add", "`gf2n_scale_add`, over `gf2n_mul` and `gf2n_add`"),
    ):
        found = results.cliffs[kind]
        worst = max(found, key=lambda cliff: cliff.ratio)
        rows.append(
            [
                title,
                f"{sum(cliff.ratio <= cliff.target for cliff in found)} of {len(found)}",
                f"`{worst.call}` of {worst.length} in `{worst.field}`",
                marked(worst.ratio, worst.ratio > worst.target),
                f"{worst.target:.3g}",
            ]
        )
    return markdown(["Time of", "Fields that meet it", "Worst", "Ratio", "At most"], rows)


def time_of(results: Results, name: str, unit: float = 1e-9) -> str:
    rate = results.rates.get(name)
    return figure(1 / rate.items / unit if rate else None)


def time_table(
    backends: Sequence[str], degrees: Sequence[int], cell: Callable[[int, str], str]
) -> str:
    rows = ([f"`{b.upper().replace('-', '_')}`", *(cell(n, b) for n in degrees)] for b in backends)
    return markdown(["n", *map(str, degrees)], rows)


def backends(results: Results) -> str:
    return time_table(
        BACKENDS,
        STORAGE_DEGREES,
        lambda n, b: " / ".join(time_of(results, f"{work}/{n}/{b}") for work in ("mul", "div")),
    )


def powers(results: Results) -> str:
    return time_table(
        ("auto", "montgomery", "comb"),
        (64, 256, 1024, 2048),
        lambda n, b: time_of(results, f"pow/{n}-dense/{b}", 1e-6),
    )


def normal_bases(results: Results) -> str:
    return time_table(
        ("auto", "reyhani", "reyhani-modified", "toeplitz2", "toeplitz3"),
        (173, 233, 419),
        lambda n, b: time_of(results, f"mul/{n}-normal/{b}"),
    )


TABLES: dict[str, Callable[[Results], str]] = {
    "machine": machine,
    "erasure": erasure,
    "wide": wide,
    "arithmetic": arithmetic,
    "algebra": algebra,
    "other-targets": other_targets,
    "cliffs": cliffs,
    "backends": backends,
    "powers": powers,
    "normal-bases": normal_bases,
}
