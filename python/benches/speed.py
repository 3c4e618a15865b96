"""Times the package beside coal, Rust, Pinocchio and trimesh, on one thread, and prints tables.

OMP_NUM_THREADS=1 PYTHONPATH=examples python benches/speed.py ../shared/data PATH_OF_LOOPS
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import coal
import numpy as np
import trimesh
from peers import CoalCell, convex
from trimesh.ray.ray_pyembree import RayMeshIntersector
from ur5 import URDF, Array, Cell, random_angles

import bolt3d

ORIGIN = np.eye(4)
Timer = Callable[[], float]


def timer(work: Callable[[], object]) -> Timer:
    def run() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return run


def race(rounds: int, count: int, *timers: Timer) -> Array:
    """The least microseconds that each takes for one of `count` items, as they take turns."""
    least: Array = np.min([[run() for run in timers] for _ in range(rounds)], axis=0)
    return least / count * 1e6


def scatter(count: int, extent: float) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    turns = rng.normal(size=(count, 4))
    return rng.uniform(-extent, extent, (count, 3)), turns / np.linalg.norm(turns, axis=1)[:, None]


def pairs(data: Path) -> dict[str, tuple[bolt3d.Shape, bolt3d.Shape, Any, Any, float]]:
    """Each has Bolt's shapes, coal's, and how far A strays from B."""
    links = bolt3d.load_robot(data / URDF, mode="hull", preset="unlimited").shapes
    a, b = (link for link in links[2:4] if isinstance(link, bolt3d.Hull))
    ball, box = bolt3d.Sphere(0.5), bolt3d.Cuboid((2, 2, 2))
    return {
        "sphere, box": (ball, box, coal.Sphere(0.5), coal.Box(2, 2, 2), 2.0),
        "box, box": (box, box, coal.Box(2, 2, 2), coal.Box(2, 2, 2), 3.0),
        "two hulls of the UR5": (a, b, convex(a.vertices), convex(b.vertices), 0.3),
    }


def single_calls(name: str, a: Any, b: Any, coal_a: Any, coal_b: Any, extent: float) -> None:
    positions, turns = scatter(1000, extent)
    poses = list(bolt3d.pose(positions, xyzw=turns))
    transforms = [coal.Transform3s(pose[:3, :3], pose[:3, 3]) for pose in poses]
    origin = coal.Transform3s()
    touch, touched = coal.CollisionRequest(), coal.CollisionResult()
    gap, measured = coal.DistanceRequest(), coal.DistanceResult()
    touch.enable_contact = gap.enable_signed_distance = False

    def our_overlaps() -> None:
        for pose in poses:
            bolt3d.overlap(pose, a, ORIGIN, b)

    def their_overlaps() -> None:
        for transform in transforms:
            touched.clear()
            coal.collide(coal_a, transform, coal_b, origin, touch, touched)

    def our_distances() -> None:
        for pose in poses:
            _ = bolt3d.distance(pose, a, ORIGIN, b).distance

    def their_distances() -> None:
        for transform in transforms:
            measured.clear()
            coal.distance(coal_a, transform, coal_b, origin, gap, measured)

    loops = our_overlaps, their_overlaps, our_distances, their_distances
    times = race(100, len(poses), *map(timer, loops)).reshape(2, 2)
    for query, (ours, theirs) in zip(("overlap", "distance"), times, strict=True):
        print(f"| `{query}` | {name} | {ours:.2f} µs | {theirs:.2f} µs | {theirs / ours:.1f} |")


def batch(loops: str, query: str, name: str, a: Any, b: Any, extent: float) -> None:
    positions, turns = scatter(10_000, extent)
    poses = bolt3d.pose(positions, xyzw=turns)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, file) for file in ("a", "b", "poses")]
        for file, shape in zip(files, (a, b), strict=False):
            file.write_bytes(shape.__reduce__()[1][1])
        poses.tofile(files[2])
        pipe = subprocess.PIPE
        with subprocess.Popen([loops, query, *files], stdin=pipe, stdout=pipe, bufsize=0) as rust:

            def run_rust(line: bytes) -> float:
                assert rust.stdin and rust.stdout
                rust.stdin.write(line)
                return float(rust.stdout.readline())

            python = timer(lambda: getattr(bolt3d, query)(poses, a, ORIGIN, b))
            timers = python, partial(run_rust, b"matrices\n"), partial(run_rust, b"poses\n")
            ours, *theirs = race(200, len(poses), *timers) * 1000
    times = " | ".join(f"{it:.0f} ns | {ours / it:.2f}" for it in theirs)
    print(f"| `{query}` | {name} | {ours:.0f} ns | {times} |")


def robot(data: Path, hulls: bool) -> None:
    cell, angles = Cell(data, "hull" if hulls else "trimesh"), random_angles(10_000)
    peer, poses = CoalCell(cell, hulls), cell.poses(angles)
    ours, alone, looped, plain, broad = race(
        5,
        len(angles),
        timer(lambda: cell.scene.overlap_any(cell.poses(angles))),
        timer(lambda: cell.scene.overlap_any(poses)),
        timer(lambda: cell.scene.overlap_any(peer.poses(angles))),
        timer(lambda: peer.collides(angles)),
        timer(lambda: peer.collides_with_broad_phase(angles)),
    )
    times = " | ".join(f"{it:.1f} µs" for it in (ours, alone, looped, plain, broad))
    print(
        f"| {'hulls' if hulls else 'meshes'} | {times} | {plain / ours:.1f} | {broad / ours:.1f} |"
    )


def rays(path: Path) -> None:
    model, rng = bolt3d.load_model(path), np.random.default_rng(0)
    mesh = bolt3d.TriMesh(model.vertices, model.faces)
    peer = RayMeshIntersector(trimesh.Trimesh(model.vertices, model.faces, process=False))
    low, high = mesh.bounds()
    origins = rng.uniform(1.5 * low - 0.5 * high, 1.5 * high - 0.5 * low, (100_000, 3))
    directions = rng.uniform(low, high, origins.shape) - origins
    ours, first, located = race(
        15,
        len(origins),
        timer(
            lambda: bolt3d.raycast(origins, directions, ORIGIN, mesh, length=np.inf, tolerance=0)
        ),
        timer(lambda: peer.intersects_first(origins, directions)),
        timer(lambda: peer.intersects_location(origins, directions, multiple_hits=False)),
    )
    times = " | ".join(f"{it * 1000:.0f} ns" for it in (ours, first, located))
    print(f"| `{path.name}` | {times} | {first / ours:.1f} | {located / ours:.1f} |")


def main(data: Path, loops: str) -> None:
    bolt3d.set_num_threads(1)
    shapes = pairs(data)
    print("| call | shapes | Bolt | coal | coal over Bolt |")
    for name, pair in shapes.items():
        single_calls(name, *pair)
    print("\n| batch | shapes | Python | Rust from matrices | ratio | Rust from poses | ratio |")
    for name, (a, b, _, _, extent) in shapes.items():
        for query in "overlap", "distance", "contact":
            batch(loops, query, name, a, b, extent)
    print("\n| links | example | scene alone | looped | Pinocchio | broad phase | ratios |")
    for hulls in True, False:
        robot(data, hulls)
    print("\n| mesh | Bolt | intersects_first | intersects_location | ratios |")
    for file in "meshes/bunny.obj", "meshes/dungeon.obj", "parts/shelf.stl", "parts/bolt_m16.obj":
        rays(data / file)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
