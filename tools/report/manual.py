"""Rewrites the manual's page of figures, and the plots that it shows, from one survey."""

import re
from pathlib import Path

from figures import TABLES
from plots import PLOTS, save_plot
from results import BadResultsError, Results

MARKED = re.compile(r"^<!-- figures: (.*) -->\n(?:(?!<!--).*\n)*<!-- end -->$", re.MULTILINE)
FULL_MEMORY = "1024 MiB"


class BadPageError(Exception):
    """Its text says what is wrong with the page."""


def with_figures(text: str, results: Results) -> str:
    def fill(marked: re.Match[str]) -> str:
        name = marked[1]
        if name not in TABLES:
            raise BadPageError(f'it asks for "{name}", which is not one of: {", ".join(TABLES)}')
        return f"<!-- figures: {name} -->\n\n{TABLES[name](results)}\n\n<!-- end -->"

    filled, count = MARKED.subn(fill, text)
    if count == 0 or count != text.count("<!-- figures:"):
        raise BadPageError('each table needs "<!-- figures: NAME -->" and then "<!-- end -->"')
    return filled


def update_manual(page: Path, results: Results) -> None:
    if not results.verdicts or not results.cliffs:
        raise BadResultsError(f"{results.source}: the manual needs a whole survey")
    if results.memory != FULL_MEMORY:
        raise BadResultsError(f"{results.source}: the manual needs a survey without --memory")
    try:
        text = with_figures(page.read_text(encoding="utf-8"), results)
        for plot in PLOTS:
            picture = f"plots/{plot.name}.png"
            if f"]({picture})" in text:
                (page.parent / "plots").mkdir(exist_ok=True)
                if not save_plot(plot, [results], page.parent / picture):
                    raise BadPageError(f"the survey has no figures for {picture}")
        page.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadPageError(f"{error.filename}: {error.strerror}") from None
    except (BadPageError, UnicodeError) as error:
        raise BadPageError(f"{page}: {error}") from None
