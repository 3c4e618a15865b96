"""Bolt's readers and writers agree with those of trimesh."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh

from program import bolt, cook, lopsided, save


def assert_is_read_as(path: Path, expected: trimesh.Trimesh) -> None:
    mesh = bolt("inspect", path)["mesh"]
    assert (mesh["triangles"], mesh["watertight"]) == (len(expected.faces), True)
    assert np.array(mesh["bounds"]) == pytest.approx(expected.bounds, abs=1e-6)
    assert (mesh["area"], mesh["volume"]) == pytest.approx((expected.area, expected.volume), 1e-5)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("cup.obj", {"include_normals": True}),
        ("cup.stl", {}),
        ("cup.stl", {"file_type": "stl_ascii"}),
        ("cup.ply", {"vertex_normal": True}),
        ("cup.ply", {"encoding": "ascii"}),
        ("cup.glb", {}),
        ("cup.gltf", {}),
        ("cup.gltf", {"embed_buffers": True}),
    ],
)
def test_every_format_is_read_alike(tmp_path: Path, name: str, options: dict[str, Any]) -> None:
    lopsided().export(tmp_path / name, **options)
    assert_is_read_as(tmp_path / name, lopsided())


def test_nested_and_mirrored_instances_stand_where_trimesh_puts_them(tmp_path: Path) -> None:
    scene, compose = trimesh.Scene(), trimesh.transformations.compose_matrix
    scene.add_geometry(lopsided(), "a", "cup", transform=compose(angles=[1, 2, 3]))
    scene.graph.update("b", "a", geometry="cup", matrix=compose([-1, 2, 1], translate=[1, 0, 0]))
    scene.graph.update(
        "c", "b", geometry="cup", matrix=compose([1, 1, 1], None, [0, 1, 0], [2] * 3)
    )
    assert_is_read_as(save(scene, tmp_path / "scene.glb"), scene.to_mesh())


@pytest.mark.parametrize("extension", ["obj", "glb", "sdf"])
def test_each_hull_is_a_closed_mesh_of_its_own(tmp_path: Path, extension: str) -> None:
    path, report = cook(save(lopsided(), tmp_path / "cup.stl"), extension)
    if extension == "sdf":
        root = ElementTree.parse(path)
        uris = root.findall("model/link/collision/geometry/mesh[@optimization='convex_hull']/uri")
        hulls = [trimesh.load_mesh(path.parent / str(uri.text)) for uri in uris]
        assert float(root.findtext("model/link/inertial/mass", "")) == report["mass"]
    else:
        scene = trimesh.load_scene(path, split_objects=True, group_material=False)
        hulls = list(scene.geometry.values())
    assert len(hulls) == report["hulls"]
    assert all(hull.is_volume for hull in hulls)
    assert sum(hull.volume for hull in hulls) == pytest.approx(report["volume"], rel=1e-4)
