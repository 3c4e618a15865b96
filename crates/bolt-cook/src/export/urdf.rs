//! URDF: a robot of one link.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::asset::Asset;
use super::folder::MeshFolder;
use super::text::{joined, written};

pub fn encode(asset: &Asset, folder: &MeshFolder) -> String {
    let (name, inertial) = (asset.name.xml(), &asset.inertial);
    let entries = inertial.entries().map(|(key, value)| format!("{key}=\"{value:?}\""));
    // Without this, Bullet would take the triangles' hull.
    let concave = if asset.is_convex() { "" } else { r#" concave="yes""# };
    let geometry =
        |uri: String| format!(r#"<geometry><mesh filename="{}"/></geometry>"#, escape(uri));
    written(|out| {
        writeln!(out, "<?xml version=\"1.0\"?>\n<robot name=\"{name}\">")?;
        // MuJoCo would else merge the link into the world, and older ones drop the meshes' folder.
        writeln!(out, r#"  <mujoco><compiler fusestatic="false" strippath="false"/></mujoco>"#)?;
        writeln!(out, "  <link name=\"{name}\">\n    <inertial>")?;
        writeln!(out, r#"      <origin xyz="{}" rpy="0 0 0"/>"#, joined(inertial.center, " "))?;
        writeln!(out, r#"      <mass value="{:?}"/>"#, inertial.mass)?;
        writeln!(out, "      <inertia {}/>\n    </inertial>", entries.join(" "))?;
        for label in asset.meshes().iter().map(|mesh| &mesh.label) {
            let geometry = geometry(folder.mesh_uri(label));
            writeln!(
                out,
                r#"    <collision name="{name}_{label}"{concave}>{geometry}</collision>"#
            )?;
            if asset.visual.is_none() {
                writeln!(out, "    <visual>{geometry}</visual>")?;
            }
        }
        for part in asset.visual.iter().flat_map(|visual| &visual.parts) {
            let (label, color) = (&part.label, joined(part.color, " "));
            let geometry = geometry(folder.uri(&folder.file_name(label, "obj")));
            write!(out, r#"    <visual name="{name}_{label}">{geometry}"#)?;
            // Some readers would let a color replace the mesh's texture.
            if part.texture.is_none() {
                write!(
                    out,
                    r#"<material name="{name}_{label}"><color rgba="{color}"/></material>"#
                )?;
            }
            writeln!(out, "</visual>")?;
        }
        writeln!(out, "  </link>")?;
        if asset.is_fixed {
            anchor(asset.name.text()).iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        }
        writeln!(out, "</robot>")
    })
}

/// The elements that hold a link still. Every simulator takes a link named `world` for the ground.
pub fn anchor(link: &str) -> [String; 2] {
    let link = escape(link);
    let ends = format!(r#"<parent link="world"/><child link="{link}"/>"#);
    [
        r#"<link name="world"/>"#.into(),
        format!(r#"<joint name="{link}_anchor" type="fixed">{ends}</joint>"#),
    ]
}
