use bolt::{gjk, mpr, sat};

use super::*;

fn every_kind() -> impl Iterator<Item = Convex> {
    let mut random = Random::new(3);
    (0..awkward::KINDS)
        .map(move |kind| awkward::convex(&mut random, kind, Vector::new(1.0, 1.5, 2.0)))
}

#[test]
fn exact_touching_is_a_hit_after_any_quarter_turn() {
    let (random, floor) = (&mut Random::new(1), cuboid(8.0, 8.0, 8.0));
    for shape in every_kind().flat_map(|shape| std::iter::repeat_n(shape, 8)) {
        let mut pose = Pose::from_parts(Default::default(), awkward::quarter_turns(random));
        pose.translation.y = 4.0 - shape.bounds(&pose).min().y;
        let ground = Pose::from_parts(Default::default(), awkward::quarter_turns(random));
        assert!(gjk::intersects(&pose, &shape, &ground, &floor, 0.0), "{shape:?}");
        assert_eq!(gjk::distance(&pose, &shape, &ground, &floor, 0.0).distance, 0.0);
        assert_near(sat::intersects(&pose, &shape, &ground, &floor).unwrap().depth, 0.0, 2e-6);
        let hit = mpr::intersects(&pose, &shape, &ground, &floor, 0.0).hit().unwrap();
        assert_eq!((hit.normal, hit.depth), (None, 0.0), "{shape:?}");
        assert!(!mpr::is_separated(&pose, &shape, &ground, &floor, Vector::y()));
    }
}

#[test]
fn swapping_the_arguments_mirrors_the_answer() {
    let reaching = &OPTIONS.with_prediction(10.0).with_tolerance(1e-6);
    for (pa, a, pb, b) in pairs(1500, 2.0) {
        let (ab, ba) = (
            query::contact(&pa, &a, &pb, &b, reaching).unwrap(),
            query::contact(&pb, &b, &pa, &a, reaching).unwrap(),
        );
        assert_near(ab.depth, ba.depth, 1e-5);
        assert_close(ab.normal, -ba.normal, 0.02);
        assert_close(ab.point_a, ba.point_b, 0.02);

        let (ab, ba) = (
            mpr::intersects(&pa, &a, &pb, &b, 1e-6).hit(),
            mpr::intersects(&pb, &b, &pa, &a, 1e-6).hit(),
        );
        assert_eq!(ab.is_some(), ba.is_some());
        if let Some((ab, ba)) = ab.zip(ba) {
            assert_near(ab.depth, ba.depth, 5e-3);
            assert_close(ab.normal.unwrap(), -ba.normal.unwrap(), 0.02);
        }
    }
}

#[test]
fn the_tolerance_is_the_distance_within_which_shapes_touch() {
    let cube = cuboid(1.0, 1.0, 1.0);
    for (gap, is_hit) in [(0.099, true), (0.101, false)] {
        // Corner to corner, where no face's plane shows the true gap.
        let corner = Pose::from(Vector::repeat(1.0 + gap / 3f32.sqrt()));
        let loose = &OPTIONS.with_tolerance(0.1);
        assert_eq!(gjk::intersects(&corner, &cube, HERE, &cube, 0.1), is_hit);
        assert_eq!(query::overlap(&corner, &cube, HERE, &cube, loose), is_hit);
        assert_eq!(query::distance(&corner, &cube, HERE, &cube, loose).distance == 0.0, is_hit);
        assert_eq!(
            query::contact(&corner, &cube, HERE, &cube, loose).map(|hit| hit.depth),
            is_hit.then_some(0.0)
        );
        assert_eq!(mpr::intersects(&corner, &cube, HERE, &cube, 0.1).hit().is_some(), is_hit);
    }
}

#[test]
fn mpr_raises_its_tolerance_to_a_millionth() {
    let (grain, beside) = (ball(1e-3), at(2.0005e-3, 0.0, 0.0));
    assert!(!gjk::intersects(&beside, &grain, HERE, &grain, 0.0));
    assert!(mpr::intersects(&beside, &grain, HERE, &grain, 0.0).hit().is_some());
}

#[test]
fn a_margin_sweeps_every_shape_in_every_query_and_bound() {
    let (probe, above) = (ball(0.5), at(0.0, 5.0, 0.0));
    for shape in every_kind() {
        let swept = shape.clone().with_margin(0.25);
        let gap = query::distance(&above, &probe, HERE, &shape, OPTIONS).distance;
        assert_near(
            query::distance(&above, &probe, HERE, &swept, OPTIONS).distance,
            gap - 0.25,
            1e-4,
        );
        assert_close(swept.bounds(HERE).size(), shape.bounds(HERE).size().add_scalar(0.5), 1e-5);
        assert_near(swept.circumradius(), shape.circumradius() + 0.25, 1e-6);

        let grown = ball(0.5 + gap - 0.1);
        assert!(sat::intersects(&above, &grown, HERE, &shape).is_none());
        assert_near(sat::intersects(&above, &grown, HERE, &swept).unwrap().depth, 0.15, 1e-4);
    }
}

#[test]
fn a_negative_or_nan_margin_counts_as_none() {
    for margin in [-1.0, f32::NAN] {
        assert_eq!(ball(1.0).with_margin(margin).margin(), 0.0);
        assert_eq!(fixture("arch").with_margin(margin).margin(), 0.0);
    }
}

#[test]
fn mpr_misses_with_an_axis_that_is_separated_accepts() {
    let misses = pairs(500, 3.0).filter_map(|(pa, a, pb, b)| {
        let axis = mpr::intersects(&pa, &a, &pb, &b, TOLERANCE).separating_axis()?;
        assert!(!mpr::is_separated(&pa, &a, &pb, &b, -axis));
        assert!(!mpr::is_separated(&pa, &a, &pb, &b, Vector::zeros()));
        Some(mpr::is_separated(&pa, &a, &pb, &b, axis * 7.0))
    });
    assert!(misses.inspect(|&is_accepted| assert!(is_accepted)).count() > 300);
}

#[test]
fn a_warm_start_from_any_other_pair_changes_no_answer() {
    let mut cache = gjk::Cache::default();
    for (pa, a, pb, b) in pairs(1000, 2.0) {
        let is_hit = gjk::intersects_cached(&pa, &a, &pb, &b, TOLERANCE, &mut cache);
        assert_eq!(is_hit, gjk::intersects(&pa, &a, &pb, &b, TOLERANCE));
        assert_eq!(
            cache.separating_axis().is_some_and(|axis| mpr::is_separated(&pa, &a, &pb, &b, axis)),
            !is_hit
        );
    }
}

#[test]
fn distance_from_the_origin_costs_no_accuracy() {
    let (a, b) = (Cylinder::new(0.5, 1.0).unwrap(), Wedge::new(Vector::repeat(1.0)).unwrap());
    let turn = Rotation::from_euler_angles(0.3, 0.4, 0.5);
    let gap_at = |x: f32| {
        gjk::distance(
            &Pose::from_parts([x + 2.0, 0.0, 0.0].into(), turn),
            &a,
            &at(x, 0.0, 0.0),
            &b,
            0.0,
        )
        .distance
    };
    assert_eq!(gap_at(0.0), gap_at(1e6));
}
