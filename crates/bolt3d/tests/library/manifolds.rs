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
