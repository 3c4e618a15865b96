//! Which of the extensions that a file requires can be passed over.
//!
//! One that is not known is judged by where it stands: only on a node, a mesh or their data can it
//! move a triangle.

use std::collections::BTreeMap;

use bolt_hulls::internal::excerpt;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::container::Container;
use crate::file_error::{Result, unsupported};
use crate::parse::soup::Soup;

/// Extensions, or families of them, that are read or that only concern how a model is drawn.
const UNDERSTOOD: [&str; 13] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_techniques_",
    "KHR_animation_",
];

/// Those that stand on nodes and meshes, and move no triangle.
const ANNOTATIONS: [&str; 10] = [
    "CESIUM_primitive_outline",
    "EXT_instance_features",
    "EXT_mesh_features",
    "EXT_structural_metadata",
    "KHR_audio",
    "KHR_node_",
    "KHR_physics_",
    "KHR_xmp",
    "MSFT_lod",
    "OMI_",
];

/// A map of extensions takes up to this many times what is counted for an object.
const MAP_COST: usize = 3;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Geometry {
    nodes: Vec<Extended>,
    meshes: Vec<Extended>,
    skins: Vec<Extended>,
    accessors: Vec<Extended>,
    buffer_views: Vec<Extended>,
    buffers: Vec<Extended>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extended {
    extensions: Option<BTreeMap<String, IgnoredAny>>,
    primitives: Vec<Extended>,
}

pub fn check(required: &[String], container: &Container, soup: &mut Soup) -> Result<()> {
    let is_among = |families: &[&str], name: &str| families.iter().any(|it| name.starts_with(it));
    let mut unknown = Vec::from_iter(required.iter().filter(|name| !is_among(&UNDERSTOOD, name)));
    if unknown.is_empty() {
        return Ok(());
    }
    unknown.sort();
    soup.check_work(container.object_bytes.saturating_mul(MAP_COST))?;
    let Geometry { nodes, meshes, skins, accessors, buffer_views, buffers } = container.parse()?;
    let lists = [nodes, meshes, skins, accessors, buffer_views, buffers];
    let objects = lists.iter().flatten().flat_map(|it| [it].into_iter().chain(&it.primitives));
    let mut used = objects.flat_map(|it| it.extensions.iter().flat_map(BTreeMap::keys));
    let may_move =
        |name: &&String| !is_among(&ANNOTATIONS, name) && unknown.binary_search(name).is_ok();
    if let Some(name) = used.find(may_move) {
        return Err(unsupported(format!(
            "its geometry needs the extension {}, which is not read; export it without that",
            excerpt(name)
        )));
    }
    for name in unknown {
        soup.note(&format!("the extension {} was left out", excerpt(name)));
    }
    Ok(())
}
