//! Real models, against figures that were worked out independently.

use std::path::PathBuf;

use serde_json::{Map, Value};

use crate::real::numbers;
use crate::scratch::Scratch;

pub fn data() -> PathBuf {
    PathBuf::from(std::env::var_os("BOLT_SHARED").expect("BOLT_SHARED")).join("data")
}

fn meshes() -> Vec<(String, Value)> {
    let json = std::fs::read(data().join("expected.json")).unwrap();
    let files: Map<_, _> = serde_json::from_slice(&json).unwrap();
    files.into_iter().filter(|(_, expected)| expected["kind"] == "mesh").collect()
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn inspect_agrees_with_the_expected_figures_on_every_model() {
    let scratch = Scratch::new();
    for (name, expected) in meshes() {
        let mesh = &scratch.json("inspect", data().join(&name))["mesh"];
        assert_eq!(mesh["triangles"], expected["triangles"], "{name}");
        assert_eq!(mesh["watertight"], expected["watertight_loose"], "{name}");
        assert_eq!(mesh["volume"].is_null(), expected["volume"].is_null(), "{name}");
        let keys = ["bounds", "area", "volume", "hull_volume"].into_iter();
        for key in keys.filter(|key| !expected[key].is_null()) {
            let wanted = numbers(&expected[key]);
            let slack = 1e-5 * wanted.iter().fold(0f64, |most, it| most.max(it.abs()));
            let mut pairs = numbers(&mesh[key]).into_iter().zip(wanted);
            assert!(pairs.all(|(a, b)| (a - b).abs() <= slack), "{key} of {name}: {mesh}");
        }
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn every_model_cooks_in_each_mode() {
    let scratch = Scratch::new();
    for mode in ["hull", "decompose", "trimesh"] {
        let arguments = format!("cook -o {mode} --format glb --mode {mode}");
        let summary = scratch.json(&arguments, data().join("meshes"));
        assert_eq!(summary["cooked"], meshes().len());
        for report in summary["models"].as_array().unwrap() {
            let cooked = scratch.json("inspect", report["output"].as_str().unwrap());
            assert_eq!(cooked["mesh"]["triangles"], report["triangles"], "{report}");
        }
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn the_cooked_mug_takes_a_ball_to_its_bottom_and_a_rod_through_its_handle() {
    let scratch = Scratch::new();
    scratch.json("cook -o mug.blth", data().join("meshes/mug.obj"));
    let hits = |shape| scratch.json(&format!("collide {shape}"), "mug.blth")["hit"] == true;
    // The mug's floor is at a height of 0.0086.
    let ball = |lowest: f32| format!("sphere:0.028 --pose-a 0,0,{}", lowest + 0.028);
    assert!((10..=100).all(|millimeters| !hits(ball(millimeters as f32 / 1000.0))));
    assert!(hits(ball(0.008)));
    let rod = |y: f32| format!("capsule:0.008,0.3 --pose-a 0,{y},0.05");
    assert!(!hits(rod(0.057)));
    assert!(hits(rod(0.077)));
}
