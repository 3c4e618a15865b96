//! SDFormat: a model of one link.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::asset::Asset;
use super::folder::MeshFolder;
use super::text::{joined, written};

pub fn encode(asset: &Asset, folder: &MeshFolder) -> String {
    let (name, inertial) = (asset.name.xml(), &asset.inertial);
    let entries = inertial.entries().map(|(key, value)| format!("<{key}>{value:?}</{key}>"));
    // Bullet would take the triangles' hull without an attribute of its own.
    let (optimization, concave) = if asset.is_convex() {
        (r#" optimization="convex_hull""#, "")
    } else {
        ("", r#" concave="yes""#)
    };
    let geometry = |uri: String, how: &str| {
        format!("<geometry><mesh{how}><uri>{}</uri></mesh></geometry>", escape(uri))
    };
    written(|out| {
        // `optimization` came with version 1.11.
        writeln!(
            out,
            "<?xml version=\"1.0\"?>\n<sdf version=\"1.11\">\n  <model name=\"{name}\">"
        )?;
        // Bullet reads it as a number.
        writeln!(out, "    <static>{}</static>", if asset.is_fixed { "1" } else { "false" })?;
        writeln!(out, "    <link name=\"body\">\n      <inertial>")?;
        writeln!(out, "        <pose>{} 0 0 0</pose>", joined(inertial.center, " "))?;
        writeln!(out, "        <mass>{:?}</mass>", inertial.mass)?;
        writeln!(out, "        <inertia>{}</inertia>\n      </inertial>", entries.concat())?;
        for label in asset.meshes().iter().map(|mesh| &mesh.label) {
            let geometry = |how| geometry(folder.mesh_uri(label), how);
            writeln!(
                out,
                r#"      <collision name="{label}"{concave}>{}</collision>"#,
                geometry(optimization)
            )?;
            if asset.visual.is_none() {
                writeln!(out, r#"      <visual name="{label}_visual">{}</visual>"#, geometry(""))?;
            }
        }
        for part in asset.visual.iter().flat_map(|visual| &visual.parts) {
            let (label, color) = (&part.label, joined(part.color, " "));
            let geometry = geometry(folder.uri(&folder.file_name(label, "obj")), "");
            write!(out, r#"      <visual name="{label}">{geometry}"#)?;
            // A material would replace the mesh's texture.
            if part.texture.is_none() {
                write!(
                    out,
                    "<material><ambient>{color}</ambient><diffuse>{color}</diffuse></material>"
                )?;
            }
            writeln!(out, "</visual>")?;
        }
        writeln!(out, "    </link>\n  </model>\n</sdf>")
    })
}
