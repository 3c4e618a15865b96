"""The example's robot, against Pinocchio and coal."""

import numpy as np
import pinocchio as pin
import pytest
import ur5
from peers import CoalCell


@pytest.mark.parametrize("mode", ["hull", "trimesh"])
def test_the_verdicts_agree_with_coal(shared, mode):
    cell, angles = ur5.Cell(shared / "data", mode), ur5.random_angles(4000)
    expected = CoalCell(cell, hulls=mode == "hull").collides(angles)
    assert 0.2 < expected.mean() < 0.8
    np.testing.assert_array_equal(cell.scene.overlap_any(cell.poses(angles), tolerance=0), expected)


def test_poses_and_signed_distances_agree_with_coal(shared):
    cell, angles = ur5.Cell(shared / "data", "hull"), ur5.random_angles(50)
    peer, poses = CoalCell(cell, hulls=True), cell.poses(angles)
    np.testing.assert_allclose(poses, peer.poses(angles), atol=2e-6)

    expected = []
    for q in angles:
        pin.computeDistances(peer.model, peer.data, peer.geometry, peer.placed, q)
        expected.append([result.min_distance for result in peer.placed.distanceResults])
    found, expected = cell.scene.distances(poses, tolerance=1e-6).distance, np.array(expected)
    # The two mean different things by a depth in a mesh.
    is_comparable = (cell.scene.pairs[:, 1] < len(cell.joints)) | (expected > 0)
    assert (expected[is_comparable] < -0.01).any()
    np.testing.assert_allclose(found[is_comparable], expected[is_comparable], atol=2e-5)


def test_the_example_runs(shared, capsys):
    ur5.main(shared / "data", count=200)
    assert "of 200 configurations collide" in capsys.readouterr().out
