"""The queries that the judge does not ask, and each option."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import bolt3d
from bolt3d import pose

EYE, BALL, CUBE = np.eye(4), bolt3d.Sphere(0.5), bolt3d.Cuboid((1, 1, 1))
ROW = bolt3d.Composite([(pose((x, 0, 0)), CUBE) for x in range(3)])
SQUARE = [(0, 0, 0), (0, 0, 4), (4, 0, 0), (4, 0, 4)], [(0, 1, 2), (2, 1, 3)]


def test_options_change_what_counts():
    pair = pose((0, 1.1, 0)), BALL, EYE, CUBE
    assert not bolt3d.overlap(*pair) and bolt3d.overlap(*pair, tolerance=0.2)
    assert bolt3d.distance(*pair, max_distance=0.05).distance == np.inf
    assert not bolt3d.contact(*pair)
    assert bolt3d.contact(*pair, prediction=0.2).depth == pytest.approx(-0.1)

    slide = pose((0, 1, 0)), (1, 0, 0), CUBE, EYE, ROW
    assert bolt3d.shapecast(*slide) and not bolt3d.shapecast(*slide, leaving_ignored=True)
    from_below = (1, -1, 2), (0, 2, 0), EYE, bolt3d.TriMesh(*SQUARE)
    hit = bolt3d.raycast(*from_below)
    assert hit.is_back_face and not bolt3d.raycast(*from_below, back_faces_culled=True)
    assert_allclose(hit.barycentric, [0.25, 0.5, 0.25])


def test_a_list_says_which_query_each_row_answers():
    found = bolt3d.contacts(
        pose([(0.5, 0.9, 0), (9, 9, 9), (2, 0.8, 0)]), CUBE.scaled(0.9), EYE, ROW
    )
    assert (found.index.tolist(), found.child_b.tolist()) == ([0, 0, 2], [0, 1, 2])
    assert_allclose(found.depth, [0.05, 0.05, 0.15], atol=1e-6)
    assert found and not bolt3d.contacts(pose((9, 9, 9)), CUBE, EYE, ROW)


@pytest.mark.parametrize("cache", [None, bolt3d.Cache()])
def test_patches_merge_what_manifolds_keep_apart(cache):
    resting = pose((0.5, 0.9, 0)), CUBE, EYE, ROW
    assert bolt3d.overlap(*resting, cache=cache)
    assert bolt3d.manifolds(*resting, cache=cache).group.tolist() == [0] * 4 + [1] * 4
    patch = bolt3d.patches(*resting, cache=cache)
    assert (
        patch.group.tolist() == [0] * 4 and len({*zip(patch.id, patch.child_b, strict=True)}) == 4
    )
    assert_allclose(patch.point_b - patch.point_a, [(0, 0.1, 0)] * 4, atol=1e-6)


def test_materials_can_keep_patches_apart():
    resting = pose((2, 0.45, 2)), CUBE, EYE, bolt3d.TriMesh(*SQUARE, attributes=[7, 8])
    assert bolt3d.patches(*resting).group.max() == 0
    assert bolt3d.patches(*resting, materials_apart=True).group.max() == 1


def test_a_cache_pickles_and_is_for_one_pair():
    cache = pickle.loads(pickle.dumps(bolt3d.Cache(reuse_distance=0.5)))
    assert repr(cache) == "Cache(reuse_distance=0.5, reuse_angle=0.0)"
    with pytest.raises(ValueError, match="cache"):
        bolt3d.overlap([EYE], BALL, EYE, BALL, cache=cache)


def test_depenetration_is_free_a_move_or_stuck():
    found = bolt3d.depenetration(pose([(1, 5, 0), (1, 0.8, 0), (1, 0, 0)]), CUBE, EYE, ROW, 0.5)
    assert (found.hit.tolist(), found.is_stuck.tolist()) == ([0, 1, 1], [0, 0, 1])
    assert_allclose(found.move, [(0, 0, 0), (0, 0.2, 0), (np.nan,) * 3], atol=1e-3)


def test_rays_have_a_length_an_exit_and_crossings():
    ray = (-3, 0, 0), (1, 0, 0), EYE, ROW
    assert not bolt3d.raycast(*ray) and not bolt3d.raycast(*ray, length=2)
    assert bolt3d.raycast(*ray, length=np.inf).distance == pytest.approx(2.5)
    assert bolt3d.raycast_any(*ray, length=9)
    assert bolt3d.ray_exit(*ray, length=9).distance == pytest.approx(5.5, abs=1e-3)
    assert_allclose(bolt3d.raycast_all(*ray, length=9).distance, [2.5, 3.5, 4.5], atol=1e-5)
    assert not bolt3d.raycast((np.nan, 0, 0), (1, 0, 0), EYE, ROW)
    with pytest.raises(ValueError, match="length is -1"):
        bolt3d.raycast(*ray, length=-1)


def test_a_swinging_bar_meets_a_pin():
    bar, pin, still = bolt3d.Capsule(0.01, 4), bolt3d.Sphere(0.01), pose((1, 1, 0))
    hit = bolt3d.time_of_impact(EYE, pose(xyzw=(0, 0, 1, 1)), bar, still, still, pin)
    assert hit.fraction == pytest.approx(0.491, abs=1e-3)


def test_points_are_inside_or_near():
    points = [(0, 0.25, 0), (0, 2, 0)], EYE, CUBE
    assert bolt3d.contains_point(*points).tolist() == [True, False]
    assert bolt3d.signed_distance(*points).tolist() == [-0.25, 1.5]
    assert bolt3d.closest_point(*points).point.tolist() == [[0, 0.5, 0]] * 2
    assert bolt3d.closest_point(*points, max_distance=1).hit.tolist() == [True, False]
