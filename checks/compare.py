"""Prints the table of Bolt's decomposition against CoACD's and parry's VHACD, on one thread each.

It needs the packages `coacd`, `libigl` and `manifold3d`, and release builds of `bolt3d-cli` and
`vhacd`. CoACD takes minutes on some models, so the peers' results are kept.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import trimesh

from concavity import fit
from program import ROOT, bolt

# The peers have no limit on a hull's vertices either.
CLOSEST_FIT = ["--tolerance", "0", "--max-vertices", "1000000"]


@dataclass
class Result:
    seconds: float
    hulls: list[Any]

    def cells(self, mesh: trimesh.Trimesh) -> str:
        found = fit(mesh, self.hulls)
        return (
            f"{len(self.hulls)} | {found.concavity:.2%} | {found.volume:.3f} | {self.seconds:.2f}"
        )


def run_coacd(mesh: trimesh.Trimesh) -> Result:
    import coacd  # It reads the number of threads as it loads.

    coacd.set_log_level("error")
    start = time.process_time()
    parts = coacd.run_coacd(coacd.Mesh(mesh.vertices, mesh.faces))
    return Result(time.process_time() - start, [vertices.tolist() for vertices, _ in parts])


def run_vhacd(mesh: trimesh.Trimesh) -> Result:
    request = json.dumps([mesh.vertices.tolist(), mesh.faces.tolist()])
    answer = subprocess.check_output([ROOT / "target/release/vhacd"], input=request, text=True)
    return Result(*json.loads(answer))


PEERS: dict[str, Callable[[trimesh.Trimesh], Result]] = {"CoACD": run_coacd, "VHACD": run_vhacd}


def run_peer(name: str, mesh: trimesh.Trimesh, cache: Path) -> Result:
    if not cache.exists():
        result = PEERS[name](mesh)
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_text(json.dumps([result.seconds, result.hulls]))
    return Result(*json.loads(cache.read_text()))


def run_bolt(model: Path, hulls: int) -> Result:
    """The time is the whole program's on the processor, with reading and writing."""
    with tempfile.TemporaryDirectory() as folder:
        output, start = Path(folder, "hulls.glb"), os.times()
        bolt("cook", model, "-o", output, "--max-hulls", str(hulls), *CLOSEST_FIT)
        end = os.times()
        scene = trimesh.load_scene(output)
    seconds = end.children_user + end.children_system - start.children_user - start.children_system
    return Result(seconds, [hull.vertices for hull in scene.geometry.values()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--peer", choices=PEERS, default="CoACD")
    parser.add_argument("--cache", type=Path, default=ROOT / "target/peers")
    arguments = parser.parse_args()

    os.environ.update(OMP_NUM_THREADS="1", RAYON_NUM_THREADS="1")
    figures = "hulls | concavity | volume | seconds"
    print(f"| model | {arguments.peer}'s {figures} | Bolt's {figures} |\n{'| --- ' * 9}|")
    for model in arguments.models:
        mesh = trimesh.load_mesh(model)
        mesh.merge_vertices(merge_tex=True, merge_norm=True)
        cache = arguments.cache / f"{model.name}.{arguments.peer}.json"
        peer = run_peer(arguments.peer, mesh, cache)
        ours = run_bolt(model, len(peer.hulls))
        print(f"| `{model.name}` | {peer.cells(mesh)} | {ours.cells(mesh)} |", flush=True)


if __name__ == "__main__":
    main()
