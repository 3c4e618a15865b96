"""What arguments may be, and how answers come back."""

import pickle

import numpy as np
import pytest

import bolt3d
from bolt3d import pose

BALL, BOX, EYE = bolt3d.Sphere(0.5), bolt3d.Cuboid((2, 1, 3)), np.eye(4)


def test_leading_axes_broadcast_and_each_answer_is_that_of_a_single_call(scatter):
    a, b = scatter(3, 1, 5), scatter(4, 1)
    batch = bolt3d.contact(a, BALL, b, BOX)
    assert batch.shape == (3, 4, 5) and batch.normal.shape == (3, 4, 5, 3)
    assert batch.hit.any() and not batch.hit.all()
    for i, j, k in np.ndindex(batch.shape):
        single = bolt3d.contact(a[i, 0, k], BALL, b[j, 0], BOX)
        np.testing.assert_equal(batch[i, j, k].to_dict(), single.to_dict())


def test_an_empty_batch_has_empty_answers():
    assert bolt3d.distance(np.empty((0, 2, 4, 4)), BALL, EYE, BOX).normal.shape == (0, 2, 3)
    assert len(bolt3d.contacts(np.empty((0, 4, 4)), BALL, EYE, BOX)) == 0


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), offset=1).reshape(array.shape)


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        unaligned,
        lambda it: np.repeat(it, 2, axis=0)[::2],
        lambda it: it[::-1].copy()[::-1],
        lambda it: it.astype(np.float32),
        lambda it: it.astype(np.float32, order="F"),
        lambda it: it.astype(np.float16),
        lambda it: it.astype(np.longdouble),
        lambda it: it.astype(">f8"),
        lambda it: it.astype(">f4"),
    ],
)
def test_any_float_type_or_layout_is_taken(scatter, convert):
    for poses in scatter(500), scatter():
        found = bolt3d.distance(convert(poses), BOX, np.eye(4, dtype=int), BALL).distance
        np.testing.assert_allclose(
            found, bolt3d.distance(poses, BOX, EYE, BALL).distance, atol=3e-3
        )


def test_every_rotation_is_read_as_it_is(scatter):
    half_turns = pose(xyzw=[*np.eye(4), (1, 1, 0, 0), (0, 1, -1, 0), (1, 1, 1, 0), (1, 1, 1, 1)])
    poses = np.concatenate([scatter(1000), half_turns])
    composite = bolt3d.Composite([(it, BALL) for it in poses])
    np.testing.assert_allclose([it for it, _ in composite.children], poses, atol=1e-6)


def changed(row, column, value):
    matrix = np.eye(4)
    matrix[row, column] = value
    return matrix


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        (np.eye(3), ValueError, r"pose_b has shape \(3, 3\), but must be \(\.\.\., 4, 4\)"),
        (1.0, ValueError, r"pose_b has shape \(\)"),
        ([[1, 2], [3]], ValueError, "pose_b: "),
        (EYE.astype(complex), TypeError, "pose_b must hold real numbers, .* complex128"),
        ("pose", TypeError, "pose_b must hold real numbers"),
        (None, TypeError, "pose_b must hold real numbers"),
        (changed(0, 0, 1.01), ValueError, "pose_b is not a rigid transform: it scales"),
        (changed(0, 1, 0.1), ValueError, "pose_b is not a rigid transform: it scales or shears"),
        (changed(2, 2, -1), ValueError, "pose_b is not a rigid transform: it mirrors"),
        (pose((1, 2, 3)).T, ValueError, r"its last row is \[1.0, 2.0, 3.0, 1.0\]"),
        (changed(1, 3, np.nan), ValueError, "pose_b is not a rigid transform: it holds NaN"),
        (changed(1, 3, 1e300), ValueError, "it holds 1e300"),
        ([[[EYE, EYE]], [[EYE, 0 * EYE]]], ValueError, r"pose_b\[1, 0, 1\] is not a rigid"),
        ([EYE] * 3, ValueError, r"leading axes of pose_b are \(3,\), .* \(2,\)"),
    ],
)
def test_a_bad_pose_is_named(given, error, message):
    with pytest.raises(error, match=message):
        bolt3d.overlap([EYE, EYE], BALL, given, BOX)


def test_a_bad_shape_is_named():
    with pytest.raises(TypeError, match="^a must be a Shape, not ndarray"):
        bolt3d.overlap(BALL, EYE, BOX, EYE)


def test_a_batch_that_cannot_fit_is_an_error():
    points = np.zeros((1 << 20, 3), np.float32)
    with pytest.raises((MemoryError, ValueError)):
        bolt3d.raycast(points[:, None, None], points[:, None], [EYE] * 64, BALL)


def test_what_has_no_meaning_is_marked():
    hits = bolt3d.raycast([(0, 3, 0), (9, 3, 0), (0, 0, 0)], (0, -5, 0), EYE, BALL)
    assert hits.hit.tolist() == [True, False, True]
    assert hits.has_normal.tolist() == [True, False, False]
    assert hits.distance.tolist() == [2.5, np.inf, 0]
    assert np.isnan(hits.point[1]).all() and (hits.child == -1).all()


def test_answers_index_test_print_and_pickle():
    hits = bolt3d.raycast([(0, 3, 0), (9, 3, 0)], (0, -5, 0), EYE, BALL)
    assert [bool(hit) for hit in hits] == [True, False]
    assert hits[hits.hit].point.tolist() == hits[..., :1].point.tolist() == [[0, 0.5, 0]]
    with pytest.raises(ValueError, match="ambiguous"):
        bool(hits)
    assert repr(hits[1]) == "RayHit(hit=False)"
    assert repr(hits[0]) == (
        "RayHit(hit=True, distance=2.5, fraction=0.5, point=(0, 0.5, 0), normal=(0, 1, 0))"
    )
    assert repr(hits).startswith("RayHit(shape=(2,): hit, distance")
    np.testing.assert_equal(pickle.loads(pickle.dumps(hits)).to_dict(), hits.to_dict())


def test_a_pose_is_made_from_either_order_of_quaternion():
    expected = [[0, -1, 0, 1], [1, 0, 0, 2], [0, 0, 1, 3], [0, 0, 0, 1]]
    np.testing.assert_allclose(pose((1, 2, 3), xyzw=(0, 0, 2, 2)), expected, atol=1e-15)
    np.testing.assert_allclose(pose((1, 2, 3), wxyz=(2, 0, 0, 2)), expected, atol=1e-15)
    np.testing.assert_equal(pose((1, 2, 3), np.array(expected)[:3, :3]), expected)
    with pytest.raises(ValueError, match=r"rotation has shape \(4,\)"):
        pose((0, 0, 0), (0, 0, 0, 1))
