//! Draco and meshopt streams, each in a glTF file that is otherwise sound.

#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

const MODES: [&str; 3] = ["ATTRIBUTES", "TRIANGLES", "INDICES"];
const FILTERS: [&str; 5] = ["NONE", "EXPONENTIAL", "OCTAHEDRAL", "QUATERNION", "COLOR"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Before a meshopt stream come its mode, filter, stride and count.
    let Some((&settings, rest)) = bytes.split_first_chunk::<4>() else { return };
    let [mode, filter, stride, count] = settings.map(usize::from);
    let is_draco = bytes.starts_with(b"DRACO");
    let stream = if is_draco { bytes } else { rest };
    let (length, uri) = (stream.len(), format!("data:;base64,{}", BASE64_STANDARD.encode(stream)));
    let mut document = json!({
        "asset": {"version": "2.0"},
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5120, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": length}],
        "buffers": [{"uri": uri, "byteLength": length}],
    });
    if is_draco {
        document["meshes"][0]["primitives"][0]["extensions"] =
            json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    } else {
        document["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": {
            "buffer": 0, "byteLength": length, "byteStride": stride, "count": count,
            "mode": MODES[mode % MODES.len()], "filter": FILTERS[filter % FILTERS.len()],
        }});
    }
    bolt_fuzz::read_model(document.to_string().as_bytes());
});
