//! Colors and textures.

use bolt_import::internal::{Appearance, Material, appearance_of, with_appearance};
use bolt_import::{ImportOptions, Imported, import};
use serde_json::json;

use crate::samples::*;

const PNG: &[u8] = b"\x89PNG and no more is looked at";

fn read_beside_an_image(model: &str, library: &str) -> Imported {
    let folder = folder(&[
        ("a", model.as_bytes()),
        ("my paint.mtl", library.as_bytes()),
        ("my skin.png", PNG),
    ]);
    import(folder.path().join("a"), &with_appearance(ImportOptions::default())).unwrap()
}

/// In each sample, a vertex lies in the image where it does along X and Y.
#[track_caller]
fn assert_is_projected(file: &Imported) {
    let (model, Appearance { images, runs, uvs }) =
        (file.model().unwrap(), appearance_of(file).unwrap());
    let corners =
        model.triangles().iter().map(|it| it.map(|at| model.positions()[at as usize].xy().into()));
    assert_eq!(*uvs, Vec::<[[f32; 2]; 3]>::from_iter(corners), "{:?}", file.notes());
    assert_eq!(runs[..], [(0, Some(Material { color: [1.0; 4], image: Some(0) }))]);
    assert!(images[0].bytes == PNG && file.sources().last().unwrap().ends_with("my skin.png"));
}

#[test]
fn a_concave_face_keeps_the_texture_coordinates_of_its_corners() {
    let corners = ["2 1", "1 1", "1 2", "0 2", "0 0", "2 0"]
        .map(|at| format!("v {at} 0\nvt {at}\n"))
        .concat();
    let obj = format!("mtllib my paint.mtl\n{corners}usemtl a b\nf 1/1 2/2 3/3 4/4 5/5 -1/-1\n");
    let library = "newmtl a b\nKd 0 0 0\nmap_Kd -bm 1 C:\\Users\\artist\\my skin.png\n";
    assert_is_projected(&read_beside_an_image(&obj, library));
}

#[test]
fn gltf_collada_and_ply_name_their_textures() {
    let mut gltf = crate::gltf::document();
    let uvs = crate::gltf::add_floats(&mut gltf, "VEC2", 4, &[0., 0., 3., 0., 0., -2., 0., 0.]);
    let transform = json!({"KHR_texture_transform": {"offset": [0, 1], "scale": [0.5, 1]}});
    let texture = json!({"index": 0, "texCoord": 1, "extensions": transform});
    gltf["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": texture}}]);
    (gltf["textures"], gltf["images"]) =
        (json!([{"source": 0}]), json!([{"uri": "my%20skin.png"}]));
    gltf["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_1"] = uvs.into();
    gltf["meshes"][0]["primitives"][0]["material"] = 0.into();

    let effect = r##"<image id="i"><init_from>my%20skin.png</init_from></image>
        <material id="paint"><instance_effect url="#e"/></material><effect id="e">
        <newparam sid="surface"><surface><init_from>i</init_from></surface></newparam>
        <newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
        <diffuse><texture texture="sampler"/></diffuse></effect><scene>"##;
    let input = r##"<input semantic="TEXCOORD" source="#p" offset="0"/><p>"##;
    let collada = collada().replace("<scene>", effect).replace("<p>", input);

    let header = ply()[..ply().find("0 0 0\n").unwrap()].replace("a b", "TextureFile my skin.png");
    let vertices = CORNERS.map(|[x, y, z]| format!("{x} {y} {z} {x} {y}\n")).concat();
    let ply = header.replace("element face", "property float s\nproperty float t\nelement face")
        + &vertices
        + &ply()[ply().find("3 0 2 1").unwrap()..];
    for text in [gltf.to_string(), collada, ply] {
        assert_is_projected(&read_beside_an_image(&text, ""));
    }
}

#[test]
fn a_missing_texture_or_a_damaged_material_is_only_noted() {
    let obj = format!("mtllib my paint.mtl\nmtllib gone.mtl\nusemtl red\n{OBJ}");
    let file = read_beside_an_image(&obj, "newmtl red\nKd 1 0 0\nd 0.5\nmap_Kd gone.png");
    assert!(file.notes()[0].contains("gone.mtl") && file.notes()[1].contains("gone.png"));
    let red = Material { color: [1.0, 0.0, 0.0, 0.5], image: None };
    assert_eq!(appearance_of(&file).unwrap().runs, [(0, Some(red))]);

    let mut gltf = crate::gltf::document();
    gltf["materials"] = json!([{"pbrMetallicRoughness": 7}]);
    assert!(read_beside_an_image(&gltf.to_string(), "").notes()[0].contains("every material"));
}
