//! Copies of the golden file as version 1 wrote it. They must load for ever, so never rewrite them.

use bolt::{HullData, Shape};
use bolt_trials::saved::{golden_hull_data, golden_shapes};

fn assert_golden((shapes, data): (Vec<Shape>, HullData)) {
    assert_eq!(format!("{shapes:?}"), format!("{:?}", golden_shapes().unwrap()));
    assert_eq!(data, golden_hull_data().unwrap());
}

#[test]
fn version_1_loads_by_its_names() {
    assert_golden(serde_json::from_str(include_str!("version_1.json")).unwrap());
}

#[test]
fn version_1_loads_by_its_order() {
    assert_golden(postcard::from_bytes(include_bytes!("version_1.postcard")).unwrap());
}
