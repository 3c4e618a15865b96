//! Contacts of shapes that are flat or thin.

use super::*;

#[test]
fn crossed_needles_touch_where_they_cross() {
    let (spike, needle) = (Cone::new(4.783058e-7, 0.014244676).unwrap(), cuboid(1e-6, 1.0, 1e-6));
    let pose_a = pose(
        [-0.6831357, -0.44541317, -0.17819759, -0.55061626],
        [7.301569e-7, -5.662441e-7, -3.2037497e-7],
    );
    let pose_b = pose([-0.16809519, -0.79800457, 0.26333976, -0.5153492], [0.0; 3]);
    assert_certified(&at_rest(spike, pose_a, needle, pose_b, 0.0));
}

#[test]
fn a_face_of_no_area_gives_no_manifold_points_beside_it() {
    let line = Cylinder::new(0.0, 2.0).unwrap();
    assert_certified(&at_rest(cuboid(4.0, 4.0, 4.0), at(2.9, 0.0, 0.0), line, *HERE, TOLERANCE));
}

#[test]
fn a_segment_that_grazes_an_edge_is_cut_there_once() {
    let (half, root) = (0.49999994, std::f32::consts::FRAC_1_SQRT_2);
    let (segment, wedge) =
        (Capsule::new(0.0, 1.0).unwrap(), Wedge::new(Vector::repeat(1.0)).unwrap());
    let pose_a = pose([half, half, half, -half], [0.50001657, -0.50004715, 0.30335602]);
    assert_certified(&at_rest(
        segment,
        pose_a,
        wedge,
        pose([0.0, root, 0.0, root], [0.0; 3]),
        5e-5,
    ));
}

#[test]
fn a_hair_that_lies_on_a_box_touches_it_at_one_point() {
    let hair = Cylinder::new(0.0005, 1000.0).unwrap();
    let block = Cuboid::new(Vector::new(0.13864711, 0.72758126, 0.138208) * 2.0).unwrap();
    let pose_a =
        pose([-0.0697788, 0.47235143, -0.2414211, 0.84482586], [50.15245, -56.550568, 53.082733]);
    let pose_b =
        pose([0.030637287, -0.3418372, -0.74440986, 0.57276756], [78.74846, -87.13977, 4.504126]);
    assert_certified(&at_rest(hair, pose_a, block, pose_b, 7.53458e-5));
}

#[test]
fn a_hair_that_brushes_a_corner_has_both_points_there() {
    let hair = Cylinder::new(0.0005, 1000.0).unwrap();
    let block = Cuboid::new(Vector::new(0.49872047, 0.49900657, 0.49522576) * 2.0).unwrap();
    let pose_a =
        pose([-0.821458, -0.013136535, -0.36104506, 0.4412263], [-369.49554, 330.30984, 128.19727]);
    assert_certified(&at_rest(hair, pose_a, block, at(-283.9349, 296.21695, 199.12459), 0.0));
}

#[test]
fn a_point_in_a_wedge_as_thin_as_the_tolerance_is_the_point_that_they_share() {
    let wedge = Wedge::new(Vector::new(1.0, 1.0, 1e-6)).unwrap();
    let pose_b = pose([0.846396, 0.14891069, 0.43630067, -0.26661038], [0.0; 3]);
    assert_certified(&at_rest(ball(0.0), *HERE, wedge, pose_b, 0.0));
}

#[test]
fn thin_hulls_in_one_plane_are_apart_though_no_axis_shows_it() {
    let corners = [[-0.4, -0.3, -0.1], [0.1, 0.4, -0.3], [0.3, -0.2, 0.4], [-0.2, 0.3, 0.3]];
    let thin = Vector::new(1.0, 1e-9, 1.0);
    let flake = Hull::with_size(&corners.map(Point::from), Vector::repeat(1.0), thin).unwrap();
    for turn in 0..64 {
        let (sine, cosine) = (turn as f32 * 0.1).sin_cos();
        let beside = Pose::new(Vector::new(cosine, 0.0, sine) * 2.0, Vector::y() * turn as f32);
        assert_eq!(bolt::sat::intersects(&beside, &flake, HERE, &flake), None);
    }
}
