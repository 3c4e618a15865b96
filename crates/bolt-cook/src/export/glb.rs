//! Binary glTF, with a node for each mesh.

use bolt_core::Aabb;
use bolt_import::internal::{Result, invalid_request};
use serde_json::{Value, json};

use super::asset::Asset;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// The file's header and those of its two chunks.
const HEADER_BYTES: usize = 12 + 8 + 8;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Adds the data with a view of its own, and returns the accessor's index.
    fn add(
        &mut self,
        data: impl Iterator<Item = [u8; 4]>,
        target: u32,
        mut accessor: Value,
    ) -> usize {
        let (index, offset) = (self.views.len(), self.bytes.len());
        self.bytes.extend(data.flatten());
        let length = self.bytes.len() - offset;
        self.views.push(
            json!({"buffer": 0, "byteOffset": offset, "byteLength": length, "target": target}),
        );
        accessor["bufferView"] = index.into();
        self.accessors.push(accessor);
        index
    }
}

pub fn encode(asset: &Asset) -> Result<Vec<u8>> {
    let (mut buffer, mut meshes, mut nodes) = (Buffer::default(), Vec::new(), Vec::new());
    for mesh in asset.meshes() {
        let bounds = Aabb::from_points(mesh.positions.iter().copied());
        let [min, max]: [[f32; 3]; 2] = [bounds.min().into(), bounds.max().into()];
        let positions = buffer.add(
            mesh.positions.iter().flat_map(|at| at.iter()).map(|it| it.to_le_bytes()),
            ARRAY_BUFFER,
            json!({"componentType": FLOAT, "type": "VEC3", "count": mesh.positions.len(), "min": min, "max": max}),
        );
        let corners = mesh.triangles.as_flattened();
        let indices = buffer.add(
            corners.iter().map(|it| it.to_le_bytes()),
            ELEMENT_ARRAY_BUFFER,
            json!({"componentType": UNSIGNED_INT, "type": "SCALAR", "count": corners.len()}),
        );
        let name = format!("{}_{}", asset.name.text(), mesh.label);
        nodes.push(json!({"name": name, "mesh": meshes.len()}));
        let primitive = json!({"attributes": {"POSITION": positions}, "indices": indices});
        meshes.push(json!({"name": name, "primitives": [primitive]}));
    }
    let document = json!({
        "asset": {"version": "2.0", "generator": "Bolt"},
        "scene": 0,
        "scenes": [{"nodes": Vec::from_iter(0..nodes.len())}],
        "nodes": nodes,
        "meshes": meshes,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": buffer.bytes.len()}],
    });
    container(document.to_string().into(), &buffer.bytes)
}

fn container(mut json: Vec<u8>, binary: &[u8]) -> Result<Vec<u8>> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let length = HEADER_BYTES + json.len() + binary.len();
    if u32::try_from(length).is_err() {
        return Err(invalid_request(format!("{length} bytes are more than a GLB file can hold")));
    }
    let word = |value: usize| (value as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(length), word(json.len()), *b"JSON"];
    Ok([header.as_flattened(), &json, &word(binary.len()), b"BIN\0", binary].concat())
}
