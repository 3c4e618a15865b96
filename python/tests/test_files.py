import html
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import bolt3d

EYE = np.eye(4)
CUBE = bolt3d.Hull(list(np.ndindex(2, 2, 2)))
TWO_CUBES = np.vstack([CUBE.vertices, CUBE.vertices + 3]), np.vstack([CUBE.faces, CUBE.faces + 8])
ROBOT = """<robot name="arm">
  <link name="base"><collision><geometry><box size="1 1 1"/></geometry></collision></link>
  <link name="hand"><collision>
    <origin xyz="0 1 0"/><geometry><mesh filename="package://kit/two.obj"/></geometry>
  </collision></link>
  <joint name="j" type="continuous">
    <origin xyz="0 0 2"/><parent link="base"/><child link="hand"/>
  </joint>
</robot>"""


def test_a_model_is_scaled_turned_and_centered(root, mug):
    changed = bolt3d.load_model(root / "fixtures/mug.obj", scale=2, up="y:z", center=True)
    assert_allclose(
        np.ptp(changed.vertices, axis=0), 2 * np.ptp(mug.vertices, axis=0)[[0, 2, 1]], 1e-5
    )
    assert_allclose(changed.vertices.min(axis=0), -changed.vertices.max(axis=0), atol=1e-6)
    with pytest.raises(ValueError, match="triangles"):
        bolt3d.load_model(root / "fixtures/mug.obj", limits={"triangles": 5})


def test_hulls_cover_a_model_within_their_budget(mug):
    shares = []
    cooked = bolt3d.decompose(
        mug.vertices, mug.faces, max_hulls=2, max_vertices=16, progress=shares.append
    )
    assert len(cooked.hulls) == 2 and max(len(vertices) for vertices, _ in cooked.hulls) <= 16
    assert bolt3d.contains_point(mug.vertices, EYE, bolt3d.Composite.from_hulls(cooked.hulls)).all()
    assert shares == sorted(shares) and shares[-1] == 1 and cooked.notes
    [(vertices, _)] = bolt3d.single_hull(mug.vertices, mug.faces, preset="mjx-pairs").hulls
    assert len(vertices) <= 32
    assert bolt3d.contains_point(mug.vertices, EYE, bolt3d.Hull(vertices)).all()
    assert repr(pickle.loads(pickle.dumps(cooked))) == repr(cooked)


@pytest.mark.parametrize("extension", "blth rbxm rbxmx obj glb stl xml urdf sdf usda".split())  # noqa: SIM905
def test_arrays_are_cooked_to_any_format(tmp_path, extension):
    output = tmp_path / f"two.{extension}"
    report = bolt3d.cook(TWO_CUBES, output, mass=3)
    assert (report.hulls, report.files[0], report.mass_properties.mass) == (2, output, 3)
    assert all(file.stat().st_size for file in report.files)
    if extension in ("blth", "rbxm", "rbxmx"):
        corners = np.vstack([vertices for vertices, _ in bolt3d.load_hulls(output)])
        assert_allclose([corners.min(), corners.max()], [0, 4], atol=1e-3)


def test_a_robot_is_loaded_in_each_mode_and_cooked(tmp_path):
    bolt3d.cook(TWO_CUBES, tmp_path / "meshes/two.obj", mode="trimesh")
    path, packages = tmp_path / "arm.urdf", {"kit": tmp_path / "meshes"}
    path.write_text(ROBOT)
    kinds = {"decompose": bolt3d.Composite, "hull": bolt3d.Hull, "trimesh": bolt3d.TriMesh}
    for mode, kind in kinds.items():
        robot = bolt3d.load_robot(path, mode=mode, packages=packages)
        assert robot.links == ["base", "hand"] and isinstance(robot.shapes[1], kind)
        assert robot.offsets[1, :3, 3].tolist() == [0, 1, 0]
        assert_allclose(
            robot.shapes[1].bounds(robot.zero_poses[1]), [(0, 1, 2), (4, 5, 6)], atol=1e-3
        )
    assert bolt3d.cook(path, tmp_path / "out/arm.urdf", packages=packages).hulls == 2
    assert bolt3d.load_robot(tmp_path / "out/arm.urdf").links == ["base", "hand", "hand"]


def test_a_robots_pairs_leave_out_neighbors_even_across_a_link_with_no_shape(tmp_path):
    ball = '<collision><geometry><sphere radius="1"/></geometry></collision>'
    links = [f'<link name="{at}">{ball * count}</link>' for at, count in enumerate([1, 0, 2, 1])]
    joints = [f'<joint><parent link="{at}"/><child link="{at + 1}"/></joint>' for at in range(3)]
    (tmp_path / "arm.urdf").write_text(f"<robot>{''.join(links + joints)}</robot>")
    assert bolt3d.load_robot(tmp_path / "arm.urdf").pairs.tolist() == [[0, 3]]


def test_a_place_is_a_world_whose_colliders_have_paths(shared):
    place = bolt3d.load_place(shared / "data/roblox/places/baseplate.rbxl")
    hit = place.world.raycast((50, 10, 50), (0, -20, 0), mask=2)
    assert (place.paths[hit.collider], hit.distance) == ("Workspace.Baseplate", 10)
    assert bolt3d.load_place(shared / "data/roblox/places/fidelities.rbxl").notes == []


def test_a_page_is_written_and_keeps_to_its_frame_in_a_notebook(tmp_path):
    bolt3d.cook(TWO_CUBES, tmp_path / "two.blth")
    bolt3d.cook(TWO_CUBES, model := tmp_path / "two.obj", mode="trimesh")
    for hulls in tmp_path / "two.blth", bolt3d.decompose(*TWO_CUBES).hulls:
        for page in bolt3d.view(TWO_CUBES, hulls), bolt3d.view(model, hulls):
            page.write(tmp_path / "page.html")
            assert (tmp_path / "page.html").read_text() == page.to_html()
            assert len(page.to_html()) > len(bolt3d.view(TWO_CUBES).to_html())
    assert html.unescape(page._repr_html_().split('"')[-2]) == page.to_html()


def test_a_missing_file_is_not_found(tmp_path):
    loaders = (
        bolt3d.load_model,
        bolt3d.load_hulls,
        bolt3d.load_robot,
        bolt3d.load_place,
        bolt3d.view,
    )
    for load in *loaders, lambda path: bolt3d.cook(path, tmp_path / "out.urdf"):
        for name in "no.obj", "no.urdf", "no.rbxl":
            with pytest.raises(FileNotFoundError, match=name):
                load(tmp_path / name)
    (tmp_path / "arm.urdf").write_text(ROBOT)
    with pytest.raises(FileNotFoundError, match="two.obj"):
        bolt3d.load_robot(tmp_path / "arm.urdf")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"threshold": 0.05}, TypeError, "'threshold'; the options are .*max_error"),
        ({"preset": "mujoco"}, ValueError, 'preset is "mujoco", but must be one of'),
        ({"max_hulls": -1}, ValueError, "max_hulls"),
        ({"max_hulls": "9"}, TypeError, "max_hulls"),
        ({"tolerance": 0.1, "max_error": 0.1}, ValueError, "not both"),
        ({"mode": "sdf"}, ValueError, "field"),
        ({"progress": 1}, TypeError, "progress"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(tmp_path, options, error, message):
    with pytest.raises(error, match=message):
        bolt3d.cook(TWO_CUBES, tmp_path / "two.obj", **options)
    assert not any(tmp_path.iterdir())


def test_the_program_is_installed(root):
    def bolt(*arguments):
        program = Path(sys.executable).with_name("bolt")
        return subprocess.run([program, *arguments], capture_output=True, text=True)

    assert bolt("--version").stdout == f"bolt {bolt3d.__version__}\n"
    assert "triangles" in bolt("inspect", root / "fixtures/mug.obj").stdout
    assert bolt("inspect", "no.obj").returncode == 1
