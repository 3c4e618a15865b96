"""MuJoCo loads the MJCF and URDF, and agrees on what they hold."""

import os
import shutil
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
import pytest
import trimesh

from program import bolt, cook, cup, lopsided, painted, save

EXTENSIONS = ["xml", "urdf"]


def load(path: Path) -> mujoco.MjModel:
    return mujoco.MjModel.from_xml_path(str(path))


def colliders(model: mujoco.MjModel) -> int:
    return int(np.count_nonzero(model.geom_contype))


def tensor(body: Any) -> Any:
    axes = trimesh.transformations.quaternion_matrix(body.iquat)[:3, :3]
    return axes @ np.diag(body.inertia) @ axes.T


def weighed_by_mujoco(mesh: trimesh.Trimesh, inertia: str) -> Any:
    vertices, faces = (" ".join(map(str, it.flat)) for it in (mesh.vertices, mesh.faces))
    return mujoco.MjModel.from_xml_string(
        f"""<mujoco>
        <asset><mesh name="m" inertia="{inertia}" vertex="{vertices}" face="{faces}"/></asset>
        <worldbody><body><geom type="mesh" mesh="m" density="700"/></body></worldbody>
        </mujoco>"""
    ).body(1)


def dropped_ball(path: Path, start: list[float], radius: float) -> Any:
    """Where a ball lies after two seconds."""
    scene = mujoco.MjSpec.from_file(str(path))
    ball = scene.worldbody.add_body(name="ball", pos=start)
    ball.add_freejoint()
    ball.add_geom(size=[radius, 0, 0])
    model = scene.compile()
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, nstep=1000)
    return data.body("ball").xpos


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("inertia", ["convex", "exact", "shell"])
def test_mass_and_inertia_are_those_that_mujoco_finds(
    tmp_path: Path, extension: str, inertia: str
) -> None:
    source = save(lopsided(), tmp_path / "cup.obj")
    path, report = cook(source, extension, "--inertia", inertia, "--density", "700")
    model, expected = load(path), weighed_by_mujoco(lopsided(), inertia)
    body = model.body("cup")
    assert colliders(model) == report["hulls"] > 1
    assert body.mass == pytest.approx(expected.mass, rel=1e-5)
    assert body.ipos == pytest.approx(expected.ipos, abs=1e-6)
    assert tensor(body) == pytest.approx(tensor(expected), abs=1e-4 * expected.inertia.max())


def test_a_ball_falls_into_the_field_of_a_cup_with_flaws(tmp_path: Path) -> None:
    flawed = cup()
    flawed.faces = [face[::-1] if at % 3 else face for at, face in enumerate(flawed.faces[1:])]
    source = save(flawed, tmp_path / "cup.stl")
    path, report = cook(source, "xml", "--fixed", "--mode", "sdf", "--resolution", "48")
    model = load(path)
    assert model.geom("cup_mesh").type == mujoco.mjtGeom.mjGEOM_SDF
    assert report["volume"] == pytest.approx(cup().volume, rel=0.02)
    assert model.body("cup").mass == pytest.approx(1000 * report["volume"], rel=1e-4)
    assert dropped_ball(path, [0, 0, 0.15], 0.03)[2] == pytest.approx(0.04, abs=0.003)


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize(("mode", "rest"), [("decompose", 0.01), ("hull", 0.1)])
def test_a_ball_falls_into_the_cup_unless_it_is_one_hull(
    tmp_path: Path, extension: str, mode: str, rest: float
) -> None:
    path, _ = cook(save(cup(), tmp_path / "cup.stl"), extension, "--fixed", "--mode", mode)
    assert dropped_ball(path, [0, 0, 0.15], 0.03)[2] == pytest.approx(rest + 0.03, abs=0.003)


def test_a_free_cup_comes_to_rest_on_the_ground(tmp_path: Path) -> None:
    path, _ = cook(save(cup(), tmp_path / "cup.ply"), "xml", "--preset", "mjx-pairs")
    scene = mujoco.MjSpec.from_file(str(path))
    scene.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[1, 1, 1], pos=[0, 0, -0.02])
    model = scene.compile()
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, nstep=500)
    assert model.mesh_vertnum[model.geom_dataid[model.geom_group == 3]].max() <= 32
    assert data.body("cup").xpos == pytest.approx([0, 0, -0.02], abs=0.002)


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("name", ["a&b <c> \"d\" 'e'", "кружка #1", "world", "100%"])
def test_a_flat_model_of_any_name_loads(tmp_path: Path, extension: str, name: str) -> None:
    sheet = trimesh.Trimesh([[0, 0, 0], [1, 0, 1], [0, 1, 1]], [[0, 1, 2]])
    for options in [[], ["--inertia", "shell"]]:
        path, _ = cook(save(sheet, tmp_path / f"{name}.stl"), extension, "--mass", "2", *options)
        body = load(path).body(1)
        assert body.name.startswith(name)
        assert body.mass == pytest.approx(2)


def test_two_objects_of_one_stem_share_a_scene(tmp_path: Path) -> None:
    for name in ["mug", "bowl"]:
        (tmp_path / "in" / name).mkdir(parents=True)
        painted(tmp_path / "in" / name / "model.glb")
    bolt("cook", tmp_path / "in", "-o", tmp_path / "out", "--format", "xml", "--max-hulls", "4")
    scene = tmp_path / "scene.xml"
    scene.write_text(
        """<mujoco><include file="out/mug/model.xml"/><include file="out/bowl/model.xml"/>
        <worldbody><geom class="mug_model_collision" size="1"/></worldbody></mujoco>"""
    )
    model = load(scene)
    assert model.ntex == 2
    for name in ["mug_model", "bowl_model"]:
        assert model.jnt_bodyid[model.joint(f"{name}_joint").id] == model.body(name).id


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_fixed_asset_stays_still_when_it_is_put_in_a_scene(
    tmp_path: Path, extension: str
) -> None:
    path, _ = cook(save(cup(), tmp_path / "cup.obj"), extension, "--fixed", "--mode", "hull")
    model = load(path)
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, nstep=100)
    assert (model.nv, list(data.body("cup").xpos)) == (0, [0, 0, 0])


@pytest.mark.parametrize("image_format", ["PNG", "JPEG", "WEBP"])
def test_the_visual_has_its_texture_and_neither_collides_nor_weighs(
    tmp_path: Path, image_format: str
) -> None:
    source = painted(tmp_path / "cup.glb", image_format)
    bare = load(cook(source, "xml", "--mode", "hull", "--no-visual")[0])
    model = load(cook(source, "xml", "--mode", "hull")[0])
    assert (list(bare.geom_group), list(model.geom_group)) == ([0], [3, 2])
    assert list(model.geom_contype) == list(model.geom_conaffinity) == [1, 0]
    assert model.body("cup").mass == bare.body("cup").mass
    pixels = model.tex_data.reshape(16, 16, -1)
    visual = model.mesh("cup_visual")
    rows = model.mesh_texcoord[:, 1] * 16
    vertices = model.mesh_vert[visual.vertadr[0] :]
    turn = trimesh.transformations.quaternion_matrix(model.mesh_quat[visual.id])[:3, :3]
    is_high = (vertices @ turn.T + model.mesh_pos[visual.id])[:, 2] > 0.05
    assert list(pixels[rows.astype(int), 8, 0] > 128) == list(is_high)


@pytest.mark.skipif("BOLT_SHARED" not in os.environ, reason="needs BOLT_SHARED")
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_every_real_model_loads(tmp_path: Path, extension: str) -> None:
    meshes = Path(os.environ["BOLT_SHARED"], "data/meshes")
    summary = bolt("cook", meshes, "-o", tmp_path, "--format", extension, "--max-hulls", "12")
    assert summary["cooked"] > 0
    for report in summary["models"]:
        model = load(report["output"])
        assert colliders(model) == report["hulls"]
        assert model.body(1).mass == pytest.approx(report["mass"], rel=1e-5)


@pytest.mark.skipif("BOLT_SHARED" not in os.environ, reason="needs BOLT_SHARED")
def test_a_ball_falls_to_the_bottom_of_the_real_mug(tmp_path: Path) -> None:
    mug = Path(shutil.copy(Path(os.environ["BOLT_SHARED"], "data/meshes/mug.obj"), tmp_path))
    floor = bolt("raycast", mug, "--origin", "0,0,1", "--direction", "0,0,-1")["point"][2]
    path, _ = cook(mug, "xml", "--fixed")
    assert dropped_ball(path, [0, 0, 0.15], 0.028)[2] == pytest.approx(floor + 0.028, abs=0.003)
