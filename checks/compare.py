"""Prints the table of Bolt's decomposition against CoACD's and parry's VHACD, on one thread each.

It needs the package `coacd`, and release builds of `bolt3d-cli` and `vhacd`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import trimesh
from scipy.spatial import ConvexHull, QhullError

from program import ROOT, bolt


@dataclass
class Result:
    hulls: list[Any]
    seconds: float

    def cell(self, mesh: trimesh.Trimesh) -> str:
        ratio = sum(map(volume, self.hulls)) / mesh.volume
        return f"{len(self.hulls)} | {ratio:.3f} | {self.seconds:.2f}"


def volume(points: Any) -> float:
    try:
        return float(ConvexHull(points).volume)
    except QhullError:  # The hull is flat.
        return 0.0


def run_coacd(mesh: trimesh.Trimesh) -> Result:
    import coacd  # It reads the number of threads as it loads.

    coacd.set_log_level("error")
    start = time.perf_counter()
    parts = coacd.run_coacd(coacd.Mesh(mesh.vertices, mesh.faces))
    return Result([vertices for vertices, _ in parts], time.perf_counter() - start)


def run_vhacd(mesh: trimesh.Trimesh) -> Result:
    request = json.dumps([mesh.vertices.tolist(), mesh.faces.tolist()])
    answer = subprocess.check_output([ROOT / "target/release/vhacd"], input=request, text=True)
    seconds, hulls = json.loads(answer)
    return Result(hulls, seconds)


def run_bolt(model: Path, hulls: int) -> Result:
    """The time is that of the whole program, with reading and writing."""
    with tempfile.TemporaryDirectory() as folder:
        output, start = Path(folder, "hulls.glb"), time.perf_counter()
        bolt("cook", model, "-o", output, "--max-hulls", str(hulls), "--tolerance", "0")
        seconds = time.perf_counter() - start
        scene = trimesh.load_scene(output)
    return Result([hull.vertices for hull in scene.geometry.values()], seconds)


def main(models: list[Path]) -> None:
    os.environ.update(OMP_NUM_THREADS="1", RAYON_NUM_THREADS="1")
    print("| model | peer | hulls | volume | seconds | Bolt's hulls | volume | seconds |")
    print("| --- " * 8 + "|")
    for model in models:
        mesh = trimesh.load_mesh(model)
        mesh.merge_vertices(merge_tex=True, merge_norm=True)
        for name, run in [("CoACD", run_coacd), ("VHACD", run_vhacd)]:
            peer = run(mesh)
            ours = run_bolt(model, len(peer.hulls))
            print(
                f"| `{model.name}` | {name} | {peer.cell(mesh)} | {ours.cell(mesh)} |", flush=True
            )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
