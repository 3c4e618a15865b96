import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import bolt3d
from bolt3d import pose

SHAPES = [bolt3d.Sphere(0.5), bolt3d.Cuboid((1, 2, 1)), bolt3d.Capsule(0.2, 2)]


def test_a_scene_answers_as_its_pairs_do(scatter):
    scene, poses = pickle.loads(pickle.dumps(bolt3d.Scene(SHAPES))), scatter(4, 50, 3)
    assert scene.pairs.tolist() == [[0, 1], [0, 2], [1, 2]] and scene.shapes == SHAPES
    overlaps, found = scene.overlap_all(poses), scene.distances(poses)
    for pair, (a, b) in enumerate(scene.pairs):
        arguments = poses[:, :, a], SHAPES[a], poses[:, :, b], SHAPES[b]
        contact = bolt3d.contact(*arguments)
        expected = np.where(contact.hit, -contact.depth, bolt3d.distance(*arguments).distance)
        assert_array_equal(overlaps[..., pair], contact.hit)
        assert_allclose(found.distance[..., pair], expected, atol=2e-4)
    assert_allclose(
        found.point_a - found.point_b, found.normal * found.distance[..., None], atol=1e-3
    )
    assert overlaps.any()
    assert_array_equal(scene.overlap_any(poses), overlaps.any(axis=-1))
    assert_array_equal(scene.distance(poses).pair, found.distance.argmin(axis=-1))
    assert_array_equal(scene.distances(poses, max_distance=1).hit, found.distance <= 1)

    assert scene.overlap_any(poses[0, 0]) is bool(overlaps[0, 0].any())
    assert_array_equal(scene.distances(poses[0, 0]).distance, found.distance[0, 0])


def test_a_path_stops_at_its_first_contact():
    scene, paths = bolt3d.Scene([bolt3d.Sphere(1)] * 2), np.tile(np.eye(4), (2, 3, 2, 1, 1))
    paths[:, :, 0, 0, 3] = [(9, 6, -10), (9, 6, 3)]
    hits = scene.time_of_impact(paths)
    assert (hits.hit.tolist(), hits.segment.tolist()) == ([True, False], [1, -1])
    assert scene.time_of_impact(paths[0]).fraction == pytest.approx(0.25, abs=1e-4)


def test_a_scene_without_pairs_or_shapes_never_collides(scatter):
    for count in 3, 0:
        scene, poses = bolt3d.Scene(SHAPES[:count], []), scatter(2, count)
        assert not scene.overlap_any(poses).any() and not scene.distance(poses).hit.any()
        assert scene.distances(poses).shape == (2, 0) and not scene.time_of_impact(poses)


def test_bad_pairs_and_poses_are_named():
    with pytest.raises(ValueError, match=r"pair 0 is \[0, 3\]"):
        bolt3d.Scene(SHAPES, [(0, 3)])
    with pytest.raises(TypeError, match=r"shapes\[1\]"):
        bolt3d.Scene([SHAPES[0], None])
    scene, poses = bolt3d.Scene(SHAPES), pose(np.zeros((5, 3, 3)))
    with pytest.raises(ValueError, match=r"poses has shape \(5, 2, 4, 4\), .* \(\.\.\., 3, 4, 4\)"):
        scene.overlap_any(poses[:, :2])
    with pytest.raises(ValueError, match=r"path has shape \(3, 4, 4\), .* waypoints"):
        scene.time_of_impact(poses[0])
    poses[4, 1, 0, 0] = 2
    with pytest.raises(ValueError, match=r"poses\[4, 1\] is not a rigid transform"):
        scene.overlap_any(poses)
