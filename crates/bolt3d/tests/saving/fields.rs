use bolt::prelude::*;
use bolt::world::{Collider, World};
use bolt_trials::fields::{SOLIDS, baked};
use serde_json::{Value, json};

use crate::damage::refusal;

/// A tetrahedron, as version 1 writes it. It must load for ever.
fn tetrahedron() -> Value {
    json!([1, { "distance_field": {
        "vertices": [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        "triangles": [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]],
        "cell_size": 0.125,
        "scale": [3.0, 3.0, -3.0],
        "margin": 0.0,
    } }])
}

#[test]
fn a_field_of_version_1_loads_by_its_names_and_by_its_order() {
    let field: DistanceField = serde_json::from_value(tetrahedron()).unwrap();
    assert_eq!((field.cell_size(), field.mass_properties().volume()), (0.375, 4.5));
    assert_eq!(json!(field), tetrahedron());

    let (vertices, triangles) = (field.surface().vertices(), field.surface().indices());
    let vertices: Vec<[f32; 3]> = vertices.into_iter().map(Into::into).collect();
    let by_order = (1u32, 7u32, vertices, triangles, 0.125f32, [3f32, 3.0, -3.0], 0f32);
    assert_eq!(postcard::to_allocvec(&field).unwrap(), postcard::to_allocvec(&by_order).unwrap());
}

#[test]
fn a_damaged_field_is_refused() {
    let cases = [
        ("/vertices/1/0", json!(1e20), "vertex 1 is [1e20"),
        ("/triangles/0/0", json!(4), "a triangle has vertex 4, but there are 4"),
        ("/triangles/0", json!([0, 1, 2]), "not closed"),
        ("/triangles", json!([]), "the field is empty"),
        ("/triangles", json!([[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]]), "the field is empty"),
        ("/cell_size", json!(0), "cell size is 0.0"),
        ("/cell_size", json!(1e-4), "but the limit is"),
        ("/scale/0", json!(2), "only factors of one size"),
    ];
    for (pointer, value, expected) in cases {
        let mut saved = tetrahedron();
        *saved[1]["distance_field"].pointer_mut(pointer).unwrap() = value;
        let message = refusal::<Shape>(saved);
        assert!(message.contains(expected), "{pointer}: {message}");
    }
}

#[test]
fn a_world_saves_a_shared_field_once() {
    let (mut world, field) = (World::new(), Shape::from(baked(SOLIDS[1].1, 8)));
    let shapes = [field.scaled(Vector::repeat(2.0)).unwrap(), field.with_margin(0.25)];
    let handles =
        world.insert_all(shapes.clone().map(|it| Collider::new(&Pose::identity(), it))).unwrap();
    let text = serde_json::to_string(&world).unwrap();
    assert_eq!(text.matches("cell_size").count(), 1);
    let loaded: World = serde_json::from_str(&text).unwrap();
    assert!(handles.iter().map(|&handle| loaded.get(handle).unwrap().shape()).eq(&shapes));
}
