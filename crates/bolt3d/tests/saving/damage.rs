use bolt::prelude::*;
use bolt::{CustomShape, HullData};
use bolt_trials::saved::{golden_hull_data, golden_shapes};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn refusal<T: DeserializeOwned>(saved: Value) -> String {
    serde_json::from_value::<T>(saved).err().expect("it is refused").to_string()
}

/// The golden shape that has a value at `pointer`, with another one there.
fn altered(pointer: &str, value: Value) -> Value {
    let mut saved = golden_shapes().unwrap().into_iter().map(|shape| json!(shape));
    let mut saved = saved.find(|saved| saved[1].pointer(pointer).is_some()).unwrap();
    *saved[1].pointer_mut(pointer).unwrap() = value;
    saved
}

#[test]
fn a_later_version_is_named_before_its_content_is_read() {
    assert_eq!(
        refusal::<Shape>(json!([2, { "torus": {} }])),
        "the shape is saved in version 2, but this Bolt reads version 1"
    );
}

#[test]
fn another_kind_is_named() {
    let ball = json!(Sphere::new(1.0).unwrap());
    assert_eq!(refusal::<Cuboid>(ball.clone()), "a saved Sphere cannot be loaded as Cuboid");
    assert_eq!(refusal::<TriMesh>(ball.clone()), "a saved Sphere cannot be loaded as TriMesh");
    assert_eq!(refusal::<HullData>(ball), "a saved Sphere cannot be loaded as HullData");
    let data = json!(golden_hull_data().unwrap());
    assert_eq!(refusal::<Shape>(data), "a saved HullData cannot be loaded as Shape");
}

#[test]
fn a_bad_value_is_refused_as_its_constructor_would() {
    let cases = [
        ("/convex/sphere/radius", json!(-1), "sphere radius is -1.0"),
        ("/convex/sphere/margin", json!(-2), "margin is -2.0"),
        ("/convex/sphere", json!({ "radius": 1, "margin": 0, "mass": 1 }), "unknown field `mass`"),
        ("/convex/hull/vertices", json!([]), "at least one point"),
        ("/convex/hull/reference_size/0", json!(-3), "reference size is [-3.0"),
        ("/convex/hull/scale/0", json!(1e30), "scale is [1e30"),
        ("/composite/children/1/shape/hull/vertices/2/0", json!(1e20), "child 1: vertex 2 is"),
        ("/composite/children/0/rotation", json!([0, 0, 0, 0]), "child 0 has position"),
        ("/composite/children/0/rotation", json!([0.6, 0, 0, 0.8]), "would shear child 0"),
        ("/dynamic_composite/margin", json!(1e13), "margin is 1"),
        ("/tri_mesh/attributes", json!([1]), "1 attributes were given, but there must be 4"),
        ("/tri_mesh/scale/1", json!(0), "no factor may be nearer to 0"),
        ("/height_field/rows", json!(4_000_000), "6 heights were given"),
        ("/height_field/holes/0", json!([2, 0]), "no cell starts at column 2, row 0"),
        ("/half_space/normal", json!([0, 0, 0]), "must be finite and not zero"),
    ];
    for (pointer, value, expected) in cases {
        let message = refusal::<Shape>(altered(pointer, value));
        assert!(message.contains(expected), "{pointer}: {message}");
    }
}

#[test]
fn every_cut_of_a_compact_form_is_an_error() {
    for shape in golden_shapes().unwrap() {
        let bytes = postcard::to_allocvec(&shape).unwrap();
        assert!((0..bytes.len()).all(|end| postcard::from_bytes::<Shape>(&bytes[..end]).is_err()));
    }
}

#[test]
fn a_custom_shape_cannot_be_saved() {
    let ball = Sphere::new(1.0).unwrap();
    let children = [Convex::from(ball), CustomShape::new(ball).unwrap().into()];
    let composite = Composite::new(children.map(|shape| (Pose::identity(), shape))).unwrap();
    let message = serde_json::to_string(&composite).unwrap_err().to_string();
    assert!(message.starts_with("child 1: a custom shape cannot be saved"), "{message}");
}
