from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Self, SupportsIndex, Unpack, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from .answers import (
    Contact,
    ContactPoint,
    Depenetration,
    Flags,
    Floats,
    Indices,
    MassProperties,
    Overlap,
    PairDistance,
    PathHit,
    RayHit,
    Separation,
    ShapeHit,
    SurfacePoint,
    SweepHit,
    Touch,
    Vectors,
)
from .files import Hulls
from .options import AnyPath, CharacterSettings, Filter, Progress

@disjoint_base
class Shape:
    @property
    def margin(self) -> float: ...
    @property
    def circumradius(self) -> float: ...
    def with_margin(self, margin: float) -> Self: ...
    def scaled(self, scale: ArrayLike) -> Self: ...
    def bounds(self, pose: ArrayLike | None = None) -> Vectors: ...
    def mass_properties(
        self, *, density: float | None = None, mass: float | None = None
    ) -> MassProperties: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Sphere(Shape):
    def __new__(cls, radius: float, *, margin: float = 0.0) -> Self: ...
    @property
    def radius(self) -> float: ...

@final
class Cuboid(Shape):
    def __new__(cls, size: ArrayLike, *, margin: float = 0.0) -> Self: ...
    @property
    def size(self) -> Vectors: ...

@final
class Ellipsoid(Shape):
    def __new__(cls, size: ArrayLike, *, margin: float = 0.0) -> Self: ...
    @property
    def size(self) -> Vectors: ...

@final
class Wedge(Shape):
    def __new__(cls, size: ArrayLike, *, margin: float = 0.0) -> Self: ...
    @property
    def size(self) -> Vectors: ...

@final
class CornerWedge(Shape):
    def __new__(cls, size: ArrayLike, *, margin: float = 0.0) -> Self: ...
    @property
    def size(self) -> Vectors: ...

@final
class Capsule(Shape):
    def __new__(cls, radius: float, height: float, *, margin: float = 0.0) -> Self: ...
    @property
    def radius(self) -> float: ...
    @property
    def height(self) -> float: ...

@final
class Cylinder(Shape):
    def __new__(cls, radius: float, height: float, *, margin: float = 0.0) -> Self: ...
    @property
    def radius(self) -> float: ...
    @property
    def height(self) -> float: ...

@final
class Cone(Shape):
    def __new__(cls, radius: float, height: float, *, margin: float = 0.0) -> Self: ...
    @property
    def radius(self) -> float: ...
    @property
    def height(self) -> float: ...

@final
class Triangle(Shape):
    def __new__(cls, a: ArrayLike, b: ArrayLike, c: ArrayLike, *, margin: float = 0.0) -> Self: ...
    @property
    def vertices(self) -> Vectors: ...

@final
class Hull(Shape):
    def __new__(cls, points: ArrayLike, *, margin: float = 0.0) -> Self: ...
    @property
    def vertices(self) -> Vectors: ...
    @property
    def faces(self) -> NDArray[np.int64]: ...

@final
class CustomShape(Shape):
    def __new__(
        cls,
        support: Callable[[Vectors], ArrayLike],
        interior_point: ArrayLike,
        *,
        margin: float = 0.0,
    ) -> Self: ...
    @property
    def interior_point(self) -> Vectors: ...

@final
class Composite(Shape):
    def __new__(
        cls, children: Iterable[tuple[ArrayLike, Shape]], *, margin: float = 0.0
    ) -> Self: ...
    @staticmethod
    def from_hulls(
        hulls: Iterable[tuple[ArrayLike, ArrayLike]], *, margin: float = 0.0
    ) -> Composite: ...
    @staticmethod
    def from_points(points: ArrayLike, radius: ArrayLike) -> Composite: ...
    @property
    def children(self) -> list[tuple[NDArray[np.float64], Shape]]: ...

@final
class DynamicComposite(Shape):
    def __new__(
        cls, children: Iterable[tuple[ArrayLike, Shape]], *, margin: float = 0.0
    ) -> Self: ...
    def with_poses(self, poses: ArrayLike) -> Self: ...
    @property
    def children(self) -> list[tuple[NDArray[np.float64], Shape]]: ...

@final
class TriMesh(Shape):
    def __new__(
        cls,
        vertices: ArrayLike,
        faces: ArrayLike,
        *,
        margin: float = 0.0,
        optimized: bool = True,
        attributes: ArrayLike | None = None,
    ) -> Self: ...
    def with_vertices(self, vertices: ArrayLike) -> Self: ...
    @property
    def vertices(self) -> Vectors: ...
    @property
    def faces(self) -> NDArray[np.int64]: ...
    @property
    def is_closed(self) -> bool: ...

@final
class HeightField(Shape):
    def __new__(
        cls,
        heights: ArrayLike,
        *,
        scale: ArrayLike | None = None,
        holes: ArrayLike | None = None,
        margin: float = 0.0,
    ) -> Self: ...
    @property
    def heights(self) -> NDArray[np.float32]: ...
    @property
    def scale(self) -> Vectors: ...

@final
class HalfSpace(Shape):
    def __new__(cls, normal: ArrayLike, *, margin: float = 0.0) -> Self: ...
    @property
    def normal(self) -> Vectors: ...

@final
class DistanceField(Shape):
    def __new__(
        cls,
        vertices: ArrayLike,
        faces: ArrayLike,
        *,
        resolution: int | None = None,
        cell_size: float | None = None,
        margin: float = 0.0,
    ) -> Self: ...
    @property
    def cell_size(self) -> float: ...
    @property
    def surface(self) -> TriMesh: ...

@final
class Cache:
    def __new__(cls, *, reuse_distance: float = 0.0, reuse_angle: float = 0.0) -> Self: ...
    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, float]]: ...

def overlap(
    pose_a: ArrayLike,
    a: Shape,
    pose_b: ArrayLike,
    b: Shape,
    *,
    tolerance: float = 1e-4,
    cache: Cache | None = None,
) -> Flags: ...
def distance(
    pose_a: ArrayLike,
    a: Shape,
    pose_b: ArrayLike,
    b: Shape,
    *,
    tolerance: float = 1e-4,
    max_distance: float | None = None,
) -> Separation: ...
def contact(
    pose_a: ArrayLike,
    a: Shape,
    pose_b: ArrayLike,
    b: Shape,
    *,
    tolerance: float = 1e-4,
    prediction: float = 0.0,
) -> Contact: ...
def contacts(
    pose_a: ArrayLike,
    a: Shape,
    pose_b: ArrayLike,
    b: Shape,
    *,
    tolerance: float = 1e-4,
    prediction: float = 0.0,
) -> Contact: ...
def manifolds(
    pose_a: ArrayLike,
    a: Shape,
    pose_b: ArrayLike,
    b: Shape,
    *,
    tolerance: float = 1e-4,
    prediction: float = 0.0,
    cache: Cache | None = None,
) -> ContactPoint: ...
def patches(
    pose_a: ArrayLike,
    a: Shape,
    pose_b: ArrayLike,
    b: Shape,
    *,
    tolerance: float = 1e-4,
    prediction: float = 0.0,
    materials_apart: bool = False,
    cache: Cache | None = None,
) -> ContactPoint: ...
def depenetration(
    pose_a: ArrayLike,
    a: Shape,
    pose_b: ArrayLike,
    b: Shape,
    max_move: float,
    *,
    tolerance: float = 1e-4,
) -> Depenetration: ...
def raycast(
    origin: ArrayLike,
    direction: ArrayLike,
    pose: ArrayLike,
    shape: Shape,
    *,
    length: float | None = None,
    tolerance: float = 1e-4,
    leaving_ignored: bool = False,
    back_faces_culled: bool = False,
) -> RayHit: ...
def raycast_any(
    origin: ArrayLike,
    direction: ArrayLike,
    pose: ArrayLike,
    shape: Shape,
    *,
    length: float | None = None,
    tolerance: float = 1e-4,
    leaving_ignored: bool = False,
    back_faces_culled: bool = False,
) -> RayHit: ...
def ray_exit(
    origin: ArrayLike,
    direction: ArrayLike,
    pose: ArrayLike,
    shape: Shape,
    *,
    length: float | None = None,
    tolerance: float = 1e-4,
    leaving_ignored: bool = False,
    back_faces_culled: bool = False,
) -> RayHit: ...
def raycast_all(
    origin: ArrayLike,
    direction: ArrayLike,
    pose: ArrayLike,
    shape: Shape,
    *,
    length: float | None = None,
    tolerance: float = 1e-4,
    leaving_ignored: bool = False,
    back_faces_culled: bool = False,
) -> RayHit: ...
def shapecast(
    pose_a: ArrayLike,
    motion: ArrayLike,
    a: Shape,
    pose_b: ArrayLike,
    b: Shape,
    *,
    tolerance: float = 1e-4,
    leaving_ignored: bool = False,
    back_faces_culled: bool = False,
) -> ShapeHit: ...
def time_of_impact(
    start_a: ArrayLike,
    end_a: ArrayLike,
    a: Shape,
    start_b: ArrayLike,
    end_b: ArrayLike,
    b: Shape,
    *,
    tolerance: float = 1e-4,
) -> SweepHit: ...
def contains_point(
    point: ArrayLike, pose: ArrayLike, shape: Shape, *, tolerance: float = 1e-4
) -> Flags: ...
def closest_point(
    point: ArrayLike,
    pose: ArrayLike,
    shape: Shape,
    *,
    tolerance: float = 1e-4,
    max_distance: float | None = None,
) -> SurfacePoint: ...
def signed_distance(
    point: ArrayLike,
    pose: ArrayLike,
    shape: Shape,
    *,
    tolerance: float = 1e-4,
    max_distance: float | None = None,
) -> Floats: ...

@final
class Scene:
    def __new__(cls, shapes: Iterable[Shape], pairs: ArrayLike | None = None) -> Self: ...
    @property
    def shapes(self) -> list[Shape]: ...
    @property
    def pairs(self) -> NDArray[np.int64]: ...
    def overlap_any(
        self, poses: ArrayLike, *, tolerance: float = 1e-4, progress: Progress | None = None
    ) -> Flags: ...
    def overlap_all(
        self, poses: ArrayLike, *, tolerance: float = 1e-4, progress: Progress | None = None
    ) -> NDArray[np.bool_]: ...
    def distance(
        self,
        poses: ArrayLike,
        *,
        tolerance: float = 1e-4,
        max_distance: float | None = None,
        progress: Progress | None = None,
    ) -> PairDistance: ...
    def distances(
        self,
        poses: ArrayLike,
        *,
        tolerance: float = 1e-4,
        max_distance: float | None = None,
        progress: Progress | None = None,
    ) -> PairDistance: ...
    def time_of_impact(
        self, path: ArrayLike, *, tolerance: float = 1e-4, progress: Progress | None = None
    ) -> PathHit: ...

@final
class World:
    def __new__(cls) -> Self: ...
    def insert(
        self,
        pose: ArrayLike,
        shape: Shape,
        *,
        layers: int = 1,
        mask: int = 0xFFFF_FFFF,
        static: bool = False,
        sensor: bool = False,
    ) -> Indices: ...
    def remove(self, collider: SupportsIndex) -> None: ...
    def set_pose(self, collider: ArrayLike, pose: ArrayLike) -> None: ...
    def set_shape(self, collider: SupportsIndex, shape: Shape) -> None: ...
    def pose(self, collider: SupportsIndex) -> NDArray[np.float64]: ...
    def shape(self, collider: SupportsIndex) -> Shape: ...
    def pairs(self) -> NDArray[np.int64]: ...
    def raycast(
        self,
        origin: ArrayLike,
        direction: ArrayLike,
        *,
        length: float | None = None,
        tolerance: float = 1e-4,
        leaving_ignored: bool = False,
        back_faces_culled: bool = False,
        **filter: Unpack[Filter],
    ) -> RayHit: ...
    def raycast_any(
        self,
        origin: ArrayLike,
        direction: ArrayLike,
        *,
        length: float | None = None,
        tolerance: float = 1e-4,
        leaving_ignored: bool = False,
        back_faces_culled: bool = False,
        **filter: Unpack[Filter],
    ) -> RayHit: ...
    def raycast_all(
        self,
        origin: ArrayLike,
        direction: ArrayLike,
        *,
        length: float | None = None,
        tolerance: float = 1e-4,
        leaving_ignored: bool = False,
        back_faces_culled: bool = False,
        **filter: Unpack[Filter],
    ) -> RayHit: ...
    def shapecast(
        self,
        pose: ArrayLike,
        motion: ArrayLike,
        shape: Shape,
        *,
        tolerance: float = 1e-4,
        leaving_ignored: bool = False,
        back_faces_culled: bool = False,
        **filter: Unpack[Filter],
    ) -> ShapeHit: ...
    def time_of_impact(
        self,
        start: ArrayLike,
        end: ArrayLike,
        shape: Shape,
        *,
        tolerance: float = 1e-4,
        **filter: Unpack[Filter],
    ) -> SweepHit: ...
    def overlap_any(
        self, pose: ArrayLike, shape: Shape, *, tolerance: float = 1e-4, **filter: Unpack[Filter]
    ) -> Overlap: ...
    def overlap_all(
        self, pose: ArrayLike, shape: Shape, *, tolerance: float = 1e-4, **filter: Unpack[Filter]
    ) -> Overlap: ...
    def contact(
        self,
        pose: ArrayLike,
        shape: Shape,
        *,
        tolerance: float = 1e-4,
        prediction: float = 0.0,
        **filter: Unpack[Filter],
    ) -> Contact: ...
    def distance(
        self,
        pose: ArrayLike,
        shape: Shape,
        *,
        tolerance: float = 1e-4,
        max_distance: float | None = None,
        **filter: Unpack[Filter],
    ) -> Separation: ...
    def depenetration(
        self,
        pose: ArrayLike,
        shape: Shape,
        max_move: float,
        *,
        tolerance: float = 1e-4,
        **filter: Unpack[Filter],
    ) -> Depenetration: ...
    def contains_point(
        self, point: ArrayLike, *, tolerance: float = 1e-4, **filter: Unpack[Filter]
    ) -> Overlap: ...
    def closest_point(
        self,
        point: ArrayLike,
        *,
        tolerance: float = 1e-4,
        max_distance: float | None = None,
        **filter: Unpack[Filter],
    ) -> SurfacePoint: ...
    def __len__(self) -> int: ...
    def __contains__(self, collider: object, /) -> bool: ...
    def __iter__(self) -> Iterator[int]: ...

@final
class Character:
    def __new__(
        cls,
        position: ArrayLike,
        *,
        radius: float = 0.4,
        height: float = 1.8,
        **settings: Unpack[CharacterSettings],
    ) -> Self: ...
    def update(
        self, world: World, velocity: ArrayLike, seconds: float, **filter: Unpack[Filter]
    ) -> None: ...
    def jump(self, speed: float) -> None: ...
    def knock(self, velocity: ArrayLike) -> None: ...
    def teleport(self, position: ArrayLike) -> None: ...
    def set_settings(
        self, *, height: float | None = None, **settings: Unpack[CharacterSettings]
    ) -> None: ...
    def has_room(self, world: World, height: float, **filter: Unpack[Filter]) -> bool: ...
    @property
    def position(self) -> Vectors: ...
    @property
    def velocity(self) -> Vectors: ...
    @property
    def shape(self) -> Shape: ...
    @property
    def pose(self) -> NDArray[np.float64]: ...
    @property
    def ground(self) -> Touch: ...
    @property
    def touches(self) -> Touch: ...
    @property
    def is_supported(self) -> bool: ...
    @property
    def is_stuck(self) -> bool: ...
    @property
    def landing_speed(self) -> float | None: ...

@final
class Page:
    def write(self, path: AnyPath) -> None: ...
    def to_html(self) -> str: ...
    @property
    def notes(self) -> list[str]: ...
    def _repr_html_(self) -> str: ...

def set_num_threads(count: int | None) -> None: ...
def get_num_threads() -> int: ...

# What follows is for the package's own modules.

_Options = Mapping[str, object]
_Fields = dict[str, Any]

VERSION: str

@disjoint_base
class Values:
    def __new__(cls) -> Self: ...
    def _values(self) -> _Fields: ...

@final
class Getter:
    def __new__(cls, name: str) -> Self: ...
    def __get__(self, instance: object, owner: type | None = None, /) -> Any: ...

def load_model(path: AnyPath, options: _Options) -> _Fields: ...
def load_hulls(path: AnyPath, options: _Options) -> Hulls: ...
def load_robot(path: AnyPath, options: _Options, progress: Progress) -> _Fields: ...
def load_place(path: AnyPath, options: _Options) -> _Fields: ...
def decompose(
    vertices: ArrayLike, faces: ArrayLike, options: _Options, progress: Progress
) -> _Fields: ...
def single_hull(vertices: ArrayLike, faces: ArrayLike, options: _Options) -> _Fields: ...
def cook(input: AnyPath, output: AnyPath, options: _Options, progress: Progress) -> _Fields: ...
def check_mesh(vertices: ArrayLike, faces: ArrayLike) -> tuple[Vectors, NDArray[np.int64]]: ...
def view(
    file: AnyPath | None,
    mesh: tuple[ArrayLike, ArrayLike] | None,
    hull_file: AnyPath | None,
    hulls: Iterable[tuple[ArrayLike, ArrayLike]] | None,
    options: _Options,
) -> Page: ...
def restore(kind: str, data: bytes) -> object: ...
def run_program(arguments: list[str]) -> int: ...
