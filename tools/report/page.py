"""The page that holds the plots, the machines and the targets."""

from html import escape

from plots import Plot
from results import Results, Verdict

STYLE = """
body { font-family: sans-serif; margin: 2em; }
img { max-width: 100%; }
table { border-collapse: collapse; }
th, td { border-bottom: 1px solid #ccc; padding: 0.2em 0.8em; text-align: left; }
strong { color: #b00020; }
"""


def table(heads: list[str], rows: list[list[str]]) -> str:
    """The heads are text, and the cells are HTML."""
    lines = ["".join(f"<th>{escape(head)}</th>" for head in heads)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"


def machine_table(machines: list[Results]) -> str:
    rows = [[m.source, m.cpu, m.features, m.compiler, m.build, m.version] for m in machines]
    return table(
        ["File", "CPU", "Features in use", "Compiler", "Build", "libgf2n"],
        [[escape(cell) for cell in row] for row in rows],
    )


def ratio_cell(verdict: Verdict | None) -> str:
    if verdict is None or verdict.ratio is None:
        return "not measured"
    ratio = f"{verdict.ratio:.2f}"
    cell = f"<strong>{ratio}, missed</strong>" if verdict.is_miss else ratio
    return f"{cell} ({escape(verdict.peer)})" if verdict.peer else cell


def target_table(machines: list[Results]) -> str:
    columns = [{(v.name, v.against, v.target): v for v in m.verdicts} for m in machines]
    rows = [
        [escape(name), escape(against), f"{target:g}"]
        + [ratio_cell(column.get((name, against, target))) for column in columns]
        for name, against, target in {key: None for column in columns for key in column}
    ]
    return table(["Benchmark", "Against", "Target", *(m.source for m in machines)], rows)


def page_of(machines: list[Results], drawn: dict[Plot, bool]) -> str:
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        f"<title>libgf2n benchmarks</title>\n<style>{STYLE}</style>",
        "<h1>libgf2n benchmarks</h1>",
        machine_table(machines),
    ]
    for plot, has_picture in drawn.items():
        parts.append(f"<h2>{escape(plot.title)}</h2>")
        if has_picture:
            parts.append(f"<p>{escape(plot.caption)}</p>")
            parts.append(f'<img src="{plot.name}.png" alt="{escape(plot.title)}">')
        else:
            parts.append("<p>Not measured. <code>gf2n-bench --survey</code> measures it.</p>")
    if any(machine.verdicts for machine in machines):
        parts += ["<h2>Targets</h2>", "<p>Each is a ratio of speeds.</p>", target_table(machines)]
    return "\n".join(parts) + "\n</html>\n"
