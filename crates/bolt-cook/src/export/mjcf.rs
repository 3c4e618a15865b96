//! MJCF: one body. Every name begins with the asset's, so that many can be included in one scene.

use std::fmt::{self, Write};

use super::asset::Asset;
use super::folder::MeshFolder;
use super::text::{joined, written};
use super::visual::{Part, Visual};

/// The meshes are in the file, so that it stands alone but for its textures.
pub fn encode(asset: &Asset, folder: &MeshFolder) -> String {
    let (name, meshes, inertial) = (asset.name.xml(), asset.meshes(), &asset.inertial);
    written(|out| {
        writeln!(out, "<mujoco model=\"{name}\">")?;
        classes(out, &name, asset.visual.is_some())?;
        writeln!(out, "  <asset>")?;
        for mesh in &meshes {
            let vertices = joined(mesh.positions.iter().flat_map(|at| at.iter()), " ");
            let (label, faces) = (&mesh.label, joined(mesh.triangles.as_flattened(), " "));
            writeln!(
                out,
                r#"    <mesh name="{name}_{label}" vertex="{vertices}" face="{faces}"/>"#
            )?;
        }
        asset.visual.iter().try_for_each(|visual| visual_assets(out, &name, visual, folder))?;
        writeln!(out, "  </asset>\n  <worldbody>\n    <body name=\"{name}\">")?;
        if !asset.is_fixed {
            writeln!(out, r#"      <freejoint name="{name}_joint"/>"#)?;
        }
        writeln!(
            out,
            r#"      <inertial pos="{}" quat="{}" mass="{:?}" diaginertia="{}"/>"#,
            joined(inertial.center, " "),
            joined(inertial.axes, " "),
            inertial.mass,
            joined(inertial.moments, " "),
        )?;
        let geom = |label, class, kind| {
            format!(
                r#"name="{name}_{label}" class="{name}_{class}" type="{kind}" mesh="{name}_{label}""#
            )
        };
        let kind = if asset.field_resolution.is_some() { "sdf" } else { "mesh" };
        for mesh in &meshes {
            writeln!(out, "      <geom {}/>", geom(&mesh.label, "collision", kind))?;
        }
        for Part { label, .. } in asset.visual.iter().flat_map(|visual| &visual.parts) {
            writeln!(
                out,
                r#"      <geom {} material="{name}_{label}"/>"#,
                geom(label, "visual", "mesh")
            )?;
        }
        writeln!(out, "    </body>\n  </worldbody>\n</mujoco>")
    })
}

/// By custom, visuals are in group 2, and colliders in group 3, which viewers hide.
fn classes(out: &mut String, name: &str, has_visual: bool) -> fmt::Result {
    let group = if has_visual { r#" group="3""# } else { "" };
    writeln!(out, "  <default>")?;
    writeln!(out, r#"    <default class="{name}_collision"><geom{group}/></default>"#)?;
    if has_visual {
        let geom = r#"<geom group="2" contype="0" conaffinity="0" density="0"/>"#;
        writeln!(out, r#"    <default class="{name}_visual">{geom}</default>"#)?;
    }
    writeln!(out, "  </default>")
}

fn visual_assets(
    out: &mut String,
    name: &str,
    visual: &Visual,
    folder: &MeshFolder,
) -> fmt::Result {
    for texture in &visual.textures {
        let (label, file) = (&texture.label, folder.path(&texture.file_name(folder)));
        writeln!(out, r#"    <texture name="{name}_{label}" type="2d" file="{file}"/>"#)?;
    }
    for part in &visual.parts {
        let (label, color) = (&part.label, joined(part.color, " "));
        write!(out, r#"    <material name="{name}_{label}" rgba="{color}""#)?;
        if let Some(texture) = part.texture {
            write!(out, r#" texture="{name}_{}""#, visual.textures[texture].label)?;
        }
        // Only as a shell may a mesh be flat or open.
        writeln!(out, "/>\n    <mesh name=\"{name}_{label}\" inertia=\"shell\" {}/>", mesh(part))?;
    }
    Ok(())
}

fn mesh(part: &Part) -> String {
    // MuJoCo asks for four vertices, so a lone triangle repeats one.
    let count = part.positions.len();
    let vertices = || (0..count.max(4)).map(|at| at % count);
    let mut attributes = format!(
        r#"vertex="{}" normal="{}" face="{}""#,
        joined(vertices().flat_map(|at| part.positions[at].iter()), " "),
        joined(vertices().flat_map(|at| part.normals[at].iter()), " "),
        joined(part.triangles.as_flattened(), " "),
    );
    if part.texture.is_some() {
        // Its images begin at their upper left corner.
        let uvs = vertices().map(|at| part.uvs[at]).flat_map(|[u, v]| [u, 1.0 - v]);
        attributes += &format!(r#" texcoord="{}""#, joined(uvs, " "));
    }
    attributes
}
