"""PyBullet loads the URDF and SDF, and treats them as MuJoCo does."""

from pathlib import Path
from typing import Any

import numpy as np
import pybullet
import pytest

from program import cook, cup, painted, save

pytestmark = [
    pytest.mark.usefixtures("bullet"),
    pytest.mark.parametrize("extension", ["urdf", "sdf"]),
]


def load(path: Path) -> Any:
    if path.suffix == ".sdf":
        return pybullet.loadSDF(str(path))[0]
    return pybullet.loadURDF(str(path))


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        (["--mode", "hull"], True),
        (["--mode", "hull", "--fixed"], False),
        (["--mode", "hull", "--fixed", "--mesh-format", "stl"], False),
        (["--mode", "trimesh"], False),
    ],
)
def test_only_a_free_asset_falls(
    tmp_path: Path, extension: str, options: list[str], moves: bool
) -> None:
    body = load(cook(save(cup(), tmp_path / "cup.obj"), extension, *options)[0])
    link = pybullet.getNumJoints(body) - 1
    before = pybullet.getAABB(body, link)
    for _ in range(100):
        pybullet.stepSimulation()
    assert before[1][2] == pytest.approx(0.1, abs=0.02)
    assert (pybullet.getAABB(body, link) != before) == moves


@pytest.mark.parametrize("mode", ["decompose", "trimesh"])
def test_a_ball_comes_to_rest_in_a_fixed_cup(tmp_path: Path, extension: str, mode: str) -> None:
    load(cook(save(cup(), tmp_path / "cup.obj"), extension, "--fixed", "--mode", mode)[0])
    shape = pybullet.createCollisionShape(pybullet.GEOM_SPHERE, radius=0.02)
    ball = pybullet.createMultiBody(0.1, shape, basePosition=[0, 0, 0.15])
    for _ in range(300):
        pybullet.stepSimulation()
    assert pybullet.getBasePositionAndOrientation(ball)[0][2] == pytest.approx(0.03, abs=0.004)


def test_the_texture_is_drawn_the_right_way_up(tmp_path: Path, extension: str) -> None:
    load(cook(painted(tmp_path / "cup.glb"), extension, "--mode", "hull")[0])
    view = pybullet.computeViewMatrix([0.3, 0, 0.05], [0, 0, 0.05], [0, 0, 1])
    lens = pybullet.computeProjectionMatrixFOV(20, 1, 0.1, 1)
    pixels = np.reshape(pybullet.getCameraImage(16, 16, view, lens)[2], (16, 16, 4))
    assert [int(pixels[row, 8, :3].argmax()) for row in (3, 12)] == [0, 2]
