//! Real files, against figures that were worked out independently.

use std::path::PathBuf;

use serde_json::{Map, Value};

use crate::scratch::Scratch;

pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        _ => vec![value.as_f64().unwrap()],
    }
}

fn assert_agrees(part: &Value, expected: &Value) {
    let has_data = !matches!(expected["data"].as_str(), Some("none" | "key"));
    assert_eq!(part["reason"].is_null(), has_data, "{part}");
    let stated = |key: &&str| !expected[key].is_null();
    for key in ["path", "class", "hulls", "vertices", "triangles"].into_iter().filter(stated) {
        assert_eq!(part[key], expected[key], "{key} of {part}");
    }
    for key in ["size", "bounds", "world_bounds", "volume"].into_iter().filter(stated) {
        let wanted = numbers(&expected[key]);
        let slack = 1e-9 + 1e-5 * wanted.iter().fold(0f64, |most, it| most.max(it.abs()));
        for (actual, wanted) in numbers(&part[key]).into_iter().zip(wanted) {
            assert!((actual - wanted).abs() <= slack, "{key} of {part}: not {wanted}");
        }
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn inspect_agrees_with_the_expected_figures_on_every_real_file() {
    let data = PathBuf::from(std::env::var_os("BOLT_SHARED").expect("BOLT_SHARED")).join("data");
    let json = std::fs::read(data.join("expected.json")).unwrap();
    let files: Map<_, _> = serde_json::from_slice(&json).unwrap();
    let scratch = Scratch::new();
    for (name, expected) in files.iter().filter(|(name, _)| name.starts_with("roblox/")) {
        let output = scratch.command("inspect --json").arg(data.join(name)).output().unwrap();
        assert!(output.status.success(), "{name}: {output:?}");
        let listing: Value = serde_json::from_slice(&output.stdout).unwrap();
        let mut parts = listing["parts"].as_array().unwrap().iter();
        let lists = ["parts", "exports"].map(|key| expected[key].as_array());
        let bare = (expected["kind"] != "roblox").then_some(expected);
        for expected in lists.into_iter().flatten().flatten().chain(bare) {
            assert_agrees(parts.next().unwrap(), expected);
        }
        assert_eq!(parts.next(), None, "{name}");
    }
}
