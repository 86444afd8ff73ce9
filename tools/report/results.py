"""Reads the JSON of gf2n-bench, from --survey or from --benchmark_out."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

MAX_FILE_SIZE = 256 << 20
PEER_KEY = "gf2n_peer_"

T = TypeVar("T")


class BadResultsError(Exception):
    """Its text says what is wrong with a file."""


@dataclass(frozen=True)
class Rate:
    """In a second."""

    items: float
    bytes: float


Rates = dict[str, Rate]


@dataclass(frozen=True)
class Verdict:
    name: str
    against: str
    ratio: float | None
    target: float
    peer: str  # with its version; empty if the other side is ours

    @property
    def is_miss(self) -> bool:
        return self.ratio is not None and self.ratio < self.target


@dataclass(frozen=True)
class Cliff:
    """The worst ratio of times in one field."""

    field: str
    call: str
    length: int
    ratio: float
    target: float


@dataclass(frozen=True)
class Inversion:
    bytes: float
    cycles: float


@dataclass(frozen=True)
class Frontier:
    degree: int
    planned: list[Inversion]
    measured: list[Inversion]


@dataclass(frozen=True)
class Results:
    source: str
    cpu: str
    features: str
    compiler: str
    build: str
    version: str
    memory: str  # how much the benchmarks from memory use
    peers: dict[str, str]  # each one's version, by the start of its implementations' names
    rates: Rates
    verdicts: list[Verdict]
    cliffs: dict[str, list[Cliff]]  # by their kind
    tiers: dict[str, Rates]  # by the features in use
    frontiers: list[Frontier]


def member(value: object, key: str, kind: type[T]) -> T:
    found = value.get(key) if isinstance(value, dict) else None
    if not isinstance(found, kind):
        raise BadResultsError(f'it is damaged: "{key}" is missing or of the wrong type')
    return found


def text(value: dict[str, object], key: str) -> str:
    """One that the files of release 1.0 lack."""
    return member(value, key, str) if key in value else ""


def number(value: object, key: str) -> float:
    found = member(value, key, float)
    if not (math.isfinite(found) and 0 <= found < 1e30):
        raise BadResultsError(f'it is damaged: "{key}" is {found}')
    return found


def entries(value: object, key: str) -> list[dict[str, object]]:
    """The objects of a list that may be absent."""
    found: list[dict[str, object]] = (
        member(value, key, list) if isinstance(value, dict) and key in value else []
    )
    if not all(isinstance(entry, dict) for entry in found):
        raise BadResultsError(f'it is damaged: "{key}" holds something other than objects')
    return found


def best_rates(value: object) -> Rates:
    """Each benchmark counts with its best repetition."""
    best: Rates = {}
    for run in entries(value, "benchmarks"):
        if run.get("error_message") == "the result is wrong":
            raise BadResultsError(f"{run.get('name')} gave a wrong result")
        if run.get("run_type") == "aggregate" or run.get("error_occurred") or run.get("skipped"):
            continue
        name = member(run, "name", str)
        rate = Rate(number(run, "items_per_second"), number(run, "bytes_per_second"))
        if rate.items > 0 and rate.bytes > best.get(name, Rate(0, 0)).bytes:
            best[name] = rate
    return best


def verdict_of(entry: dict[str, object]) -> Verdict:
    ratio = None if entry.get("ratio") is None else number(entry, "ratio")
    name, against = member(entry, "name", str), member(entry, "against", str)
    return Verdict(name, against, ratio, number(entry, "target"), text(entry, "peer"))


def cliffs_of(document: object) -> dict[str, list[Cliff]]:
    cliffs: dict[str, list[Cliff]] = {}
    for entry in entries(document, "cliffs"):
        for kind in ("short_array", "scale_add"):
            worst = member(entry, kind, dict)
            field, call = member(entry, "field", str), member(worst, "call", str)
            length, ratio, target = (number(worst, key) for key in ("length", "ratio", "target"))
            cliffs.setdefault(kind, []).append(Cliff(field, call, int(length), ratio, target))
    return cliffs


def frontier_of(entry: object) -> Frontier:
    planned, measured = (
        [
            Inversion(number(point, "bytes"), number(point, "cycles"))
            for point in entries(entry, key)
        ]
        for key in ("planned", "measured")
    )
    return Frontier(int(number(entry, "degree")), planned, measured)


def parse(content: bytes) -> object:
    if not content.strip():
        raise BadResultsError("it is empty")
    try:
        return json.loads(content, parse_int=float)
    except (ValueError, RecursionError) as error:
        if b'"context"' in content[:64]:
            raise BadResultsError(f"it is cut short or damaged ({error})") from None
        raise BadResultsError("it is not the JSON of gf2n-bench") from None


def results_of(source: str, document: object) -> Results:
    context = document.get("context") if isinstance(document, dict) else None
    if not isinstance(context, dict) or "gf2n_version" not in context:
        raise BadResultsError("it is JSON, but not from gf2n-bench")
    rates = best_rates(document)
    if not rates:
        raise BadResultsError("it holds no single runs; were only aggregates written?")
    features = member(context, "gf2n_cpu_features", str)
    tiers = {member(tier, "features", str): best_rates(tier) for tier in entries(document, "tiers")}
    return Results(
        source=source,
        cpu=member(context, "gf2n_cpu", str),
        features=features,
        compiler=member(context, "gf2n_compiler", str),
        build=member(context, "gf2n_build", str),
        version=member(context, "gf2n_version", str),
        memory=text(context, "gf2n_memory"),
        peers={
            key.removeprefix(PEER_KEY): text(context, key)
            for key in context
            if key.startswith(PEER_KEY)
        },
        rates=rates,
        verdicts=[verdict_of(entry) for entry in entries(document, "targets")],
        cliffs=cliffs_of(document),
        tiers=tiers or {features: rates},
        frontiers=[frontier_of(entry) for entry in entries(document, "frontiers")],
    )


def read_results(path: Path) -> Results:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_SIZE + 1)
        if len(content) > MAX_FILE_SIZE:
            raise BadResultsError("it is too large to be the JSON of gf2n-bench")
        return results_of(path.name, parse(content))
    except OSError as error:
        raise BadResultsError(f"{path}: cannot read it: {error.strerror}") from None
    except BadResultsError as error:
        raise BadResultsError(f"{path}: {error}") from None
