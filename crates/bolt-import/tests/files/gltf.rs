//! glTF's scenes, primitives and buffers.

use base64::prelude::{BASE64_STANDARD, Engine};
use bolt_core::Point;
use bolt_import::{FileError, ImportOptions, Model, import};
use serde_json::{Value, json};

use crate::samples::*;

/// The corners, the faces, and a strip that makes the same solid.
fn buffer() -> Vec<u8> {
    let corners = CORNERS.as_flattened().iter().flat_map(|it| it.to_le_bytes());
    corners
        .chain(FACES.as_flattened().iter().map(|&it| it as u8))
        .chain([0, 2, 1, 3, 0, 2])
        .collect()
}

pub fn document() -> Value {
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer()));
    let indices = |offset, count| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5121, "type": "SCALAR", "count": count});
    let positions = json!({"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4});
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [positions, indices(48, 12), indices(60, 6)],
        "bufferViews": [{"buffer": 0, "byteLength": 66}],
        "buffers": [{"uri": uri, "byteLength": 66}],
    })
}

/// Adds an accessor of floats, in a buffer of its own, and returns its index.
pub fn add_floats(document: &mut Value, kind: &str, count: usize, values: &[f32]) -> usize {
    let bytes = Vec::from_iter(values.iter().flat_map(|it| it.to_le_bytes()));
    let mut push = |list: &str, item| {
        let list = document[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    };
    let uri = format!("data:;base64,{}", BASE64_STANDARD.encode(&bytes));
    let buffer = push("buffers", json!({"uri": uri, "byteLength": bytes.len()}));
    let view = push("bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}));
    push(
        "accessors",
        json!({"bufferView": view, "componentType": 5126, "type": kind, "count": count}),
    )
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Model, FileError> {
    let mut document = document();
    edit(&mut document);
    read(document.to_string())
}

#[test]
fn a_mirrored_instance_keeps_its_outside() {
    let nodes = json!([
        {"translation": [10, 0, 0], "children": [1]},
        {"mesh": 0, "scale": [-2, 1, 1], "rotation": [0, 0, 1, 0], "children": [2]},
        {"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]},
        {"mesh": 0},
    ]);
    let model = edited(|it| it["nodes"] = nodes).unwrap();
    assert_eq!(model.volume(), Some(6.0));
    assert_eq!(model.bounds().min(), Point::new(7.0, -2.0, 0.0));
    assert_eq!(model.bounds().max(), Point::new(13.0, 0.0, 8.0));
}

#[test]
fn strips_and_fans_become_triangles() {
    let drawn = |primitive| edited(|it| it["meshes"][0]["primitives"][0] = primitive).unwrap();
    let strip = drawn(json!({"attributes": {"POSITION": 0}, "indices": 2, "mode": 5}));
    assert_eq!(strip.volume(), Some(1.5));
    let fan = drawn(json!({"attributes": {"POSITION": 0}, "mode": 6}));
    assert_eq!(fan.triangles(), [[0, 1, 2], [0, 2, 3]]);
}

#[test]
fn sparse_values_morphs_and_gpu_instances_move_vertices() {
    let indices = json!({"bufferView": 0, "byteOffset": 60, "componentType": 5121});
    let sparse =
        json!({"count": 1, "indices": indices, "values": {"bufferView": 0, "byteOffset": 36}});
    let model = edited(|it| it["accessors"][0]["sparse"] = sparse).unwrap();
    assert_eq!(model.positions()[..2], [CORNERS[3], CORNERS[1]].map(Point::from));

    let morphed = edited(|it| {
        it["meshes"][0]["weights"] = json!([1]);
        it["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 0}]);
    });
    assert_eq!(morphed.unwrap().volume(), Some(12.0));

    let copies = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let model = edited(|it| it["nodes"][0]["extensions"] = copies).unwrap();
    assert_eq!((model.triangles().len(), model.bounds().max()), (16, Point::new(3.0, 4.0, 6.0)));
}

#[test]
fn what_cannot_be_read_is_named() {
    for place in ["/nodes/0", "/meshes/0/primitives/0", "/accessors/0", "/bufferViews/0"] {
        let unknown = |it: &mut Value| {
            it["extensionsRequired"] = json!(["ACME_warp"]);
            it.pointer_mut(place).unwrap()["extensions"] = json!({"ACME_warp": {}});
        };
        assert_fails(edited(unknown), "ACME_warp");
    }
    assert_fails(edited(|it| it["asset"]["version"] = json!("1.0")), "glTF \"1.0\"");
    assert_fails(edited(|it| it["nodes"][0]["children"] = json!([0])), "its own descendant");
    assert_fails(edited(|it| it["nodes"][0]["mesh"] = json!(7)), "mesh 7");
    assert_fails(edited(|it| it["accessors"][0]["count"] = json!(6)), "do not fit");
    assert_fails(read("{\n\"asset\": {,\n}"), "line 2");
    for uri in ["https://models.invalid/a.bin", "\\\\models.invalid\\a.bin", "%2Fa.bin"] {
        assert_fails(edited(|it| it["buffers"][0]["uri"] = json!(uri)), "not a relative path");
    }
}

#[test]
fn instances_cannot_multiply_past_the_limits() {
    let chain = |length: usize, width| {
        let links = (1..length).map(|next| json!({"children": vec![next; width]}));
        edited(|it| it["nodes"] = links.chain([json!({"mesh": 0})]).collect())
    };
    assert_eq!(chain(4, 2).unwrap().triangles().len(), 32);
    assert_fails(chain(60, 2), "`instances`");
    assert_fails(chain(1001, 1), "`nesting`");
}

#[test]
fn a_buffer_is_found_beside_the_file_or_named() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), document());
    let [model, data] = ["A.GLTF", "é b.bin"].map(|name| folder.path().join(name));
    document["buffers"][0]["uri"] = json!("%C3%A9%20b.bin");
    std::fs::write(&model, document.to_string()).unwrap();
    assert_fails(import(&model, &ImportOptions::default()), "é b.bin");
    std::fs::write(&data, buffer()).unwrap();
    assert_eq!(import(&model, &ImportOptions::default()).unwrap().sources(), [model, data]);
}

#[test]
fn a_skin_follows_its_joints_and_inverse_bind_matrices_and_not_its_node() {
    let skinned = |joints: Value, scale: f32| {
        edited(|it| {
            it["nodes"] = json!([
                {"mesh": 0, "skin": 0, "translation": [100, 0, 0]},
                {"scale": [scale, 2, 2], "children": [2]},
                {"translation": [0, 0, 1]},
            ]);
            let half = [0.5, 0., 0., 0., 0., 0.5, 0., 0., 0., 0., 0.5, 0., 0., 0., 0., 1.];
            let inverses = add_floats(it, "MAT4", 2, &half.repeat(2));
            it["skins"] = json!([{"joints": joints, "inverseBindMatrices": inverses}]);
            // The tip follows both joints, by weights that do not sum to 1.
            let weights = [[1., 0., 0., 0.].repeat(3), vec![0.4, 0.4, 0., 0.]].concat();
            let joints = add_floats(it, "VEC4", 4, &[0., 1., 9., 9.].repeat(4));
            let weights = add_floats(it, "VEC4", 4, &weights);
            it["meshes"][0]["primitives"][0]["attributes"] =
                json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
        })
    };
    assert_spans(&skinned(json!([1, 2]), 2.0).unwrap(), [0.0; 3], [1.5, 2.0, 4.0]);
    assert_eq!(signed_volume(&skinned(json!([1, 2]), -2.0).unwrap()), 2.0);
    assert_fails(skinned(json!([1]), 2.0), "follows joint 1, but its skin has 1");
    assert_fails(skinned(json!([1, 2, 2]), 2.0), "3 joints, but 2 inverse bind matrices");
}
