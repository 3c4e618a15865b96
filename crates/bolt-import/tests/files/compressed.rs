//! glTF that is compressed. The reference encoders, Draco 1.5 and gltfpack 1.3, made these streams of
//! the sample tetrahedron.

use base64::prelude::{BASE64_STANDARD, Engine};
use bolt_import::{ImportOptions, Limits};
use serde_json::{Value, json};

use crate::samples::*;

const DRACO: &str = "RFJBQ08CAgEBAAAABAQAAwAAAS8BARAB/wAAAQAJAwAAAgEBAQAPAwEQLwEwAwBQggQAVlUBAABgVQGA\
    /59VBQAAAAAAAP8/AAAAAAAAAAAAAAAAAAAAAEBADgA=";
const MESHOPT: &str = "oAABDwAAAGBfAAAAATwAAABAPwAAAAEDAAAAYAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADzAAAA\
    9AAAAPQAAOHwIBECAHaHVmd4qYZliWiYAWkAAAAAAA==";

type Wrap = fn(&[u8]) -> Value;

fn streams() -> [(Wrap, Vec<u8>); 2] {
    [(draco as Wrap, DRACO), (meshopt, MESHOPT)]
        .map(|(wrap, it)| (wrap, BASE64_STANDARD.decode(it).unwrap()))
}

fn document(extension: &str, stream: &[u8]) -> Value {
    let mut document = crate::gltf::document();
    let uri = format!("data:;base64,{}", BASE64_STANDARD.encode(stream));
    document["extensionsRequired"] = json!([extension]);
    document["buffers"] = json!([{"uri": uri, "byteLength": stream.len()}, {"byteLength": 72}]);
    document["accessors"] = json!([
        {"componentType": 5126, "type": "VEC3", "count": 4},
        {"componentType": 5123, "type": "SCALAR", "count": 12},
    ]);
    document
}

fn draco(stream: &[u8]) -> Value {
    let extension = "KHR_draco_mesh_compression";
    let mut document = document(extension, stream);
    document["bufferViews"] = json!([{"buffer": 0, "byteLength": stream.len()}]);
    document["meshes"][0]["primitives"][0]["extensions"] =
        json!({extension: {"bufferView": 0, "attributes": {"POSITION": 0}}});
    document
}

fn meshopt(stream: &[u8]) -> Value {
    let extension = "EXT_meshopt_compression";
    let mut document = document(extension, stream);
    let views = [
        json!({"buffer": 0, "byteLength": 62, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL"}),
        json!({"buffer": 0, "byteOffset": 64, "byteLength": 21, "byteStride": 2, "count": 12, "mode": "TRIANGLES"}),
    ];
    let view = |view| json!({"buffer": 1, "byteLength": 48, "extensions": {extension: view}});
    document["bufferViews"] = views.into_iter().map(view).collect();
    (0..2).for_each(|at| document["accessors"][at]["bufferView"] = at.into());
    document
}

#[test]
fn draco_and_meshopt_give_the_model_that_was_compressed() {
    for (wrap, stream) in streams() {
        let text = wrap(&stream).to_string();
        for text in [text.replace("EXT_", "KHR_"), text] {
            let model = read(text).unwrap();
            assert_spans(&model, [0.0; 3], [1.5, 2.0, 3.0]);
            assert!((signed_volume(&model) - 1.5).abs() < 1e-3 && model.topology().is_watertight());
        }
    }
}

#[test]
fn what_they_expand_to_is_limited_whatever_the_accessors_state() {
    let within = |document: &Value, limits| {
        read_with(document.to_string(), &ImportOptions::default().with_limits(limits))
    };
    let [mut draco, mut meshopt] = streams().map(|(wrap, stream)| wrap(&stream));
    for document in [&draco, &meshopt] {
        assert_fails(
            within(document, Limits::default().with_decompressed_bytes(40)),
            "`decompressed_bytes` of 40",
        );
    }
    draco["accessors"][1]["count"] = 3.into();
    assert_fails(within(&draco, Limits::default().with_triangles(3)), "`triangles` of 3");
    meshopt["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = 1_000_000.into();
    assert_fails(within(&meshopt, Limits::default().with_memory_bytes(1 << 20)), "`memory_bytes`");
}

#[test]
fn a_changed_stream_gives_an_error_or_a_sound_model() {
    let mut random = fastrand::Rng::with_seed(1);
    for (wrap, clean) in streams() {
        assert!(read(wrap(&clean[..40]).to_string()).is_err());
        for _ in 0..1000 {
            let mut stream = clean.clone();
            stream[random.usize(..clean.len())] = random.u8(..);
            assert!(
                read(wrap(&stream).to_string()).ok().is_none_or(|model| model.bounds().is_finite())
            );
        }
    }
}
