use bolt::gjk;

use super::*;

fn ray(origin: [f32; 3], direction: [f32; 3]) -> Ray {
    Ray::new(origin.into(), direction.into())
}

/// A cube of side 2, as each of the three routes of a ray sees it.
fn cubes() -> [Shape; 3] {
    let cube = cuboid(2.0, 2.0, 2.0);
    let hull = Hull::from(bolt::tessellate(&cube, 0.01).unwrap());
    [cube.into(), hull.clone().into(), Composite::new([(*HERE, hull)]).unwrap().into()]
}

#[test]
fn the_end_of_a_cast_counts_and_nothing_beyond_it() {
    for cube in &cubes() {
        let hit =
            query::raycast(&ray([0.3, 5.0, 0.0], [0.0, -4.0, 0.0]), HERE, cube, OPTIONS).unwrap();
        assert_eq!((hit.distance, hit.fraction, hit.normal), (4.0, 1.0, Some(Vector::y())));
        assert_eq!(
            query::raycast(&ray([0.3, 5.0, 0.0], [0.0, -3.999, 0.0]), HERE, cube, OPTIONS),
            None
        );
    }
}

#[test]
fn a_tangent_cast_hits() {
    for cube in &cubes() {
        let along_a_face = query::raycast(
            &ray([-5.0, 1.0, 0.0], [10.0, 0.0, 0.0]),
            HERE,
            cube,
            &OPTIONS.with_tolerance(0.0),
        );
        assert_near(along_a_face.unwrap().distance, 4.0, 1e-5);
    }
    let past =
        gjk::shapecast(&at(-5.0, 2.0, 0.0), Vector::x() * 10.0, &ball(1.0), HERE, &ball(1.0), 0.0);
    assert_near(past.unwrap().distance, 5.0, 2e-3);
}

#[test]
fn a_cast_that_starts_in_contact_hits_at_once_with_no_normal() {
    for (cube, origin) in
        cubes().iter().flat_map(|cube| [(cube, [0.0, 0.5, 0.0]), (cube, [0.0, 1.0, 0.0])])
    {
        let hit = query::raycast(&ray(origin, [0.0, 9.0, 0.0]), HERE, cube, OPTIONS).unwrap();
        assert_eq!((hit.distance, hit.point, hit.normal), (0.0, origin.into(), None));
        let hit =
            query::shapecast(&origin.into(), Vector::x(), &ball(0.1), HERE, cube, OPTIONS).unwrap();
        assert_eq!((hit.distance, hit.fraction, hit.normal), (0.0, 0.0, None));
    }
}

#[test]
fn a_cast_of_no_length_is_an_overlap_test() {
    for (pa, a, pb, b) in pairs(300, 2.0) {
        let hit = query::shapecast(&pa, Vector::zeros(), &a, &pb, &b, OPTIONS);
        assert_eq!(
            hit.map(|hit| hit.fraction),
            query::overlap(&pa, &a, &pb, &b, OPTIONS).then_some(0.0)
        );
    }
}

#[test]
fn a_shape_behind_the_start_is_missed() {
    for cube in &cubes() {
        assert_eq!(
            query::raycast(&ray([0.0, 1.01, 0.0], [0.0, 9.0, 0.0]), HERE, cube, OPTIONS),
            None
        );
    }
}

#[test]
fn both_shapecasts_agree() {
    let hits = pairs(400, 4.0).filter(|(pa, a, pb, b)| {
        let motion = pb.translation.vector - pa.translation.vector;
        let distance = gjk::shapecast_simple(pa, motion, a, pb, b, TOLERANCE);
        assert_eq!(
            distance,
            gjk::shapecast(pa, motion, a, pb, b, TOLERANCE).map(|hit| hit.distance)
        );
        distance.is_some_and(|distance| distance > 0.0)
    });
    assert!(hits.count() > 300);
}

#[test]
fn a_ray_that_is_not_finite_hits_nothing() {
    for (cube, bad) in cubes().iter().flat_map(|cube| [(cube, f32::NAN), (cube, f32::INFINITY)]) {
        assert_eq!(query::raycast(&ray([0.0; 3], [bad, 0.0, 0.0]), HERE, cube, OPTIONS), None);
        assert_eq!(query::raycast(&ray([0.0, bad, 0.0], [1.0; 3]), HERE, cube, OPTIONS), None);
    }
}

#[test]
fn a_very_long_ray_is_as_exact_as_a_short_one() {
    for cube in &cubes() {
        let hit = query::raycast(&ray([0.3, 5.0, 0.0], [0.0, -1e30, 0.0]), HERE, cube, OPTIONS);
        assert_eq!(hit.unwrap().distance, 4.0);
    }
}

#[test]
fn a_capsule_that_skims_a_speck_along_its_axis_has_the_normal_of_its_side() {
    let rod = Capsule::new(0.2945308, 2.0 * 0.75483775).unwrap().with_margin(1e-4);
    let speck = ball(5.218814e-7).with_margin(9.9999994e-11);
    let turn = Rotation::new_unchecked([-0.5183253, -0.21390988, -0.46992886, -0.6817244].into());
    let pose = Pose::from_parts([-0.78188014, -0.8527562, -0.13567516].into(), turn);
    let (motion, options) =
        (Vector::new(0.9303859, 1.7189398, 0.38963217), OPTIONS.with_tolerance(0.0));
    let hit = query::shapecast(&pose, motion, &rod, HERE, &speck, &options).unwrap();
    assert_near(hit.normal.unwrap().dot(&motion.normalize()), 0.0, 1e-6);
}
