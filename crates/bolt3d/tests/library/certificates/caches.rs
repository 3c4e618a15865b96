//! Manifolds that a cache carries over from the frame before.

use super::*;

#[test]
fn a_hull_that_is_scaled_flat_bears_a_shape_on_the_right_side() {
    let pyramid = CornerWedge::new(Vector::new(4.0, 4.0, 0.0)).unwrap();
    let random = &mut Random::new(1);
    for side in [-0.049, 0.049].repeat(50) {
        let (block, spot) = (cuboid(0.1, 0.1, 0.1), random.in_cube(2.0));
        assert_certified(&at_rest(block, at(spot.x, spot.y, side), pyramid, *HERE, TOLERANCE));
    }
}

#[test]
fn a_face_that_is_cut_down_to_three_corners_keeps_its_lowest() {
    let rim = (0..12).map(|step| (step as f32 * 0.5).sin_cos());
    let rim = Vec::from_iter(rim.flat_map(|(x, z)| [-1e-4, 1e-4].map(|y| Point::new(x, y, z))));
    let drum = Hull::with_size(&rim, Vector::repeat(1.0), Vector::new(1.0, 1e4, 1.0)).unwrap();
    for step in 0..24 {
        let (x, z) = (step as f32).sin_cos();
        let leaning = Pose::new(Vector::y() * 2.09, Vector::new(x, 0.0, z) * 0.1);
        let floor = cuboid(20.0, 2.0, 20.0);
        assert_certified(&at_rest(drum.clone(), leaning, floor, *HERE, 0.01));
    }
}

#[test]
fn a_deepest_point_does_not_follow_a_steep_face_that_it_is_not_on() {
    let (trial, verdict) = trials(207_138).nth(1).unwrap();
    assert_eq!(verdict, Ok(()), "{}", describe(&trial));
}
