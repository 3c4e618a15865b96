"""Poses from positions and rotations."""

# So that help() shows the names of types, and not all that they stand for.
from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray


def pose(
    position: ArrayLike = (0, 0, 0),
    rotation: ArrayLike | None = None,
    *,
    xyzw: ArrayLike | None = None,
    wxyz: ArrayLike | None = None,
) -> NDArray[np.float64]:
    """Matrices (..., 4, 4) from positions (..., 3), and rotation matrices (..., 3, 3).

    A quaternion (..., 4) may take the rotation's place, under the name of its order: `xyzw` as in
    SciPy and ROS, or `wxyz` as in MuJoCo and Isaac. Leading axes broadcast.
    """
    if sum(given is not None for given in (rotation, xyzw, wxyz)) > 1:
        raise ValueError("give only one of rotation, xyzw and wxyz")
    if xyzw is not None:
        turn = _turn("xyzw", _read("xyzw", xyzw, 4))
    elif wxyz is not None:
        turn = _turn("wxyz", np.roll(_read("wxyz", wxyz, 4), -1, axis=-1))
    else:
        turn = np.eye(3) if rotation is None else _read("rotation", rotation, 3, 3)
    shift = _read("position", position, 3)
    try:
        axes = np.broadcast_shapes(shift.shape[:-1], turn.shape[:-2])
    except ValueError:
        raise ValueError(
            f"the leading axes of position are {shift.shape[:-1]}, "
            f"which do not broadcast with the rotation's {turn.shape[:-2]}"
        ) from None
    matrix = np.zeros((*axes, 4, 4))
    matrix[..., :3, :3] = turn
    matrix[..., :3, 3] = shift
    matrix[..., 3, 3] = 1
    return matrix


def _read(name: str, value: ArrayLike, *last_axes: int) -> NDArray[np.float64]:
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold real numbers, but its dtype is {array.dtype}")
    if array.shape[-len(last_axes) :] != last_axes:
        expected = ", ".join(map(str, last_axes))
        raise ValueError(f"{name} has shape {array.shape}, but must be (..., {expected})")
    return array.astype(np.float64, copy=False)


def _turn(name: str, quaternion: NDArray[np.float64]) -> NDArray[np.float64]:
    length = np.linalg.norm(quaternion, axis=-1, keepdims=True)
    if not np.all(np.isfinite(length) & (length > 0)):
        raise ValueError(f"{name} must be finite and not zero")
    x, y, z, w = np.moveaxis(quaternion / length, -1, 0)
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))
