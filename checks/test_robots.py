"""A cooked robot loads in MuJoCo and PyBullet, with the joints and masses that its file states."""

import os
from pathlib import Path
from xml.etree import ElementTree

import mujoco
import pybullet
import pytest

from program import bolt, cup, save

INERTIA = '<inertia ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="1"/>'
ARM = f"""<robot name="arm">
  <link name="base">
    <inertial><mass value="3"/>{INERTIA}</inertial>
    <collision>
      <geometry><mesh filename="package://kit/cup.stl" scale="2 2 1"/></geometry>
    </collision>
  </link>
  <link name="hand">
    <inertial><mass value="0.5"/>{INERTIA}</inertial>
    <visual><geometry><mesh filename="package://kit/cup.stl" scale="1 1 -1"/></geometry></visual>
  </link>
  <joint name="wrist" type="revolute">
    <parent link="base"/><child link="hand"/><origin xyz="0 0 0.3"/>
    <limit lower="-1" upper="2" effort="1" velocity="1"/>
  </joint>
</robot>"""


def assert_cooks_unchanged(source: Path, folder: Path, *options: str) -> None:
    report = bolt("cook", source, "-o", folder / "out/robot.urdf", "--max-hulls", "4", *options)
    path = str((folder / "out").rename(folder / "moved") / "robot.urdf")
    robot = ElementTree.parse(source).getroot()
    masses = {
        link.attrib["name"]: float(mass.attrib["value"])
        for link in robot.findall("link")
        for mass in link.findall("inertial/mass")
    }
    ranges = {
        joint.attrib["name"]: (float(limit.attrib["lower"]), float(limit.attrib["upper"]))
        for joint in robot.findall("joint[@type='revolute']")
        for limit in joint.findall("limit")
    }

    spec = mujoco.MjSpec.from_file(path)
    spec.compiler.fusestatic = False
    model = spec.compile()
    assert model.nmesh == report["hulls"] > len(report["meshes"])
    assert {name: model.body(name).mass[0] for name in masses} == pytest.approx(masses)
    assert {model.joint(at).name: tuple(model.jnt_range[at]) for at in range(model.njnt)} == ranges

    body = pybullet.loadURDF(path)
    joints = [pybullet.getJointInfo(body, at) for at in range(pybullet.getNumJoints(body))]
    assert {it[1].decode(): it[8:10] for it in joints if it[2] == pybullet.JOINT_REVOLUTE} == ranges
    weighed = {it[12].decode(): pybullet.getDynamicsInfo(body, it[0])[0] for it in joints}
    assert {name: weighed[name] for name in masses} == masses
    assert pybullet.getDynamicsInfo(body, -1)[0] == 0


@pytest.mark.usefixtures("bullet")
def test_an_arm_that_is_fixed_keeps_its_joints_and_masses(tmp_path: Path) -> None:
    (tmp_path / "kit").mkdir()
    save(cup(), tmp_path / "kit/cup.stl")
    (tmp_path / "kit/arm.urdf").write_text(ARM)
    assert_cooks_unchanged(tmp_path / "kit/arm.urdf", tmp_path, "--fixed")


@pytest.mark.usefixtures("bullet")
@pytest.mark.skipif("BOLT_SHARED" not in os.environ, reason="needs BOLT_SHARED")
def test_the_ur5_keeps_its_joints_and_masses(tmp_path: Path) -> None:
    package = Path(os.environ["BOLT_SHARED"], "data/robots/example-robot-data")
    assert_cooks_unchanged(package / "robots/ur_description/urdf/ur5_robot.urdf", tmp_path)
