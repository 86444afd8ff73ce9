"""Turns JSON files from gf2n-bench into a page of plots, one CPU beside another."""

import argparse
import sys
from pathlib import Path

from manual import BadPageError, update_manual
from page import page_of
from plots import PLOTS, save_plot
from results import BadResultsError, Results, read_results


def write_report(machines: list[Results], directory: Path) -> Path:
    directory.mkdir(parents=True, exist_ok=True)
    drawn = {plot: save_plot(plot, machines, directory / f"{plot.name}.png") for plot in PLOTS}
    page = directory / "index.html"
    page.write_text(page_of(machines, drawn), encoding="utf-8", errors="replace")
    return page


def main() -> int:
    parser = argparse.ArgumentParser(prog="report", description=__doc__)
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="from --survey or --benchmark_out"
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("report"),
        metavar="DIRECTORY",
        help="for index.html and the plots",
    )
    parser.add_argument(
        "--manual",
        type=Path,
        metavar="PAGE",
        help="in place of the report, rewrite this page's marked tables and its plots",
    )
    arguments = parser.parse_args()
    if arguments.manual and len(arguments.files) > 1:
        parser.error("--manual takes the figures of one survey")
    try:
        machines = [read_results(path) for path in arguments.files]
        if arguments.manual:
            update_manual(arguments.manual, machines[0])
        print(arguments.manual or write_report(machines, arguments.out))
    except (BadResultsError, BadPageError) as error:
        print(f"report: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"report: cannot write in {arguments.out}: {error.strerror}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
