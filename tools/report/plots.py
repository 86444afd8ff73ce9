"""The plots. Each has one panel for each file of results, on a shared scale."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from results import Rates, Results

STORAGE_DEGREES = (32, 48, 64, 80, 96, 112, 128)
CODE_DEGREES = (8, 16, *STORAGE_DEGREES)
BACKENDS = ("auto", "portable", "comb", "split", "gf8-full", "gf8-log", "gf16-log")
LEADING_BACKENDS = ("auto", "comb", "gf16-log")
MARKERS = "osD^vPX"
ENCODE = "encode-10+4-64k"
WIDE_PEERS = ("klauspost", "reed-solomon-simd")
PANELS_IN_A_ROW = 3


@dataclass(frozen=True)
class Plot:
    name: str
    title: str
    caption: str
    draw: Callable[[Axes, Results], None]


def use_log_scale(axes: Axes) -> None:
    axes.set_yscale("log")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())


def draw_backends(
    axes: Axes, figure_at: Callable[[str], float | None], unit: str, backends: tuple[str, ...]
) -> None:
    """figure_at takes a field and a backend, such as 64/comb."""
    for backend in backends:
        points = {n: y for n in STORAGE_DEGREES if (y := figure_at(f"{n}/{backend}"))}
        style = BACKENDS.index(backend)
        if points:
            axes.plot(
                list(points),
                list(points.values()),
                label=backend,
                color=f"C{style}",
                marker=MARKERS[style],
            )
    axes.set(xticks=STORAGE_DEGREES, xlabel="n", ylabel=unit)
    use_log_scale(axes)


def speed_of(operation: str, *, in_bytes: bool = False) -> Callable[[Axes, Results], None]:
    def draw(axes: Axes, results: Results) -> None:
        def millions(subject: str) -> float | None:
            rate = results.rates.get(f"{operation}/{subject}")
            return (rate.bytes if in_bytes else rate.items) / 1e6 if rate else None

        if in_bytes:
            draw_backends(axes, millions, "MB/s", LEADING_BACKENDS)
        else:
            draw_backends(axes, millions, "Millions of elements a second", BACKENDS)

    return draw


def ratio(rates: Rates, first: str, second: str) -> float | None:
    return rates[first].bytes / rates[second].bytes if first in rates and second in rates else None


def draw_division_over_multiplication(axes: Axes, results: Results) -> None:
    draw_backends(
        axes,
        lambda subject: ratio(results.rates, f"div/{subject}", f"mul/{subject}"),
        "Speed of division over that of multiplication",
        LEADING_BACKENDS,
    )


def draw_encoding(work: str, axes: Axes, results: Results) -> None:
    labels = {
        "auto": "libgf2n",
        "isa-l": results.peers.get("isa-l", "ISA-L"),
        "jerasure": results.peers.get("jerasure", "Jerasure"),
        "gf-complete-carry-free": results.peers.get("gf-complete", "GF-Complete"),
    }
    speeds = {
        (n, name): rate.bytes / 1e9
        for n in CODE_DEGREES
        for name in labels
        if (rate := results.rates.get(f"{work}/{n}/{name}"))
    }
    degrees = sorted({n for n, _ in speeds})
    width = 0.3
    for place, n in enumerate(degrees):
        present = [name for name in labels if (n, name) in speeds]
        for index, name in enumerate(present):
            bar = axes.bar(
                place + (index - (len(present) - 1) / 2) * width,
                speeds[n, name],
                width,
                color=f"C{list(labels).index(name)}",
                label=labels[name],
            )
            axes.bar_label(bar, fmt="%.1f", fontsize=7)
    if (8, "isa-l") in speeds:
        axes.axhline(speeds[8, "isa-l"], color="C1", linestyle=":", linewidth=1)
    axes.set_xticks(range(len(degrees)), [str(n) for n in degrees])
    axes.set(xlabel="n", ylabel="GB/s of data")


def draw_wide(axes: Axes, results: Results) -> None:
    lines = {f"libgf2n, GF(2^{n})": [f"{n}/auto"] for n in (8, 16, 32, 64)}
    lines |= {results.peers.get(peer, peer): [f"8/{peer}", f"16/{peer}"] for peer in WIDE_PEERS}
    for style, (label, subjects) in enumerate(lines.items()):
        points = {
            2 * k: rate.bytes / 1e9
            for k in (1 << level for level in range(25))
            for subject in subjects
            if (rate := results.rates.get(f"wide-encode-{k}+{k}-64/{subject}"))
        }
        if points:
            axes.plot(
                list(points),
                list(points.values()),
                label=label,
                color=f"C{style}",
                marker=MARKERS[style],
                linestyle="-" if label.startswith("libgf2n") else ":",
            )
    axes.set_xscale("log", base=2)
    axes.set(xlabel="Shards, half of them parity", ylabel="GB/s of data")
    use_log_scale(axes)


def draw_frontiers(axes: Axes, results: Results) -> None:
    for index, frontier in enumerate(results.frontiers):
        for points, style in (
            (frontier.planned, {"drawstyle": "steps-post", "label": f"n = {frontier.degree}"}),
            (frontier.measured, {"linestyle": "none", "marker": "o", "fillstyle": "none"}),
        ):
            (line,) = axes.plot(
                [point.bytes / 1024 for point in points], [point.cycles for point in points]
            )
            line.set(color=f"C{index}", **style)
    axes.set_xscale("symlog", linthresh=8, base=2)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.set(xlabel="KiB of tables", ylabel="Cycles an inversion")
    use_log_scale(axes)


def draw_tiers(axes: Axes, results: Results) -> None:
    works = [f"mul/{n}" for n in (8, 64, 128, 233)]
    works += [f"{ENCODE}/{n}" for n in (8, 16, 32, 64, 128)]
    floor = 0.5  # so that a tier that gains nothing still has a bar
    width = 0.8 / len(results.tiers)
    for index, (features, rates) in enumerate(results.tiers.items()):
        gains = {
            place: gain
            for place, work in enumerate(works)
            if (gain := ratio(rates, f"{work}/auto", f"{work}/portable"))
        }
        if gains:
            axes.bar(
                [place - 0.4 + (index + 0.5) * width for place in gains],
                [gain - floor for gain in gains.values()],
                width,
                bottom=floor,
                label=features or "plain C",
            )
    ticks = [work.replace(ENCODE, "encode").replace("/", "\nn = ") for work in works]
    axes.set_xticks(range(len(works)), ticks, fontsize=8)
    axes.set(ylabel="Times the speed of PORTABLE")
    use_log_scale(axes)


PLOTS = (
    Plot(
        "encoding",
        "Erasure encoding from memory",
        "10+4 shards of 1 MiB, used in turn. The dotted line carries ISA-L's GF(2^8) across.",
        partial(draw_encoding, "encode-10+4-memory"),
    ),
    Plot(
        "encoding-in-cache",
        "Erasure encoding in cache",
        "10+4 shards of 64 KiB. The dotted line carries ISA-L's GF(2^8) across.",
        partial(draw_encoding, ENCODE),
    ),
    Plot(
        "wide",
        "Encoding wide codes",
        "Shards of 64 bytes. The peers stop at 65,536 shards.",
        draw_wide,
    ),
    Plot(
        "multiplication",
        "Multiplication by backend",
        "Arrays of 1024 elements. Compare figures 1 and 3 of Luo, Bowers, Oprea and Xu.",
        speed_of("mul"),
    ),
    Plot(
        "division",
        "Division by backend",
        "Compare their figures 2 and 4. AUTO and PORTABLE share one inversion among many elements.",
        speed_of("div"),
    ),
    Plot(
        "multiplied-bytes",
        "Bytes multiplied",
        "Compare their figure 5(a).",
        speed_of("mul", in_bytes=True),
    ),
    Plot(
        "divided-bytes",
        "Bytes divided",
        "Compare their figure 5(b).",
        speed_of("div", in_bytes=True),
    ),
    Plot(
        "division-over-multiplication",
        "Division against multiplication",
        "Compare their figure 6.",
        draw_division_over_multiplication,
    ),
    Plot(
        "frontier",
        "Inversion: time against memory",
        "Lines are the optimal plans, as the measured costs of their steps predict them. "
        "Circles are the library's own inv and inv_vartime, measured.",
        draw_frontiers,
    ),
    Plot(
        "tiers",
        "Each CPU tier against the portable code",
        "AUTO with only the named features in use, over PORTABLE in the same process.",
        draw_tiers,
    ),
)


def save_plot(plot: Plot, machines: list[Results], path: Path) -> bool:
    """Writes nothing, and returns False, if no file has figures for it."""
    columns = min(len(machines), PANELS_IN_A_ROW)
    rows = -(-len(machines) // columns)
    figure = Figure(figsize=(6.4 * columns, 4.6 * rows), layout="constrained")
    figure.suptitle(plot.title, fontweight="bold")
    first: Axes | None = None
    for index, results in enumerate(machines):
        axes = figure.add_subplot(rows, columns, index + 1)
        plot.draw(axes, results)
        title = (
            f"{results.source}: {results.cpu}\n"
            f"{results.compiler}, {results.build}; {results.features or 'plain C'}"
        )
        axes.set_title(title, fontsize=9, parse_math=False)
        handles, labels = axes.get_legend_handles_labels()
        if not labels:
            axes.clear()
            axes.set_axis_off()
            axes.text(0.5, 0.5, f"{title}\n\nNot measured", ha="center", parse_math=False)
            continue
        distinct = dict(zip(labels, handles, strict=True))
        axes.legend(
            distinct.values(),
            distinct.keys(),
            fontsize=8,
            frameon=False,
            ncols=2 if max(map(len, labels)) > 12 else 4,
            loc="upper center",
            bbox_to_anchor=(0.5, -0.16),
        )
        axes.set_axisbelow(True)
        axes.grid(axis="y", alpha=0.3)
        if first is None:
            first = axes
        else:
            axes.sharey(first)
            first.autoscale(axis="y")
    if first is not None:
        figure.savefig(path, dpi=90)
    return first is not None
