"""Reading elements and polynomials. A modulus is read by the C library."""

import json
import re

from ._errors import TextError

_TERM = re.compile(
    r"(?P<factor>0x[0-9a-f]+|[0-9]+)?"
    r"(?:(?(factor)\s*\*?\s*)(?P<letter>[^\W\d_])(?:\s*(?:\^|\*\*)\s*(?P<degree>[0-9]{1,18}))?)?",
    re.IGNORECASE,
)


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")


def read_terms(text: str) -> dict[int, int]:
    """The coefficient of each degree, in a sum such as 3x^2 + x + 0x1f. A minus is a plus."""
    terms: dict[int, int] = {}
    letters = set()
    for part in re.split("[+-]", text):
        term = _TERM.fullmatch(part.strip())
        if term is None or not term[0] or len(term["factor"] or "") > 4000:
            raise TextError(f"cannot read the term {quoted(part.strip())} of {quoted(text)}")
        degree = int(term["degree"] or 1) if term["letter"] else 0
        letters.add(term["letter"])
        if degree in terms or len(letters - {None}) > 1:
            raise TextError(f"{quoted(text)} repeats a degree, or has two variables")
        factor = (term["factor"] or "1").lower()
        terms[degree] = int(factor, 16 if factor.startswith("0x") else 10)
    return terms


def write_terms(terms: dict[int, int]) -> str:
    """As galois writes them."""
    parts = []
    for degree, factor in sorted(terms.items(), reverse=True):
        power = "" if degree == 0 else "x" if degree == 1 else f"x^{degree}"
        parts.append(power if factor == 1 and power else f"{factor}{power}")
    return " + ".join(parts) or "0"


def read_elements(text: str, bits: int) -> object:
    """An integer as Python writes it, a polynomial over GF(2), or nested lists of decimals."""
    if text.lstrip().startswith("["):
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            cause = (
                "it was shortened for printing" if "..." in text else "it is no list of integers"
            )
            raise TextError(f"cannot read {quoted(text)}: {cause}") from None
    try:
        return int(text, 0)
    except ValueError:
        terms = read_terms(text)
    if re.search(r"\d[^\W\d]", text):  # such as 1b, which would pass for 1 times the variable b
        raise TextError(f"cannot read {quoted(text)}: hexadecimal is written like 0x1b")
    if max(terms) >= bits or max(terms.values()) > 1:
        raise TextError(f"{quoted(text)} is no polynomial over GF(2) of degree below {bits}")
    return sum(factor << degree for degree, factor in terms.items())
