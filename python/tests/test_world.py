import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import bolt3d
from bolt3d import pose

BALL = bolt3d.Sphere(0.5)
DOWN = [(0, 9, 0), (3, 9, 0), (6, 9, 0), (9, 9, 0)], (0, -20, 0)


@pytest.fixture
def world():
    world = bolt3d.World()
    assert world.insert(pose(), bolt3d.HalfSpace((0, 1, 0)), static=True) == 0
    assert world.insert(pose([(0, 2, 0), (3, 2, 0)]), BALL, layers=2).tolist() == [1, 2]
    assert world.insert(pose((6, 2, 0)), BALL, sensor=True) == 3
    return world


def test_rays_see_what_their_filter_lets_them(world):
    assert world.raycast(*DOWN).collider.tolist() == [1, 2, 0, 0]
    assert world.raycast(*DOWN, mask=2).collider.tolist() == [1, 2, -1, -1]
    assert world.raycast(*DOWN, mask=~2).collider.tolist() == [0] * 4
    assert world.raycast(*DOWN, exclude=1, sensors=True).collider.tolist() == [0, 2, 3, 0]
    assert world.raycast_any(*DOWN, exclude=[0, 2]).hit.tolist() == [True, False, False, False]
    assert world.raycast_all(*DOWN).collider.tolist() == [1, 0, 2, 0, 0, 0]
    with pytest.raises(TypeError, match="'max_distance'"):
        world.raycast(*DOWN, max_distance=3)


def test_shapes_and_points_find_colliders(world):
    above, sunk = pose((3, 5, 0)), pose((3, 2.9, 0))
    assert world.shapecast(above, (0, -9, 0), BALL).distance == pytest.approx(2)
    assert world.time_of_impact(above, pose((3, 1, 0)), BALL).fraction == pytest.approx(
        0.5, abs=1e-3
    )
    assert (world.distance(above, BALL).collider, world.distance(above, BALL).distance) == (2, 2)
    assert world.overlap_any([above, sunk], BALL).collider.tolist() == [-1, 2]
    assert world.overlap_all(pose((3, 1, 0)), bolt3d.Sphere(1.5)).collider.tolist() == [0, 2]
    assert world.contact(sunk, BALL).depth == pytest.approx(0.1)
    assert_allclose(world.depenetration(sunk, BALL, 1).move, (0, 0.1, 0), atol=1e-3)
    assert world.contains_point((0, -1, 0)) and not world.contains_point((0, 1, 0))
    assert world.closest_point((3, 4, 0)).point.tolist() == [3, 2.5, 0]


def test_edits_show_at_once_and_survive_pickling(world):
    world.remove(1)
    world.set_pose([2, 3], pose([(0, 0, 0), (0, 0.75, 0)]))
    world.set_shape(2, bolt3d.Sphere(0.4))
    world = pickle.loads(pickle.dumps(world))
    assert (list(world), 1 in world, repr(world)) == ([0, 2, 3], False, "World(<3 colliders>)")
    assert world.pairs().tolist() == [[0, 2], [2, 3]]
    assert world.shape(2) == bolt3d.Sphere(0.4) and world.pose(3)[1, 3] == 0.75
    assert world.insert(pose(), BALL) == 4
    with pytest.raises(KeyError, match="collider 1 "):
        world.set_pose([3, 1], pose(np.ones((2, 3))))
    assert world.pose(3)[1, 3] == 0.75


def test_a_character_walks_jumps_and_stops_at_a_wall():
    world = bolt3d.World()
    floor = world.insert(pose(), bolt3d.HalfSpace((0, 0, 1)))
    wall = world.insert(pose((3, 0, 0)), bolt3d.HalfSpace((-1, 0, 0)))
    hero, heights = bolt3d.Character((0, 0, 0), radius=0.5, up=(0, 0, 1), gravity=10), []
    for frame in range(120):
        if frame == 10:
            hero.jump(4)
            hero = pickle.loads(pickle.dumps(hero))
        hero.update(world, (3, 0, 0), 1 / 60)
        heights.append(hero.position[2])
    assert max(heights) == pytest.approx(0.8, abs=0.05)
    assert_allclose(hero.position, (2.5, 0, 0), atol=2e-3)
    assert hero.is_supported and hero.ground.collider == floor
    assert wall in hero.touches[~hero.touches.is_ground].collider

    hero.set_settings(height=1)
    world.insert(pose((0, 0, 1.5)), bolt3d.HalfSpace((0, 0, -1)))
    assert hero.has_room(world, 1.2) and not hero.has_room(world, 1.8)
    with pytest.raises(ValueError, match="body_kind"):
        hero.set_settings(body_kind="cone")
