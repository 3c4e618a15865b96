"""Checks a UR5 against itself and a shelf in 10,000 configurations, with Pinocchio for kinematics.

python ur5.py ../shared/data
"""

import sys
import time
from pathlib import Path
from typing import Literal

import numpy as np
import pinocchio as pin
from numpy.typing import NDArray

import bolt3d

Array = NDArray[np.floating]

URDF = "robots/example-robot-data/robots/ur_description/urdf/ur5_robot.urdf"
SRDF = "robots/example-robot-data/robots/ur_description/srdf/ur5.srdf"
SHELF = "parts/shelf.stl"

# The shelf's file has Y up. It stands in front of the robot, whose base is 0.9 above the floor.
SHELF_POSE = bolt3d.pose((0.95, 0, -0.9), xyzw=(1, 0, 0, 1))


class Cell:
    """The robot and the shelf. The links are their hulls or their own triangles."""

    def __init__(self, data: Path, mode: Literal["hull", "trimesh"]) -> None:
        self.model = pin.buildModelFromUrdf(str(data / URDF))
        self.geometry = pin.buildGeomFromUrdf(
            self.model, str(data / URDF), pin.COLLISION, package_dirs=[str(data / "robots")]
        )
        self.geometry.addAllCollisionPairs()
        pin.removeCollisionPairs(self.model, self.geometry, str(data / SRDF))

        robot = bolt3d.load_robot(data / URDF, mode=mode)
        frames = [self.model.frames[self.model.getFrameId(link, pin.BODY)] for link in robot.links]
        self.joints = [frame.parentJoint for frame in frames]
        offsets = np.array([frame.placement for frame in frames]) @ robot.offsets
        self.offsets = offsets.astype(np.float32)
        self.terms = {joint: rodrigues(self.model, joint) for joint in range(1, self.model.njoints)}

        # Pinocchio and Bolt both keep the file's order. The base cannot reach the shelf.
        self.shelf = bolt3d.load_model(data / SHELF)
        pairs = [(pair.first, pair.second) for pair in self.geometry.collisionPairs]
        pairs += [(link, len(robot.shapes)) for link in range(1, len(robot.shapes))]
        shapes = [*robot.shapes, bolt3d.TriMesh(self.shelf.vertices, self.shelf.faces)]
        self.scene = bolt3d.Scene(shapes, pairs)

    def poses(self, angles: Array) -> Array:
        """The poses (N, shapes, 4, 4) for angles (N, joints).

        Pinocchio's own kinematics take one configuration at a time, and from Python that costs more
        than the collisions do. So this takes its model, and runs down the chain with whole arrays.
        """
        joints = [np.broadcast_to(np.eye(4, dtype=np.float32), (len(angles), 4, 4))]
        for joint, angle in enumerate(angles.T.astype(np.float32), 1):
            weights = np.stack([np.ones_like(angle), np.sin(angle), 1 - np.cos(angle)], axis=1)
            step = (weights @ self.terms[joint]).reshape(-1, 4, 4)
            joints.append(joints[self.model.parents[joint]] @ step)

        poses = np.empty((len(angles), len(self.joints) + 1, 4, 4), np.float32)
        for shape, (joint, offset) in enumerate(zip(self.joints, self.offsets, strict=True)):
            poses[:, shape] = (joints[joint].reshape(-1, 4) @ offset).reshape(-1, 4, 4)
        poses[:, -1] = SHELF_POSE
        return poses


def rodrigues(model: "pin.Model", joint: int) -> Array:
    """A revolute joint's pose, as three flat matrices to weigh by 1, sin and 1 - cos."""
    data = model.createData()
    pin.forwardKinematics(model, data, pin.neutral(model))
    cross = np.zeros((4, 4))
    cross[:3, :3] = pin.skew(data.joints[joint].S[3:])
    terms = model.jointPlacements[joint].homogeneous @ [np.eye(4), cross, cross @ cross]
    return np.array(terms, np.float32).reshape(3, 16)


def random_angles(count: int) -> Array:
    return np.random.default_rng(0).uniform(-np.pi, np.pi, (count, 6))


def main(data: Path, count: int = 10_000) -> None:
    cell, angles = Cell(data, "hull"), random_angles(count)

    start = time.perf_counter()
    poses = cell.poses(angles)
    collides = cell.scene.overlap_any(poses)
    seconds = time.perf_counter() - start
    print(f"{collides.sum()} of {len(angles)} configurations collide, found in {seconds:.3f} s")

    nearest = cell.scene.distance(poses[~collides])
    print(f"the others are clear by {nearest.distance.min():.4f} to {nearest.distance.max():.4f} m")

    start_angles, goal = angles[~collides][:2]
    hit = cell.scene.time_of_impact(cell.poses(np.linspace(start_angles, goal, 101)))
    share = (hit.segment + hit.fraction) / 100
    print(f"a straight move between two of them {f'stops at {share:.1%}' if hit else 'is free'}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
