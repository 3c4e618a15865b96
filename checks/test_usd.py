"""OpenUSD opens the USD, and finds its physics schemas."""

from pathlib import Path

import numpy as np
import pytest
import trimesh
from pxr import Usd, UsdGeom, UsdPhysics, UsdShade

from program import cook, lopsided, painted, save


@pytest.mark.parametrize(
    ("mode", "approximation"),
    [("hull", "convexHull"), ("decompose", "convexHull"), ("trimesh", "none")],
)
def test_each_mesh_is_a_collider(tmp_path: Path, mode: str, approximation: str) -> None:
    path, report = cook(save(lopsided(), tmp_path / '3 "cups" é.glb'), "usda", "--mode", mode)
    stage = Usd.Stage.Open(str(path))
    body = stage.GetDefaultPrim()
    assert (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) == ("Z", 1)
    assert body.HasAPI(UsdPhysics.RigidBodyAPI) == (mode != "trimesh")
    colliders = [it for it in body.GetChildren() if it.HasAPI(UsdPhysics.CollisionAPI)]
    assert len(colliders) == max(report["hulls"], 1)
    volume = 0
    for prim in colliders:
        assert prim.HasAPI(UsdPhysics.MeshCollisionAPI)
        assert UsdPhysics.MeshCollisionAPI(prim).GetApproximationAttr().Get() == approximation
        mesh = UsdGeom.Mesh(prim)
        assert mesh.GetPurposeAttr().Get() == "guide"
        if mode != "trimesh":
            limit = prim.GetAttribute("physxConvexHullCollision:hullVertexLimit").Get()
            assert limit >= len(mesh.GetPointsAttr().Get())
        faces = np.reshape(mesh.GetFaceVertexIndicesAttr().Get(), (-1, 3))
        assert list(mesh.GetFaceVertexCountsAttr().Get()) == [3] * len(faces)
        volume += trimesh.Trimesh(np.array(mesh.GetPointsAttr().Get()), faces).volume
    assert volume == pytest.approx(report["volume"], rel=1e-4)


def test_a_field_moves_and_has_the_resolution_for_physx(tmp_path: Path) -> None:
    source = save(lopsided(), tmp_path / "cup.obj")
    path, _ = cook(source, "usda", "--mode", "sdf", "--resolution", "40")
    stage = Usd.Stage.Open(str(path))
    body = stage.GetDefaultPrim()
    [prim] = [it for it in body.GetChildren() if it.HasAPI(UsdPhysics.CollisionAPI)]
    assert body.HasAPI(UsdPhysics.RigidBodyAPI)
    assert UsdPhysics.MeshCollisionAPI(prim).GetApproximationAttr().Get() == "sdf"
    assert "PhysxSDFMeshCollisionAPI" in prim.GetMetadata("apiSchemas").GetAppliedItems()
    assert prim.GetAttribute("physxSDFMeshCollision:sdfResolution").Get() == 40


def test_the_body_has_the_models_mass_and_inertia(tmp_path: Path) -> None:
    model = lopsided()
    model.density = 1000
    path, _ = cook(save(model, tmp_path / "cup.obj"), "usda")
    stage = Usd.Stage.Open(str(path))
    assert stage.GetDefaultPrim().HasAPI(UsdPhysics.MassAPI)
    mass = UsdPhysics.MassAPI(stage.GetDefaultPrim())
    turn = mass.GetPrincipalAxesAttr().Get()
    axes = trimesh.transformations.quaternion_matrix([turn.real, *turn.imaginary])[:3, :3]
    tensor = axes @ np.diag(mass.GetDiagonalInertiaAttr().Get()) @ axes.T
    assert mass.GetMassAttr().Get() == pytest.approx(model.mass, rel=1e-5)
    assert list(mass.GetCenterOfMassAttr().Get()) == pytest.approx(model.center_mass, abs=1e-6)
    assert tensor == pytest.approx(model.moment_inertia, abs=1e-7)


def test_the_visual_is_bound_to_its_texture(tmp_path: Path) -> None:
    path, _ = cook(painted(tmp_path / "cup.glb", "JPEG"), "usda", "--mode", "hull")
    stage = Usd.Stage.Open(str(path))
    visual = stage.GetPrimAtPath("/cup/visual")
    assert not visual.HasAPI(UsdPhysics.CollisionAPI)
    uvs = UsdGeom.PrimvarsAPI(visual).GetPrimvar("st").Get()
    heights = np.array(UsdGeom.Mesh(visual).GetPointsAttr().Get())[:, 2]
    assert np.array(uvs)[:, 1] == pytest.approx(heights * 8 + 0.1, abs=1e-6)
    material, _ = UsdShade.MaterialBindingAPI(visual).ComputeBoundMaterial()
    surface, _, _ = material.ComputeSurfaceSource()
    texture, _, _ = surface.GetInput("diffuseColor").GetConnectedSource()
    assert Path(texture.GetInput("file").Get().resolvedPath).read_bytes().startswith(b"\xff\xd8")
