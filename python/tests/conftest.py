import os
from pathlib import Path

import numpy as np
import pytest

import bolt3d


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def shared():
    if "BOLT_SHARED" not in os.environ:
        pytest.skip("needs BOLT_SHARED")
    return Path(os.environ["BOLT_SHARED"])


@pytest.fixture(scope="session")
def mug(root):
    return bolt3d.load_model(root / "fixtures/mug.obj")


@pytest.fixture
def scatter():
    """Makes random poses along these axes."""
    rng = np.random.default_rng(0)
    return lambda *axes: bolt3d.pose(
        rng.uniform(-2, 2, (*axes, 3)), xyzw=rng.normal(size=(*axes, 4))
    )


@pytest.fixture
def four_threads():
    bolt3d.set_num_threads(4)
    yield
    bolt3d.set_num_threads(None)
