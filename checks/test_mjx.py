"""What is cooked with the presets for MJX passes its mesh step, and still fits closely."""

import os
import shutil
import warnings
from pathlib import Path

import mujoco
import numpy as np
import pytest
import trimesh
from mujoco.mjx._src import mesh as mjx_mesh

from program import bolt, cook, cup, lopsided, save

CLOSE_FIT = ["--preset", "mjx", "--max-error", "0.00002", "--max-hulls", "256", "--no-visual"]

# At MuJoCo's default of 1, a peg that tilts by two degrees wedges between the bore's walls.
STEEL = 0.3

needs_shared = pytest.mark.skipif("BOLT_SHARED" not in os.environ, reason="needs BOLT_SHARED")


def peg() -> trimesh.Trimesh:
    """7.986 mm wide and 50 mm long, with its chamfered tip at the origin."""
    profile: list[list[float]] = [[0, 0], [3.5, 0], [3.993, 0.5], [3.993, 50], [0, 50]]
    return trimesh.creation.revolve(np.multiply(profile, 1e-3), sections=48)


def socket() -> trimesh.Trimesh:
    """9 mm high, with a chamfered bore of 8.1 mm."""
    profile: list[list[float]] = [[4.05, 0], [12, 0], [12, 9], [4.55, 9], [4.05, 8.5], [4.05, 0]]
    return trimesh.creation.revolve(np.multiply(profile, 1e-3), sections=48)


def assert_mjx_takes(path: Path) -> None:
    model = mujoco.MjModel.from_xml_path(str(path))
    for mesh in range(model.nmesh):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            hull = mjx_mesh.convex(model, mesh)
        assert len(hull.vert) <= 64 and np.isfinite(hull.face_normal).all()


def assert_peg_drops_in(peg_model: Path, socket_model: Path) -> None:
    peg_path, peg_report = cook(peg_model, "xml", *CLOSE_FIT)
    socket_path, socket_report = cook(socket_model, "xml", "--fixed", *CLOSE_FIT)
    assert max(peg_report["error"], socket_report["error"]) <= 0.00002
    assert_mjx_takes(peg_path)
    assert_mjx_takes(socket_path)

    scene = peg_path.with_name("scene.xml")
    scene.write_text(
        f"""<mujoco><option timestep="0.0002"/>
        <default><geom solref="0.001 1" friction="{STEEL}"/></default>
        <include file="{peg_path.name}"/><include file="{socket_path.name}"/>
        <worldbody><geom type="plane" size="1 1 1"/></worldbody></mujoco>"""
    )
    model = mujoco.MjModel.from_xml_path(str(scene))
    data = mujoco.MjData(model)

    # On the bore's axis it touches nothing, so no soft contact is what lets it in.
    data.qpos[:3] = [0, 0, 0.001]
    mujoco.mj_forward(model, data)
    assert data.ncon == 0

    # Off it by more than the play, the chamfers guide it.
    data.qpos[:3] = [0.0001, 0, 0.01]
    mujoco.mj_step(model, data, nstep=1500)
    assert data.qpos[2] == pytest.approx(0, abs=0.0002)


def test_a_peg_drops_into_its_socket(tmp_path: Path) -> None:
    assert_peg_drops_in(save(peg(), tmp_path / "peg.stl"), save(socket(), tmp_path / "socket.stl"))


@needs_shared
def test_the_real_peg_drops_into_the_real_hole(tmp_path: Path) -> None:
    parts = Path(os.environ["BOLT_SHARED"], "data/parts")
    copies = [Path(shutil.copy(parts / it, tmp_path)) for it in ["peg_8mm.obj", "hole_8mm.obj"]]
    assert_peg_drops_in(*copies)


def assert_mjx_takes_all(models: Path, output: Path, *options: str) -> None:
    summary = bolt("cook", models, "-o", output, "--format", "xml", "--no-visual", *options)
    assert summary["cooked"] > 0
    for report in summary["models"]:
        assert_mjx_takes(report["output"])


@pytest.mark.parametrize("preset", ["mjx", "mjx-pairs"])
@pytest.mark.parametrize("mode", ["hull", "decompose"])
def test_mjx_takes_round_and_nearly_flat_faces(tmp_path: Path, preset: str, mode: str) -> None:
    shapes = [cup(), lopsided(), trimesh.creation.icosphere(3).apply_scale([1, 1, 0.003])]
    for sides in [20, 24, 48]:
        shapes.append(trimesh.creation.cylinder(0.04, 0.1, sections=sides))
        shapes += [trimesh.creation.cone(1, height, sections=sides) for height in [0.005, 2]]
    for number, shape in enumerate(shapes):
        save(shape, tmp_path / f"{number}.stl")
    assert_mjx_takes_all(tmp_path, tmp_path / "out", "--preset", preset, "--mode", mode)


@needs_shared
def test_mjx_takes_every_real_model(tmp_path: Path) -> None:
    meshes = Path(os.environ["BOLT_SHARED"], "data/meshes")
    assert_mjx_takes_all(meshes, tmp_path, "--preset", "mjx", "--max-hulls", "12")
