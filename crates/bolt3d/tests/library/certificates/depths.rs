//! Overlaps whose least move is hard to tell from others.

use super::*;

#[test]
fn a_flat_end_is_found_when_it_is_barely_nearer_than_a_round_side() {
    let (drum, marble) =
        (Cylinder::new(502.9, 995.2).unwrap(), Ellipsoid::new(Vector::repeat(1000.0)).unwrap());
    let contact = query::contact(HERE, &drum, HERE, &marble, OPTIONS).unwrap();
    assert_near(contact.depth, 997.6, 1e-3);
}

#[test]
fn the_nearest_of_many_nearly_equal_faces_is_found() {
    let random = &mut Random::new(1);
    for _ in 0..40 {
        let rim: Vec<Vector> =
            (0..60).map(|_| random.direction().cross(&Vector::x()).normalize()).collect();
        let points: Vec<Point> =
            rim.iter().flat_map(|rim| [-2.0, 2.0].map(|x| Point::new(x, rim.y, rim.z))).collect();
        let prism = Hull::new(&points).unwrap();
        let heights = prism
            .polytope()
            .faces()
            .map(|face| prism.support(face.normal()).coords.dot(&face.normal()));
        assert_near(
            query::signed_distance(Point::origin(), HERE, &prism, OPTIONS),
            -heights.fold(2.0, f32::min),
            1e-5,
        );
    }
}

#[test]
fn a_segment_that_crosses_a_ridge_exactly_touches_it() {
    let size = Vector::new(283.71222, 362.93124, 519.4231) * 2.0;
    let roof = CornerWedge::new(size).unwrap().with_margin(250.0);
    let pill = Capsule::new(0.50254035, 2.0 * 0.4972953).unwrap().with_margin(0.25);
    let root = std::f32::consts::FRAC_1_SQRT_2;
    let pose_a = pose([0.7071442, 6.0246846e-5, -0.7070692, 5.842088e-5], [0.0; 3]);
    let pose_b = pose([0.0, root, 0.0, root], [0.0; 3]);
    assert_certified(&at_rest(roof, pose_a, pill, pose_b, 0.00012498356));
}

#[test]
fn a_speck_in_a_near_sphere_finds_the_lowest_end_of_a_level_valley() {
    let (globe, speck) = (Vector::new(0.49908856, 0.4990714, 0.5007123), 0.00046250035);
    assert_certified(&at_rest(
        Ellipsoid::new(globe * 2.0).unwrap(),
        pose([-ROOT, ROOT, 0.0, 0.0], [-0.29726985, 0.4218141, 0.48251936]),
        Cone::new(0.000497521, 2.0 * speck).unwrap(),
        pose(
            [-0.49999997, 0.49999997, 0.49999997, 0.49999997],
            [-0.29727066, 0.42181513, 0.48251367],
        ),
        6.792891e-8,
    ));
}

#[test]
fn a_capsule_at_just_the_tolerance_from_a_box_has_a_manifold_only_if_it_has_a_contact() {
    let turn = [0.0, ROOT, 0.0, ROOT];
    let (block, log) = (cuboid(1000.0, 1000.0, 1000.0), Capsule::new(50.0, 100.0).unwrap());
    let above = pose(turn, [-241.50632, 551.0, -241.50635]);
    assert_certified(&at_rest(block, above, log, pose(turn, [0.0; 3]), 1.0));
}
