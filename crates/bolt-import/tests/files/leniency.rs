//! What moves no triangle is noted, and what is not read is named.

use bolt_import::{ImportOptions, import, import_bytes};
use serde_json::json;

use crate::samples::*;

#[test]
fn what_moves_no_triangle_is_left_out_with_a_note() {
    let mut gltf = crate::gltf::document();
    gltf["extensionsRequired"] = json!(["ACME_glow", "KHR_node_visibility"]);
    gltf["materials"] = json!([{"extensions": {"ACME_glow": {}}}]);
    gltf["nodes"][0]["extensions"] = json!({"KHR_node_visibility": {"visible": true}});
    let with_id = |kind: &str| {
        let header =
            ply().replace("property float x", &format!("property {kind} id\nproperty float x"));
        header.replace("\n0 ", "\n-nan(ind) 0 ").replace("\n1.5", "\n7 1.5")
    };
    let mut uncounted = binary_stl("");
    uncounted[80] = 0;
    let cases: [(Vec<u8>, _); _] = [
        (gltf.to_string().into(), "ACME_glow"),
        (format!("{OBJ}f 1 2\n").into(), "fewer than 3 corners"),
        (format!("3D model, v1.0\n{OBJ}").into(), "3D model"),
        (format!("Exported by hand\n{}", stl()).into(), "Exported by hand"),
        (ply().replace("comment a b", "Made by hand").into(), "Made by hand"),
        ((ply().replace("face 4", "face 5") + "2 0 1\n").into(), "fewer than 3 corners"),
        (with_id("int64").into(), "\"id\""),
        (with_id("guid").into(), "\"id\""),
        (collada().replace("</mesh>", "<lines/></mesh>").into(), "lines"),
    ];
    let folder = folder(&[("a.stl", &uncounted)]);
    let uncounted = import(folder.path().join("a.stl"), &ImportOptions::default()).unwrap();
    assert!(
        uncounted.model().unwrap().triangles().len() == 4
            && uncounted.notes()[0].contains("states 0")
    );
    for (bytes, note) in cases {
        assert_eq!(triangles(&bytes), expected(), "{note}");
        let file = import_bytes(&bytes, &ImportOptions::default()).unwrap();
        assert!(file.notes().iter().any(|it| it.contains(note)), "{:?}", file.notes());
    }
}

#[test]
fn other_spellings_change_nothing() {
    for text in [
        stl().replace("end", "end "),
        OBJ.replace("v 0 2 0", "v 0 2 0 -nan(ind) 1.#QNAN0 -1.#INF"),
        ply().replace("\n0 2 0", "\n0 \n2\n0 "),
    ] {
        assert_eq!(triangles(&text), expected(), "{text}");
    }
}

#[test]
fn what_may_be_a_mangled_vertex_is_still_refused() {
    assert_fails(read(format!("v0 0 0\n{OBJ}")), "line 1: \"v0\" is no OBJ statement");
    assert_fails(read(OBJ.replace("0 0 3", "0 0 1.#INF")), "line 4: \"1.#INF\" is not a number");
    assert_fails(read(OBJ.replace("3\nf", "3 f")), "line 4: \"f\" is not a number");
    assert_fails(read(stl().replacen("facet normal nan 0 0", "", 1)), "line 4: expected `facet`");
    assert_fails(read(ply().replace("\n0 2 0", "\n0 2")), "more or fewer values");
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let cases: [(_, &[u8], _); _] = [
        ("a.obj", b"Kaydara FBX Binary  \0\x1a\0", "its format is FBX"),
        ("a.txt", b"ISO-10303-21;\nHEADER;", "its format is STEP"),
        ("a.3mf", b"PK\x03\x04\0\0", "its format is 3MF"),
        ("a.SKP", b"\xff\xfe\xff\x0e", "its format is SketchUp"),
        ("a.xml", b"<?xml version='1.0'?><!-- <robot> --><mujoco/>", "its format is MJCF"),
        ("a.glb", b"PK\x03\x04\0\0", "ZIP archive"),
        ("a.stl", b"<!DOCTYPE html>\n<html lang=en>", "a web page"),
        ("a.stl", b"Access denied", "the line \"Access denied\""),
        ("a.xml", b"<svg/>", "root element is \"svg\""),
        ("a.urdf", b"<robot><xacro:include filename='b'/></robot>", "run `xacro`"),
    ];
    for (name, bytes, cause) in cases {
        assert_fails(
            import(folder(&[(name, bytes)]).path().join(name), &ImportOptions::default()),
            cause,
        );
    }
}

#[test]
fn points_without_faces_give_their_hull_on_request() {
    let mut gltf = crate::gltf::document();
    gltf["meshes"][0]["primitives"][0]["mode"] = 0.into();
    let ply = ply()[..ply().find("3 0 2 1").unwrap()].replace("face 4", "face 0");
    for text in [OBJ[..OBJ.find('f').unwrap()].into(), ply, gltf.to_string()] {
        assert_fails(read(&text), "`--mode hull`");
        let hull = read_with(&text, &ImportOptions::default().with_point_clouds(true));
        assert_eq!(hull.unwrap().volume(), Some(1.5));
    }
}
