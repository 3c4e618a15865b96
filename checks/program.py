"""The `bolt` program, and models to give it."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import trimesh
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("BOLT", ROOT / "target/release/bolt")


def bolt(*arguments: str | Path) -> Any:
    """Runs a command that must succeed, and returns its JSON."""
    done = subprocess.run([PROGRAM, "--json", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def cook(model: Path, extension: str, *options: str) -> tuple[Path, Any]:
    """Cooks into a folder beside the model, and returns the output and the report."""
    output = model.parent / "cooked" / f"{model.stem}.{extension}"
    return output, bolt("cook", model, "-o", output, *options)


def cup() -> trimesh.Trimesh:
    """Upright along Z: 0.1 high and 0.05 in radius, with a wall and a floor of 0.01."""
    profile = [[0, 0], [0.05, 0], [0.05, 0.1], [0.04, 0.1], [0.04, 0.01], [0, 0.01]]
    return trimesh.creation.revolve(profile, sections=16)


def lopsided() -> trimesh.Trimesh:
    """A cup that is stretched, turned and moved, so that no entry of its inertia is 0."""
    transform = trimesh.transformations.compose_matrix(
        scale=[1, 1.5, 2.5], angles=[0.3, 0.5, 0.7], translate=[0.1, -0.2, 0.3]
    )
    return cup().apply_transform(transform)


def painted(path: Path, image_format: str = "PNG") -> Path:
    """The cup as a GLB file whose texture is red on its upper half and blue on its lower."""
    image = Image.new("RGB", (16, 16), "blue")
    image.paste("red", (0, 0, 16, 8))
    image.format = image_format
    mesh = cup()
    mesh.visual = trimesh.visual.TextureVisuals(
        uv=mesh.vertices[:, [0, 2]] * [0, 8] + [0.5, 0.1],
        material=trimesh.visual.material.PBRMaterial(baseColorTexture=image),
    )
    mesh.export(path, extension_webp=image_format == "WEBP")
    return path


def save(mesh: trimesh.Trimesh, path: Path) -> Path:
    mesh.export(path)
    return path
