"""The installed package, and the manual's examples."""

import doctest
import importlib.metadata
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gf2n

ROOT = Path(__file__).parents[2]


def output_of(program: str, **environment: str) -> str:
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, text=True, env=os.environ | environment).strip()


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "python/src/gf2n/__init__.py"])
def test_examples(page: str) -> None:
    text = re.sub(r'(?m)^(```|""")$', "", (ROOT / page).read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


def test_it_has_the_library_s_version_and_its_types() -> None:
    assert importlib.metadata.version("gf2n") == gf2n.__version__
    assert {"py.typed", "_native.pyi"} <= {
        path.name for path in Path(gf2n.__file__).parent.iterdir()
    }


def test_it_picks_its_code_at_run_time() -> None:
    program = "import gf2n; F = gf2n.Field(64); print(F.code_path, (F.Random(99, seed=1)**9).sum())"
    best_path, best_sum = output_of(program).split()
    plain_path, plain_sum = output_of(program, GF2N_DISABLE="all").split()
    assert best_sum == plain_sum
    assert "portable" in plain_path
    assert ("portable" in best_path) == (not {"pclmul", "pmull"} & set(gf2n.cpu_features().split()))
