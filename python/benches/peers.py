"""The example's robot and shelf in Pinocchio and coal."""

import coal
import numpy as np
import pinocchio as pin
from numpy.typing import NDArray
from ur5 import SHELF_POSE, Array, Cell


def convex(points: NDArray[np.floating]) -> "coal.Convex":
    vertices = coal.StdVec_Vec3s()
    vertices.extend(points.astype(np.float64))
    return coal.Convex.convexHull(vertices, True, "Qt")


class CoalCell:
    """The same pairs in the same order. Links are hulls if `hulls`, and the shelf is a mesh."""

    def __init__(self, cell: Cell, hulls: bool) -> None:
        self.model, self.geometry = cell.model, cell.geometry.copy()
        for link in self.geometry.geometryObjects:
            if hulls and isinstance(link.geometry, coal.BVHModelBase):
                link.geometry = convex(link.geometry.vertices())
                link.geometry.computeLocalAABB()

        mesh = coal.BVHModelOBBRSS()
        mesh.beginModel(len(cell.shelf.faces), len(cell.shelf.vertices))
        mesh.addVertices(cell.shelf.vertices.astype(np.float64))
        mesh.addTriangles(cell.shelf.faces)
        mesh.endModel()
        mesh.computeLocalAABB()
        self.geometry.addGeometryObject(pin.GeometryObject("shelf", 0, pin.SE3(SHELF_POSE), mesh))
        self.geometry.removeAllCollisionPairs()
        for a, b in cell.scene.pairs.tolist():
            self.geometry.addCollisionPair(pin.CollisionPair(a, b))
        self.data, self.placed = self.model.createData(), pin.GeometryData(self.geometry)
        for request in self.placed.collisionRequests:
            request.enable_contact = False

    def collides(self, angles: Array) -> NDArray[np.bool_]:
        arguments = self.model, self.data, self.geometry, self.placed
        return np.array([pin.computeCollisions(*arguments, q, True) for q in angles])

    def collides_with_broad_phase(self, angles: Array) -> NDArray[np.bool_]:
        """Pinocchio's batch call, on one thread."""
        pool = pin.BroadPhaseManagerPool_DynamicAABBTreeCollisionManager(
            self.model, self.geometry, 1
        )
        return np.array(pin.computeCollisionsInParallel(1, pool, angles.T, True), dtype=bool)

    def poses(self, angles: Array) -> Array:
        """One configuration at a time."""
        poses = np.empty((len(angles), self.geometry.ngeoms, 4, 4))
        for row, q in zip(poses, angles, strict=True):
            pin.updateGeometryPlacements(self.model, self.data, self.geometry, self.placed, q)
            row[:] = [placement.homogeneous for placement in self.placed.oMg]
        return poses
