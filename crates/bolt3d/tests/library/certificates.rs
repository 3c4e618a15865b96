use bolt_trials::awkward::Trial;
use bolt_trials::certify::{certify, describe, trials};

use super::*;

#[track_caller]
fn assert_certified(trial: &Trial) {
    assert_eq!(certify(trial), Ok(()), "{}", describe(trial));
}

fn pose(rotation: [f32; 4], position: [f32; 3]) -> Pose {
    Pose::from_parts(position.into(), Rotation::new_unchecked(rotation.into()))
}

fn at_rest(
    a: impl Into<Convex>,
    pose_a: Pose,
    b: impl Into<Convex>,
    pose_b: Pose,
    tolerance: f32,
) -> Trial {
    Trial {
        shapes: [a.into(), b.into()],
        poses: [pose_a, pose_b],
        motion: Vector::zeros(),
        tolerance,
    }
}

#[test]
fn every_answer_about_awkward_pairs_has_its_certificate() {
    for (trial, verdict) in (0..400).flat_map(trials) {
        assert_eq!(verdict, Ok(()), "{}", describe(&trial));
    }
}

#[test]
fn every_route_agrees_on_ordinary_pairs() {
    for (pose_a, a, pose_b, b) in pairs(3000, 1.6) {
        let motion = (pose_b.translation.vector - pose_a.translation.vector).yzx();
        assert_certified(&Trial { motion, ..at_rest(a, pose_a, b, pose_b, TOLERANCE) });
    }
}

#[test]
fn a_cast_that_starts_right_at_the_tolerance_is_not_let_through() {
    let (grain, sheet) =
        (Cylinder::new(0.0005, 0.001).unwrap(), cuboid(0.0, 0.42552698, 1.0736444));
    let start = pose(
        [-0.014081404, -0.64439297, 0.30754346, -0.6999832],
        [-0.14061375, -0.22903349, 0.1614351],
    );
    let turned = pose([0.8171646, -0.13513103, 0.19197316, -0.5264294], [0.0; 3]);
    let motion = Vector::new(0.78607357, -1.5258248, 0.24963576);
    assert_certified(&Trial { motion, ..at_rest(grain, start, sheet, turned, 5.781552e-5) });
}

#[test]
fn a_cast_that_brushes_the_tolerance_has_no_far_off_point() {
    let (marble, rod) =
        (Ellipsoid::new(Vector::repeat(1.0)).unwrap(), Cylinder::new(0.015, 1.0).unwrap());
    let turn = [0.47533277, -0.47925547, -0.69012874, 0.26095065];
    let trial = at_rest(
        marble,
        pose(turn, [0.04675725, -0.24724272, 0.44940105]),
        rod,
        pose(turn, [0.0; 3]),
        5e-5,
    );
    assert_certified(&Trial {
        motion: Vector::new(-0.0008375919, -0.0016587869, -0.00082545314),
        ..trial
    });
}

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
fn a_ray_along_a_capsules_side_never_gets_the_normal_of_its_axis() {
    let capsule = Capsule::new(0.49674383, 0.8128861).unwrap();
    let half = std::f32::consts::FRAC_1_SQRT_2.next_down();
    let turned = pose([half, 0.0, half, 0.0], [-0.4354442, 0.648671, -1.0216002]);
    let trial =
        at_rest(ball(0.0), at(-0.93218803, 0.648671, -1.8267467), capsule, turned, 0.0070710676);
    assert_certified(&Trial { motion: Vector::new(9.822327e-17, 0.0, 1.610293), ..trial });
}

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
fn a_speck_on_the_diagonal_of_a_sheet_stops_a_cast() {
    let speck = Cone::new(2.7164365e-10, 2.0 * 3.7471372e-7).unwrap().with_margin(9.9999994e-11);
    let sheet = Cuboid::new(Vector::new(0.4984611, 0.0, 0.5014408) * 2.0).unwrap();
    let place = [-0.65428144, -0.2094907, -0.35338426];
    let pose_a = pose([-0.49187696, -0.5625827, -0.29046312, 0.59765285], place);
    let pose_b = pose([0.05001997, -0.74563164, -0.6279798, 0.21719307], place);
    assert_certified(&Trial {
        motion: Vector::new(-1.9741302, -0.36533138, 0.48696828),
        ..at_rest(speck, pose_a, sheet, pose_b, 3.748138e-11)
    });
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
fn a_ray_that_grazes_the_rim_of_a_lens_has_a_normal_that_faces_it() {
    let (point, lens) =
        (Sphere::new(0.0).unwrap(), Ellipsoid::new(Vector::new(1000.0, 1000.0, 0.001)).unwrap());
    assert_certified(&Trial {
        motion: Vector::z() * 1000.0,
        ..at_rest(point, at(500.0, 0.0, -500.0), lens, *HERE, 0.0)
    });
}
