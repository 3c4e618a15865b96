//! The XML formats of robot simulators: MJCF, URDF and SDF. Each holds one body.

use std::fmt::Write;

use super::asset::Asset;
use super::name::MeshFolder;
use super::text::{joined, written};

/// The meshes are in the file, so that it stands alone.
pub fn mjcf(asset: &Asset) -> String {
    let (name, meshes, inertial) = (asset.name.xml(), asset.meshes(), &asset.inertial);
    written(|out| {
        writeln!(out, "<mujoco model=\"{name}\">\n  <asset>")?;
        for mesh in &meshes {
            let vertices = joined(mesh.positions.iter().flat_map(|at| at.iter()), " ");
            let (label, faces) = (&mesh.label, joined(mesh.triangles.as_flattened(), " "));
            writeln!(
                out,
                r#"    <mesh name="{name}_{label}" vertex="{vertices}" face="{faces}"/>"#
            )?;
        }
        writeln!(out, "  </asset>\n  <worldbody>\n    <body name=\"{name}\">")?;
        if !asset.is_fixed {
            writeln!(out, "      <freejoint/>")?;
        }
        writeln!(
            out,
            r#"      <inertial pos="{}" quat="{}" mass="{:?}" diaginertia="{}"/>"#,
            joined(inertial.center, " "),
            joined(inertial.axes, " "),
            inertial.mass,
            joined(inertial.moments, " "),
        )?;
        for label in meshes.iter().map(|mesh| &mesh.label) {
            writeln!(
                out,
                r#"      <geom name="{name}_{label}" type="mesh" mesh="{name}_{label}"/>"#
            )?;
        }
        writeln!(out, "    </body>\n  </worldbody>\n</mujoco>")
    })
}

pub fn urdf(asset: &Asset, folder: &MeshFolder) -> String {
    let (name, inertial) = (asset.name.xml(), &asset.inertial);
    let entries = inertial.entries().map(|(key, value)| format!("{key}=\"{value:?}\""));
    // Without this, Bullet would take the triangles' hull.
    let concave = if asset.is_convex() { "" } else { r#" concave="yes""# };
    written(|out| {
        writeln!(out, "<?xml version=\"1.0\"?>\n<robot name=\"{name}\">")?;
        // MuJoCo would else merge the link into the world, and older ones drop the meshes' folder.
        writeln!(out, r#"  <mujoco><compiler fusestatic="false" strippath="false"/></mujoco>"#)?;
        writeln!(out, "  <link name=\"{name}\">\n    <inertial>")?;
        writeln!(out, r#"      <origin xyz="{}" rpy="0 0 0"/>"#, joined(inertial.center, " "))?;
        writeln!(out, r#"      <mass value="{:?}"/>"#, inertial.mass)?;
        writeln!(out, "      <inertia {}/>\n    </inertial>", entries.join(" "))?;
        for label in asset.meshes().iter().map(|mesh| &mesh.label) {
            let geometry =
                format!(r#"<geometry><mesh filename="{}"/></geometry>"#, folder.path(label));
            writeln!(
                out,
                r#"    <collision name="{name}_{label}"{concave}>{geometry}</collision>"#
            )?;
            writeln!(out, "    <visual>{geometry}</visual>")?;
        }
        writeln!(out, "  </link>\n</robot>")
    })
}

pub fn sdf(asset: &Asset, folder: &MeshFolder) -> String {
    let (name, inertial) = (asset.name.xml(), &asset.inertial);
    let entries = inertial.entries().map(|(key, value)| format!("<{key}>{value:?}</{key}>"));
    let optimization = if asset.is_convex() { r#" optimization="convex_hull""# } else { "" };
    written(|out| {
        // `optimization` came with version 1.11.
        writeln!(
            out,
            "<?xml version=\"1.0\"?>\n<sdf version=\"1.11\">\n  <model name=\"{name}\">"
        )?;
        writeln!(out, "    <static>{}</static>", asset.is_fixed)?;
        writeln!(out, "    <link name=\"body\">\n      <inertial>")?;
        writeln!(out, "        <pose>{} 0 0 0</pose>", joined(inertial.center, " "))?;
        writeln!(out, "        <mass>{:?}</mass>", inertial.mass)?;
        writeln!(out, "        <inertia>{}</inertia>\n      </inertial>", entries.concat())?;
        for label in asset.meshes().iter().map(|mesh| &mesh.label) {
            let uri = folder.path(label);
            let geometry = |how| format!("<geometry><mesh{how}><uri>{uri}</uri></mesh></geometry>");
            writeln!(
                out,
                r#"      <collision name="{label}">{}</collision>"#,
                geometry(optimization)
            )?;
            writeln!(out, r#"      <visual name="{label}_visual">{}</visual>"#, geometry(""))?;
        }
        writeln!(out, "    </link>\n  </model>\n</sdf>")
    })
}
