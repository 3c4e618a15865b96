"""What queries return.

Each field has the leading axes of the arguments. Without any, a scalar field is a plain `bool`,
`int` or `float`. What has no meaning is NaN, or -1 for an index, or infinite for a distance or a
fraction.
"""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Getter, Values

Flags: TypeAlias = NDArray[np.bool_] | Any
Floats: TypeAlias = NDArray[np.float32] | Any
Indices: TypeAlias = NDArray[np.int64] | Any
Vectors: TypeAlias = NDArray[np.float32]


class _Fields(Values):
    def __init_subclass__(cls) -> None:
        for name in inspect.get_annotations(cls):
            setattr(cls, name, Getter(name))


class Answer(_Fields):
    """The base of all answers. Indexing one indexes each field, as in `hits[hits.hit]`."""

    hit: Flags
    """Whether there is an answer, for a query that may have none."""
    index: Indices
    """In a list, the place in the flattened batch of the query that each row answers."""
    collider: Indices
    """From a world, the collider that it is about."""

    def to_dict(self) -> dict[str, Any]:
        """The fields that it has, by name."""
        return self._values() | vars(self)

    @property
    def shape(self) -> tuple[int, ...]:
        """The leading axes."""
        # The first field is never a vector.
        return tuple(np.shape(next(iter(self.to_dict().values()), 0)))

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError(f"a single {type(self).__name__} has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Self]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, key: Any) -> Self:
        if not self.shape:
            raise TypeError(f"a single {type(self).__name__} cannot be indexed")
        # The slice keeps an ellipsis or a surplus index off a vector's own axis.
        scalars = key if isinstance(key, tuple) else (key,)
        vectors = (*scalars, slice(None))
        part, axes = type(self)(), len(self.shape)
        for name, field in vars(self).items():
            value = field[scalars if field.ndim == axes else vectors]
            setattr(part, name, value if value.ndim else value.item())
        return part

    def __bool__(self) -> bool:
        """Whether a single answer is a hit, or a list has rows."""
        hit = getattr(self, "hit", None)
        if isinstance(hit, bool | np.bool_):
            return bool(hit)
        if not hasattr(self, "index"):
            raise ValueError(f"the truth of {self!r} is ambiguous; test one of its fields")
        return 0 not in self.shape

    def __reduce__(self) -> tuple[type[Self], tuple[()], dict[str, Any]]:
        return type(self), (), self.to_dict()

    def __repr__(self) -> str:
        fields = self.to_dict()
        if self.shape:
            return f"{type(self).__name__}(shape={self.shape}: {', '.join(fields)})"
        shown = fields if fields.get("hit", True) else {"hit": False}
        known = (f"{name}={text}" for name, it in shown.items() if (text := _show(name, it)))
        return f"{type(self).__name__}({', '.join(known)})"


def _show(name: str, value: Any) -> str:
    """Nothing, for a field that has no meaning."""
    if np.ndim(value):
        return "" if np.isnan(value[0]) else f"({', '.join(f'{it:.6g}' for it in value)})"
    if isinstance(value, float | np.floating):
        return f"{value:.6g}"
    return "" if value == -1 or (name.startswith("is_") and not value) else str(value)


class _Normal(Answer):
    normal: Vectors
    """The unit normal from B toward A, or out of the shape."""

    @property
    def has_normal(self) -> Flags:
        """False for a miss, for a cast that starts in contact, and for a gap of zero."""
        return ~np.isnan(self.normal[..., 0])


class _Children(_Normal):
    child_a: Indices
    """The child or the triangle of A, if it has any."""
    child_b: Indices
    """The child or the triangle of B, if it has any."""


class _Points(_Children):
    point_a: Vectors
    """The point on A."""
    point_b: Vectors
    """The point on B."""


class Overlap(Answer):
    """A `collider` that a shape or a point touches."""


class Separation(_Points):
    """How far apart two shapes are. The closest points mean something where `has_normal`."""

    distance: Floats


class Contact(_Points):
    """Moving A by `normal * depth` parts two shapes."""

    depth: Floats


class ContactPoint(_Points):
    """A point of a manifold or a patch."""

    group: Indices
    """Which of its query's manifolds or patches it belongs to."""
    depth: Floats
    id: Indices
    """It stays the same from frame to frame, while the same corners and edges touch."""


class Depenetration(Answer):
    """The move that frees a shape. It is zero if there is no `hit`, and NaN if it `is_stuck`."""

    is_stuck: Flags
    move: Vectors


class RayHit(_Normal):
    """Where a ray touches a shape."""

    distance: Floats
    fraction: Floats
    """The distance, as a share of the ray's length."""
    point: Vectors
    child: Indices
    """The child or the triangle, if the shape has any."""
    barycentric: Vectors
    """On a triangle, the weights of its corners."""
    is_back_face: Flags


class ShapeHit(_Children):
    """Where a moving shape first touches another."""

    distance: Floats
    fraction: Floats
    """The distance, as a share of the motion."""
    point: Vectors
    barycentric: Vectors
    """On a triangle of B, the weights of its corners."""
    is_back_face: Flags


class SweepHit(_Children):
    """The first contact of shapes that move and turn."""

    fraction: Floats
    """How much of the motion is done by then."""
    point: Vectors


class SurfacePoint(_Normal):
    """The nearest point of a surface."""

    distance: Floats
    """It is negative inside."""
    point: Vectors
    child: Indices


class PairDistance(_Points):
    """The signed distance of a scene's pair. `point_a - point_b` is `normal * distance`."""

    pair: Indices
    distance: Floats


class PathHit(_Children):
    """The first contact along a path."""

    segment: Indices
    """The waypoint that was passed last."""
    fraction: Floats
    """How much of the way from it to the next is done by then."""
    pair: Indices
    point: Vectors


class Touch(_Normal):
    """Something that a character met. What is neither ground nor ceiling is a wall."""

    is_ground: Flags
    is_ceiling: Flags
    point: Vectors
    child: Indices


@dataclass(frozen=True, eq=False)
class MassProperties:
    """How a solid weighs. Its inertia tensor (3, 3) is about its center, in the shape's axes."""

    volume: float
    mass: float
    center: Vectors
    inertia: NDArray[np.float32]
