"""Seeds the tests, and gives them each field beside galois's."""

import os

import hypothesis
import pytest

from support import MODULI, SEED, Pair

# Where CI is set, the parent would otherwise be a profile that ignores the seed.
hypothesis.settings.register_profile(
    "seeded",
    parent=hypothesis.settings.get_profile("default"),
    max_examples=int(os.environ.get("GF2N_TEST_EXAMPLES", "10")),
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    config.option.hypothesis_seed = config.option.hypothesis_seed or str(SEED)


@pytest.fixture(scope="session", params=MODULI, ids=str)
def pair(request: pytest.FixtureRequest) -> Pair:
    return Pair(request.param)
