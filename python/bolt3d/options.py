"""The keywords that several functions share. Those of files are the `bolt` program's options."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

AnyPath: TypeAlias = str | PathLike[str]

Progress: TypeAlias = bool | Callable[[float], object]
"""True shows a bar. A function gets the share that is done, and can stop the work by raising."""


class Filter(TypedDict, total=False):
    """Which of a world's colliders a query sees."""

    mask: int
    """A bit for each layer to see."""
    exclude: ArrayLike
    """A collider, or a list of them."""
    sensors: bool


class CharacterSettings(TypedDict, total=False):
    up: ArrayLike
    gravity: float
    slope_limit: float
    """In radians."""
    step_height: float
    snap_distance: float
    skin: float
    body_kind: Literal["capsule", "cuboid", "cylinder"]
    braking: float
    teleport_speed: float


class Limits(TypedDict, total=False):
    limits: Mapping[str, int]
    """What a file may cost, such as `{"triangles": 50_000_000}`."""


class Packages(Limits, total=False):
    packages: Mapping[str, AnyPath]
    """The folders of a robot's packages, if they are not beside or above its file."""


class PlaceOptions(Limits, total=False):
    subtree: str
    """The instance of a Roblox file to take as its world."""
    boxes: bool
    """Takes a Roblox mesh that has no collision data as its box."""


class PartOptions(Limits, total=False):
    part: str
    """The name or the path of one part of a Roblox file."""


class ReadOptions(Packages, PlaceOptions, PartOptions, total=False):
    scale: float | Sequence[float]
    """One factor or three. 0.001 turns millimeters into meters."""
    up: str
    """The model's up axis, which becomes Z for a simulator and else Y. "y:z" names both."""
    center: bool
    solid_only: bool
    """Leaves out the Roblox parts whose CanCollide is off."""


class Budget(TypedDict, total=False):
    preset: Literal["physx", "physx-gpu", "mjx", "mjx-pairs", "unlimited"]
    """A simulator's limits on each hull. The default is "physx", but for `load_robot`."""
    max_vertices: int


class Inside(TypedDict, total=False):
    inside: Literal["auto", "solid", "sheet"]
    """What is filled: bodies whose holes are small, every body, or nothing."""


class DecomposeOptions(Budget, Inside, total=False):
    tolerance: float
    """How far a hull may stand out, as a share of the model's diagonal. The default is 0.01."""
    max_error: float
    """The tolerance as a length."""
    max_hulls: int
    """The default is 64."""


class RobotOptions(DecomposeOptions, Packages, total=False):
    mode: Literal["decompose", "hull", "trimesh"]


class ViewOptions(ReadOptions, Inside, total=False):
    pass


class CookOptions(DecomposeOptions, ReadOptions, total=False):
    mode: Literal["decompose", "hull", "trimesh", "sdf"]
    resolution: int
    """The cells along the longest side of a signed distance field."""
    mass: float
    density: float
    """The default is 1000."""
    inertia: Literal["convex", "exact", "shell", "hulls"]
    fixed: bool
    """Makes it scenery, which a simulator holds still."""
    visual: bool
    """Gives a simulator the model's own triangles to draw, as it does by default."""
    name: str
    mesh_format: Literal["obj", "stl"]
    base_uri: str
