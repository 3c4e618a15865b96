"""CoACD's measure of concavity, for hulls from any program.

See Wei, Liu, Ling and Su, "Approximate Convex Decomposition for 3D Meshes with Collision-Aware
Concavity and Tree Search" (2022). A hull's part is the solid within it. The concavity is the
greater of the Hausdorff distance between the surfaces of the two, and 0.3 times the radius of a
ball as large as the hull's excess volume. That of a decomposition is its worst hull's.
"""

from dataclasses import dataclass
from typing import Any

import igl
import numpy as np
import trimesh
from manifold3d import Manifold, Mesh64, OpType
from scipy.spatial import ConvexHull, QhullError

RADIUS_WEIGHT = 0.3
SAMPLES = 4000


@dataclass
class Fit:
    """Lengths are shares of the model's diagonal, and `volume` is a share of the model's."""

    concavity: float
    volume: float


def solid_of(mesh: trimesh.Trimesh) -> Manifold:
    """The union of the mesh's bodies, which must be closed but for T-junctions."""
    vertices, faces = np.array(mesh.vertices), np.array(stitched(mesh), dtype=np.uint64)
    solid = Manifold(Mesh64(vertices, faces))
    assert not solid.is_empty(), f"the model is not closed: {solid.status()}"
    bodies = solid.decompose()
    if any(body.volume() < 0 for body in bodies):
        return solid
    return Manifold.batch_boolean(bodies, OpType.Add)


def stitched(mesh: trimesh.Trimesh) -> list[list[int]]:
    """The faces, with each open edge split at the open vertices on it."""
    lone = mesh.edges[trimesh.grouping.group_rows(mesh.edges_sorted, require_count=1)]
    ends, is_open = np.unique(lone), set(map(tuple, lone.tolist()))
    pending, faces = mesh.faces.tolist(), []
    while pending:
        face = pending.pop()
        turns = [face[start:] + face[:start] for start in range(3)]
        for a, b, c in (turn for turn in turns if tuple(turn[:2]) in is_open):
            offsets, along = (
                mesh.vertices[ends] - mesh.vertices[a],
                np.subtract(*mesh.vertices[[b, a]]),
            )
            shares = offsets @ along / (along @ along)
            gaps = np.linalg.norm(offsets - np.outer(shares, along), axis=1)
            on = np.flatnonzero((gaps < 1e-5 * mesh.scale) & (shares > 1e-6) & (shares < 1 - 1e-6))
            if len(on) > 0:
                chain = [a, *ends[on[np.argsort(shares[on])]].tolist(), b]
                pending += [[p, q, c] for p, q in zip(chain, chain[1:], strict=False)]
                break
        else:
            faces.append(face)
    return faces


def surface_of(solid: Manifold) -> trimesh.Trimesh:
    mesh = solid.to_mesh64()
    return trimesh.Trimesh(np.array(mesh.vert_properties), np.array(mesh.tri_verts), process=False)


def furthest(source: trimesh.Trimesh, target: trimesh.Trimesh) -> float:
    """The one-sided Hausdorff distance, from samples of the source to the target's triangles."""
    points = trimesh.sample.sample_surface(source, SAMPLES, seed=1)[0]
    squares = igl.point_mesh_squared_distance(points, target.vertices, target.faces)[0]
    return float(np.sqrt(squares.max()))


def concavity(solid: Manifold, points: Any) -> float:
    hull = Manifold.hull_points(points)
    part = solid ^ hull
    excess = max(hull.volume() - part.volume(), 0)
    radius = RADIUS_WEIGHT * float(np.cbrt(3 * excess / (4 * np.pi)))
    if part.is_empty():
        return radius
    outer, inner = surface_of(hull), surface_of(part)
    return max(radius, furthest(outer, inner), furthest(inner, outer))


def volume(points: Any) -> float:
    try:
        return float(ConvexHull(points).volume)
    except QhullError:  # The hull is flat.
        return 0.0


def fit(mesh: trimesh.Trimesh, hulls: list[Any]) -> Fit:
    # At unit size, since trimesh has absolute tolerances.
    solid = solid_of(mesh.copy().apply_scale(100 / mesh.scale))
    hulls = [np.asarray(points, dtype=float) * 100 / mesh.scale for points in hulls]
    worst = max(concavity(solid, points) for points in hulls)
    return Fit(worst / 100, sum(map(volume, hulls)) / solid.volume())
