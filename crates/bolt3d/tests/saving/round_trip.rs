use bolt::prelude::*;
use bolt::{DynamicComposite, HullData, SkippedTriangle};
use bolt_trials::awkward::Trial;
use bolt_trials::gallery::{self, ask, hull_data};
use bolt_trials::random::Random;

use crate::reloaded;

/// Every query between the shape and some others, both ways round.
fn answers(shape: &Shape, others: &[Shape]) -> Vec<String> {
    let (random, mut answers) = (&mut Random::new(1), Vec::new());
    for pair in others.iter().flat_map(|other| [[shape, other], [other, shape]]) {
        let poses = [gallery::pose(random, 1.0), gallery::pose(random, 0.5)];
        let motion = gallery::motion(random, 3.0);
        ask(pair, &poses, motion, &Options::default(), &mut |query, answer| {
            answers.push(format!("{query}: {answer:?}"));
        });
    }
    answers
}

fn assert_survives(shape: &Shape, others: &[Shape]) {
    let expected = answers(shape, others);
    for loaded in reloaded(shape) {
        for (found, expected) in answers(&loaded, others).iter().zip(&expected) {
            assert_eq!(found, expected);
        }
    }
}

fn probes() -> [Shape; 2] {
    [Cuboid::new(Vector::repeat(1.0)).unwrap().into(), Capsule::new(0.3, 1.0).unwrap().into()]
}

#[test]
fn every_kind_gives_the_same_bits_after_a_round_trip() {
    let shapes = gallery::shapes(&mut Random::new(2));
    for shape in &shapes {
        assert_survives(shape, &shapes[..shapes.len() / 2]);
    }
}

#[test]
fn awkward_shapes_give_the_same_bits_after_a_round_trip() {
    let random = &mut Random::new(3);
    for shape in (0..200).flat_map(|_| Trial::shapes(random)) {
        assert_survives(&shape.into(), &probes());
    }
}

#[test]
fn shapes_that_have_moved_give_the_same_bits_after_a_round_trip() {
    let random = &mut Random::new(4);
    let limb = Capsule::new(0.1, 0.5).unwrap().with_margin(0.1);
    let mut rig = DynamicComposite::new([(Pose::identity(), limb); 40]).unwrap().with_margin(0.03);
    for index in 0..40 {
        rig.set_child_pose(index, &gallery::pose(random, 1.0)).unwrap();
    }
    let mut cloud = || random.on_ellipsoid(150, Vector::repeat(1.0));
    let triangles: Vec<_> = (0..50).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
    let mut cloth = TriMesh::new(&cloud(), &triangles).unwrap();
    cloth.set_vertices(&cloud()).unwrap();
    for shape in [rig.into(), cloth.into()] {
        assert_survives(&shape, &[probes(), probes(), probes(), probes()].concat());
    }
}

#[test]
fn a_flattened_shape_can_be_resized_from_its_original_size() {
    let data = hull_data(&mut Random::new(5), 3);
    let (flat, size) = (Vector::new(3.0, 0.0, 1.0), Vector::new(1.0, 5.0, 2.0));
    for mut mesh in reloaded::<Composite>(&Composite::from_hulls(&data, flat).unwrap()) {
        mesh.resize(size).unwrap();
        let expected = Composite::from_hulls(&data, size).unwrap();
        assert_eq!(answers(&mesh.into(), &probes()), answers(&expected.into(), &probes()));
    }
    let hull_at = |size| Hull::with_size(data.hulls()[0].vertices(), data.size(), size).unwrap();
    for mut hull in reloaded::<Hull>(&hull_at(flat)) {
        hull.resize(size).unwrap();
        assert!(hull.size() == size && hull.vertices().eq(hull_at(size).vertices()));
    }
}

#[test]
fn a_kind_and_the_enums_that_hold_it_load_each_other() {
    let cone = Cone::new(0.1, 0.7).unwrap().with_margin(0.3);
    assert_eq!(reloaded::<Cone>(&Shape::from(cone)), [cone; 2]);
    assert!(matches!(reloaded(&cone), [Convex::Cone(a), Convex::Cone(b)] if [a, b] == [cone; 2]));
    let wall = HalfSpace::new(Vector::new(0.1, 0.2, 0.3)).unwrap();
    assert_eq!(reloaded::<HalfSpace>(&Shape::from(wall)), [wall; 2]);
}

#[test]
fn hull_data_comes_back_equal() {
    let data = hull_data(&mut Random::new(6), 5);
    assert_eq!(reloaded::<HullData>(&data), [data.clone(), data]);
}

#[test]
fn a_mesh_keeps_its_numbering_its_attributes_and_its_flaws() {
    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [f32::NAN; 3], [5.0; 3], [6.0; 3]];
    let triangles = [[4, 3, 0], [0, 1, 2], [4, 0, 9], [5, 5, 1]];
    let mesh = TriMesh::new(&corners.map(Point::from), &triangles).unwrap();
    let flaws =
        |mesh: &TriMesh| mesh.skipped().iter().map(SkippedTriangle::to_string).collect::<Vec<_>>();
    for loaded in reloaded::<TriMesh>(&mesh.clone().with_attributes(&[4, 5, 6, 7]).unwrap()) {
        assert_eq!(flaws(&loaded), flaws(&mesh));
        assert_eq!((loaded.triangle(1), loaded.attribute(3)), (mesh.triangle(1), Some(7)));
    }
}

#[test]
fn poses_and_bounds_are_saved_too() {
    let pose = Pose::new(Vector::new(1.0, 2.0, 3.0), Vector::new(0.1, 0.2, 0.3));
    let saved = (pose, [Aabb::from_center_size(Point::origin(), Vector::repeat(3.0)), Aabb::EMPTY]);
    let text = serde_json::to_string(&saved).unwrap();
    assert_eq!(serde_json::from_str::<(Pose, [Aabb; 2])>(&text).unwrap(), saved);
    let bytes = postcard::to_allocvec(&saved).unwrap();
    assert_eq!(postcard::from_bytes::<(Pose, [Aabb; 2])>(&bytes).unwrap(), saved);
}
