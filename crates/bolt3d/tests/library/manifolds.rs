use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_2;

use bolt::query::{Cache, FeatureId, Manifold};
use bolt_trials::certify::Judge;

use super::*;

const AHEAD: f32 = 0.02;

fn manifolds(pose: &Pose, a: impl Into<Shape>, b: impl Into<Shape>) -> Vec<Manifold> {
    let mut manifolds = Vec::new();
    query::manifolds(
        pose,
        &a.into(),
        HERE,
        &b.into(),
        &OPTIONS.with_prediction(AHEAD),
        &mut manifolds,
    );
    manifolds
}

fn ids(manifold: &Manifold) -> BTreeSet<FeatureId> {
    manifold.points().iter().map(|point| point.id).collect()
}

#[test]
fn round_shapes_get_the_points_that_keep_them_still() {
    let (floor, standing) =
        (cuboid(9.0, 1.0, 9.0), Pose::new(Vector::y() * 1.499, Vector::z() * FRAC_PI_2));
    let (drum, cone) = (Cylinder::new(0.5, 2.0).unwrap(), Cone::new(0.5, 2.0).unwrap());
    let mut on_its_side = Pose::rotation(Vector::z() * -0.25f32.atan());
    on_its_side.translation.y = 0.499 - cone.bounds(&on_its_side).min().y;
    let (log, lying) = (Capsule::new(0.5, 2.0).unwrap(), at(0.0, 0.999, 0.0));
    let cases: [(Pose, Convex, Convex, usize); 8] = [
        (standing, drum.into(), floor.into(), 4),
        (standing, cone.into(), floor.into(), 4),
        (lying, drum.into(), floor.into(), 2),
        (on_its_side, cone.into(), floor.into(), 2),
        (lying, log.into(), floor.into(), 2),
        (at(0.5, 0.999, 0.0), log.into(), log.into(), 2),
        (at(0.5, 0.999, 0.0), drum.into(), drum.into(), 2),
        (lying, ball(0.5).into(), floor.into(), 1),
    ];
    for (pose, a, b, count) in cases {
        let found = manifolds(&pose, a.clone(), b);
        assert_eq!(found[0].points().len(), count, "{a:?}");
        assert_close(found[0].normal, Vector::y(), 1e-2);
        found[0].points().iter().for_each(|point| assert_near(point.depth, 1e-3, 1e-4));
    }
}

#[test]
fn a_turned_hull_rests_on_its_whole_polygon_face() {
    let turn = Rotation::from_euler_angles(0.4, 1.1, -0.7);
    let corners = bolt::tessellate(&cuboid(2.0, 2.0, 2.0), 0.01).unwrap();
    let hull =
        Hull::new(&corners.vertices().iter().map(|corner| turn * corner).collect::<Vec<_>>())
            .unwrap();
    let found = manifolds(
        &Pose::from_parts([0.0, 1.49, 0.0].into(), turn.inverse()),
        hull,
        cuboid(9.0, 1.0, 9.0),
    );
    assert_eq!(found[0].points().len(), 4);
    found[0]
        .points()
        .iter()
        .for_each(|point| assert_close(point.point_b.coords.abs(), [1.0, 0.5, 1.0], 1e-5));
}

#[test]
fn ids_stay_the_same_while_a_resting_shape_trembles() {
    let (random, cube) = (&mut Random::new(1), cuboid(1.0, 1.0, 1.0));
    let standing = Pose::new(Vector::y() * 0.999, Vector::z() * FRAC_PI_2);
    let cases: [(Pose, Convex, Cuboid); 4] = [
        (at(0.0, 0.999, 0.0), cube.into(), cube),
        (at(0.3, 0.999, 0.0), cube.into(), cube),
        (at(0.3, 0.999, 0.2), cube.into(), cuboid(9.0, 1.0, 9.0)),
        (standing, Cylinder::new(0.4, 1.0).unwrap().into(), cube),
    ];
    for (pose, a, b) in cases {
        let first = ids(&manifolds(&pose, a.clone(), b)[0]);
        assert_eq!(first.len(), 4);
        for _ in 0..200 {
            let tremor = Pose::new(random.in_ball() * 5e-4, random.in_ball() * 2e-5);
            assert_eq!(
                ids(&manifolds(&(pose * tremor), a.clone(), b)[0]),
                first,
                "{a:?} at {pose}"
            );
        }
    }
}

#[test]
fn a_composite_gets_a_manifold_for_each_touching_child() {
    let found = manifolds(&at(0.0, 4.499, 0.0), fixture("arch"), cuboid(20.0, 1.0, 20.0));
    let summary = found
        .iter()
        .map(|found| (found.child_a.unwrap().index(), found.child_b, found.points().len()));
    assert_eq!(summary.collect::<Vec<_>>(), [(0, None, 4), (1, None, 4)]);
}

#[test]
fn a_cache_changes_no_answer_as_shapes_settle_slide_and_are_replaced() {
    let (random, options) = (&mut Random::new(2), &OPTIONS.with_prediction(AHEAD));
    let (mut cache, mut warm, mut checked) = (Cache::default(), Vec::new(), 0);
    for (mut pa, a, pb, b) in pairs(600, 1.0) {
        let mut b = if random.below(2) == 0 { cuboid(4.0, 1.0, 4.0).into() } else { b };
        let apart = query::contact(&pa, &a, &pb, &b, &OPTIONS.with_prediction(9.0)).unwrap();
        pa.translation.vector += apart.normal * (apart.depth - 2e-3);
        let shake = random.pick(&[1e-5, 1e-3, 1e-2]);
        for frame in 0..12 {
            pa *= Pose::new(random.in_ball() * shake, random.in_ball() * shake);
            if frame == 8 {
                b = b.scaled(Vector::repeat(1.01)).unwrap();
            }
            let [(pa, a), (pb, b)] =
                if checked % 48 < 24 { [(pa, &a), (pb, &b)] } else { [(pb, &b), (pa, &a)] };
            query::manifolds_cached(&pa, a, &pb, b, options, &mut cache, &mut warm);
            let cold = query::contact(&pa, a, &pb, b, options);
            assert_near(
                warm.first().map_or(-AHEAD, Manifold::depth),
                cold.map_or(-AHEAD, |cold| cold.depth),
                3e-4,
            );
            for manifold in &warm {
                assert_eq!(Judge::new([a, b], &[pa, pb], TOLERANCE).manifold(manifold), Ok(()));
                checked += 1;
            }
        }
    }
    assert!(checked > 5000);
}

#[test]
fn a_shape_that_lies_wholly_on_a_round_cap_keeps_its_corners_up_to_the_rim() {
    let upright = Pose::rotation(Vector::z() * -FRAC_PI_2);
    let caps: [Convex; 2] =
        [Cylinder::new(10.0, 2.0).unwrap().into(), Cone::new(10.0, 2.0).unwrap().into()];
    // Each is 0.1 high, with the number of its points and their distance from its middle.
    let riders: [(Convex, Pose, usize, f32); 4] = [
        (cuboid(0.1, 0.1, 0.1).into(), *HERE, 4, 0.05f32.hypot(0.05)),
        (Wedge::new(Vector::repeat(0.1)).unwrap().into(), *HERE, 4, 0.05f32.hypot(0.05)),
        (Capsule::new(0.05, 0.16).unwrap().into(), *HERE, 2, 0.08),
        (Cylinder::new(0.08, 0.1).unwrap().into(), upright, 4, 0.08),
    ];
    for (cap, (rider, turn, count, spread)) in
        caps.iter().flat_map(|cap| riders.iter().map(move |rider| (cap, rider)))
    {
        for step in 0..120 {
            let (sine, cosine) = (step as f32).sin_cos();
            let spot = Vector::new(sine, 0.0, cosine) * [5.0, 9.4, 9.9][step % 3];
            let pose = at(spot.x, 1.049, spot.z) * turn;
            for [(pa, a), (pb, b)] in
                [[(&pose, rider), (&upright, cap)], [(&upright, cap), (&pose, rider)]]
            {
                let found = bolt::contact::manifold(pa, a, pb, b, 0.0, TOLERANCE).unwrap();
                assert_eq!(found.points().len(), *count, "{a:?} on {b:?} at {spot:?}");
                for point in found.points() {
                    assert_near((point.point_a.coords - spot).xz().norm(), *spread, 1e-4);
                }
            }
        }
    }
}

#[test]
fn a_plank_across_a_round_cap_bears_on_the_true_rim() {
    let (plank, upright) = (cuboid(4.0, 0.2, 0.2), Pose::rotation(Vector::z() * FRAC_PI_2));
    let (drum, pose) =
        (Cylinder::new(1.0, 2.0).unwrap(), Pose::new(Vector::y() * 1.099, Vector::y() * 0.4));
    let found = bolt::contact::manifold(&pose, &plank, &upright, &drum, 0.0, TOLERANCE).unwrap();
    assert_eq!(ids(&found).len(), 4);
    found
        .points()
        .iter()
        .for_each(|point| assert_near(point.point_b.coords.xz().norm(), 1.0, 1e-5));
}

#[test]
fn a_capsule_that_overhangs_a_box_bears_on_its_end_and_on_the_edge() {
    let (log, table) = (Capsule::new(0.25, 2.0).unwrap(), cuboid(2.0, 1.0, 2.0));
    // The second has its core within the box.
    for height in [0.749, 0.4] {
        let pose = at(0.5, height, 0.2);
        for found in [manifolds(&pose, log, table), manifolds(&pose.inverse(), table, log)] {
            let [one, other] = found[0].points() else { panic!("{found:?}") };
            assert_near((one.point_a - other.point_a).norm(), 1.5, 1e-6);
            assert_near(one.depth.min(other.depth), 0.75 - height, 1e-6);
        }
    }
}
