"""Models, robots and places from files, and cooking them for simulators."""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from .answers import MassProperties
from .options import (
    AnyPath,
    Budget,
    CookOptions,
    DecomposeOptions,
    PartOptions,
    PlaceOptions,
    Progress,
    ReadOptions,
    RobotOptions,
    ViewOptions,
)

Hulls: TypeAlias = list[tuple[NDArray[np.float32], NDArray[np.int64]]]


class MeshLike(Protocol):
    """A `Model`, a `TriMesh`, a `Hull`, or a mesh of trimesh."""

    @property
    def vertices(self) -> ArrayLike: ...
    @property
    def faces(self) -> ArrayLike: ...


AnyModel: TypeAlias = AnyPath | MeshLike | tuple[ArrayLike, ArrayLike]


@dataclass(frozen=True, eq=False)
class Model:
    """The triangles of a file."""

    vertices: NDArray[np.float32]
    faces: NDArray[np.int64]
    offset: NDArray[np.float64]
    """Where its origin was in the file, if it was centered."""
    notes: list[str]
    """What was left out or guessed."""

    def __repr__(self) -> str:
        return f"Model(<{len(self.vertices)} vertices>, <{len(self.faces)} faces>)"


@dataclass(frozen=True, eq=False)
class Robot:
    """A robot's colliders. Each shape has an entry in `links`, `offsets` and `zero_poses`."""

    name: str
    shapes: list[_native.Shape]
    links: list[str]
    """The name of each shape's link."""
    offsets: NDArray[np.float64]
    """Each shape's pose in its link's frame, so that it stands at `link_pose @ offset`."""
    zero_poses: NDArray[np.float64]
    """Where each shape stands with every joint at zero."""
    pairs: NDArray[np.int64]
    """The pairs (P, 2) to check for self-collision: all but those on one link or on neighbors."""
    notes: list[str]

    def __repr__(self) -> str:
        return f"Robot({self.name!r}, <{len(self.shapes)} shapes>)"


@dataclass(frozen=True, eq=False)
class Place:
    """A Roblox place. What bodies meet is on layer 1, and what rays meet is on layer 2."""

    world: _native.World
    paths: list[str] = field(repr=False)
    """The path of each collider's part, by the collider's number."""
    notes: list[str] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Cooked:
    """Convex hulls that cover a model. `Composite.from_hulls` makes a shape of them."""

    hulls: Hulls
    """The `(vertices, faces)` of each, in the model's frame."""
    error: float
    """The furthest that a hull stands out from the model."""
    error_at: NDArray[np.float32]
    volume: float
    notes: list[str]
    """What was guessed about the model, and why the tolerance was missed if it was."""

    def __repr__(self) -> str:
        return f"Cooked(<{len(self.hulls)} hulls>, error={self.error:.3g}, notes={self.notes})"


@dataclass(frozen=True, eq=False)
class CookReport:
    """What `cook` wrote."""

    files: list[Path] = field(repr=False)
    """The output, and then its meshes and textures."""
    hulls: int
    error: float
    """The furthest that the collider stands out from the model."""
    mass_properties: MassProperties | None = field(repr=False)
    """None for a robot, which keeps its own inertias."""
    notes: list[str]


def load_model(path: AnyPath, **options: Unpack[ReadOptions]) -> Model:
    """Reads the triangles of an OBJ, STL, PLY, glTF, COLLADA, URDF or Roblox file."""
    return Model(**_native.load_model(path, options))


def load_hulls(path: AnyPath, **options: Unpack[PartOptions]) -> Hulls:
    """Reads the hulls of a `.blth` file, or of one part of a Roblox file, in their own frame."""
    return _native.load_hulls(path, options)


def load_robot(
    path: AnyPath, *, progress: Progress = False, **options: Unpack[RobotOptions]
) -> Robot:
    """Reads a URDF robot, and makes a shape of each of its collision elements.

    By `mode`, a mesh becomes a `Composite` of hulls ("decompose", the default), one `Hull`
    ("hull"), or a `TriMesh` ("trimesh"). Hulls have no limit on their vertices unless you give one.
    `packages` maps the name of a ROS package to its folder.
    """
    return Robot(**_native.load_robot(path, {"preset": "unlimited", **options}, progress))


def load_place(path: AnyPath, **options: Unpack[PlaceOptions]) -> Place:
    """Reads the parts and the terrain of a Roblox place or model into a new world."""
    return Place(**_native.load_place(path, options))


def decompose(
    vertices: ArrayLike,
    faces: ArrayLike,
    *,
    progress: Progress = False,
    **options: Unpack[DecomposeOptions],
) -> Cooked:
    """Covers a model with convex hulls that keep its cavities and handles.

    It uses as few as bring the error under `tolerance`, a share of the model's diagonal, or under
    `max_error`, a length. `max_hulls` limits their number, and `preset` their size.
    """
    return Cooked(**_native.decompose(vertices, faces, options, progress))


def single_hull(vertices: ArrayLike, faces: ArrayLike, **options: Unpack[Budget]) -> Cooked:
    """One hull around a model, within the limits of `preset` or `max_vertices`."""
    return Cooked(**_native.single_hull(vertices, faces, options))


def cook(
    model: AnyModel, output: AnyPath, *, progress: Progress = False, **options: Unpack[CookOptions]
) -> CookReport:
    """Cooks a model or a robot, and writes it in the format of the output's extension.

    That is `.xml` for MJCF, `.urdf`, `.sdf`, `.usda`, `.obj`, `.glb`, `.stl`, `.rbxm`, `.rbxmx` or
    `.blth`. The model is a path, `(vertices, faces)`, or an object that has those two.
    """
    if isinstance(model, str | os.PathLike):
        return CookReport(**_native.cook(model, output, options, progress))
    with tempfile.TemporaryDirectory() as folder:
        # An asset is named after its input.
        path = Path(folder, Path(output).stem + ".ply")
        _write_ply(path, *_native.check_mesh(*_arrays(model)))
        return CookReport(**_native.cook(path, output, options, progress))


def view(
    model: AnyModel,
    hulls: AnyPath | Iterable[tuple[ArrayLike, ArrayLike]] | None = None,
    **options: Unpack[ViewOptions],
) -> _native.Page:
    """The viewer's page of a model, a robot or a place, with cooked hulls over it if given.

    The model is as for `cook`. The hulls are a file that `cook` wrote, or `Cooked.hulls`.
    """
    file, mesh = (model, None) if isinstance(model, str | os.PathLike) else (None, _arrays(model))
    if isinstance(hulls, str | os.PathLike):
        return _native.view(file, mesh, hulls, None, options)
    return _native.view(file, mesh, None, hulls, options)


def _arrays(model: MeshLike | tuple[ArrayLike, ArrayLike]) -> tuple[ArrayLike, ArrayLike]:
    match model:
        case (vertices, faces) | object(vertices=vertices, faces=faces):
            return vertices, faces
    raise TypeError(f"model must be a path or have vertices and faces, not {type(model).__name__}")


def _write_ply(path: Path, vertices: NDArray[np.float32], faces: NDArray[np.int64]) -> None:
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(vertices)}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(faces)}\nproperty list uint uint vertex_indices\nend_header\n"
    )
    rows = np.insert(faces, 0, 3, axis=1)
    path.write_bytes(
        header.encode() + vertices.astype("<f4").tobytes() + rows.astype("<u4").tobytes()
    )
