"""What several tests share."""

from collections.abc import Iterator

import pybullet
import pytest


@pytest.fixture
def bullet() -> Iterator[None]:
    """A PyBullet world with gravity, in this process."""
    pybullet.connect(pybullet.DIRECT)
    pybullet.setGravity(0, 0, -9.81)
    yield
    pybullet.disconnect()
