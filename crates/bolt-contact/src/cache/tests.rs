//! That the proofs are made and used. Whether their answers are right is tested through the facade.

use std::f32::consts::FRAC_PI_2;

use bolt_core::internal::ConvexProxy;
use bolt_core::{Cuboid, Cylinder, Hull, Point, Pose, Support};

use super::*;
use crate::manifold::BLANK_MANIFOLD;

/// How many of 100 frames need a search, where B stands at the origin.
fn searches(a: &dyn Support, b: &dyn Support, pose_in: impl Fn(f32) -> Pose) -> usize {
    let (mut cache, mut manifold) = (ManifoldCache::default(), BLANK_MANIFOLD);
    let shapes = [&ConvexProxy::of(a), &ConvexProxy::of(b)];
    let needs_search = |&frame: &u8| {
        let poses = [&pose_in(frame.into()), &Pose::identity()];
        let query = ConvexQuery { poses, shapes, tolerance: 1e-4, prediction: 0.02 };
        manifold_cached(&query, Reuse::default(), &mut cache, &mut manifold);
        !cache.has_proof_served
    };
    (0..100).filter(needs_search).count()
}

fn trembling(pose: Pose) -> impl Fn(f32) -> Pose {
    move |frame| {
        let wobble = Vector::new(frame.sin(), (frame * 1.7).sin(), (frame * 2.3).cos());
        pose * Pose::new(wobble * 2e-4, wobble.zxy() * 4e-5)
    }
}

fn cube() -> Cuboid {
    Cuboid::new(Vector::repeat(1.0)).unwrap()
}

#[test]
fn a_box_that_overhangs_another_is_searched_for_twice() {
    let pose = Pose::new(Vector::new(0.15, 0.998, 0.05), Vector::y() * 0.7);
    assert_eq!(searches(&cube(), &cube(), trembling(pose)), 2);
}

#[test]
fn hulls_whose_edges_cross_are_searched_for_twice() {
    let corners = [[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.0, 0.5, -0.5], [0.0, 0.5, 0.5]];
    let hull = Hull::new(&corners.map(Point::from)).unwrap();
    assert_eq!(searches(&hull, &hull, trembling(Pose::translation(0.1, 0.998, 0.25))), 2);
}

#[test]
fn a_cylinder_is_searched_for_twice_on_its_end_and_on_its_side() {
    let (drum, floor) =
        (Cylinder::new(0.4, 0.8).unwrap(), Cuboid::new(Vector::new(9.0, 1.0, 9.0)).unwrap());
    for (x, angle) in [(1.0, 0.0), (1.0, FRAC_PI_2), (4.3, FRAC_PI_2)] {
        let pose = Pose::new(Vector::new(x, 0.898, 0.0), Vector::z() * angle);
        assert_eq!(searches(&drum, &floor, trembling(pose)), 2, "{pose}");
    }
}

#[test]
fn a_near_miss_is_searched_for_twice_as_it_slides_past() {
    assert_eq!(searches(&cube(), &cube(), |frame| Pose::translation(frame * 0.01, 1.03, 0.0)), 2);
}
