use bolt::query::{Cache, Sweep};
use bolt::{gjk, mpr, sat};

use super::*;

#[test]
fn convex_queries_allocate_nothing() {
    let (mut manifolds, mut hits) = (Vec::with_capacity(1), 0);
    let mut cases: Vec<_> = pairs(600, 1.5).collect();
    // These fill EPA to its capacity.
    let drum = Convex::from(Cylinder::new(0.5, 4.0).unwrap());
    cases.push((*HERE, drum.clone(), *HERE, drum));
    let counted = allocation_counter::measure(|| {
        for (pa, a, pb, b) in &cases {
            let (origin, motion) =
                (Point::from(pa.translation.vector), pb.translation.vector - pa.translation.vector);
            hits += usize::from(gjk::intersects(pa, a, pb, b, TOLERANCE));
            std::hint::black_box((
                gjk::intersects_cached(pa, a, pb, b, TOLERANCE, &mut gjk::Cache::default()),
                gjk::distance(pa, a, pb, b, TOLERANCE),
                gjk::penetration(pa, a, pb, b, TOLERANCE),
                gjk::raycast(origin, motion, pb, b, TOLERANCE),
                gjk::shapecast(pa, motion, a, pb, b, TOLERANCE),
                mpr::intersects(pa, a, pb, b, TOLERANCE),
                mpr::is_separated(pa, a, pb, b, motion),
                sat::intersects(pa, a, pb, b),
            ));
            std::hint::black_box((
                query::overlap_cached(pa, a, pb, b, OPTIONS, &mut Cache::default()),
                query::distance(pa, a, pb, b, OPTIONS),
                query::contact(pa, a, pb, b, OPTIONS),
                query::raycast(&Ray::new(origin, motion), pb, b, OPTIONS),
                query::closest_point(origin, pb, b, OPTIONS),
                query::time_of_impact(&Sweep::new(pa, pb), a, &Sweep::stationary(pb), b, OPTIONS),
            ));
            query::manifolds_cached(pa, a, pb, b, OPTIONS, &mut Cache::default(), &mut manifolds);
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!((100..500).contains(&hits));
}

#[test]
fn queries_on_meshes_allocate_nothing_once_their_buffers_have_grown() {
    let (shell, beside) = (fixture("shell"), at(3.0, 0.5, 0.0));
    let (mut cache, mut manifolds) = (Cache::default(), Vec::new());
    let mut ask = || {
        query::manifolds_cached(&beside, &shell, HERE, &shell, OPTIONS, &mut cache, &mut manifolds);
        assert!(manifolds.len() > 4);
        assert!(
            query::shapecast(&at(9.0, 0.0, 0.0), Vector::x() * -9.0, &shell, HERE, &shell, OPTIONS)
                .is_some()
        );
        assert!(query::distance(HERE, &ball(1.0), HERE, &shell, OPTIONS).distance > 1.0);
    };
    ask();
    ask();
    assert_eq!(allocation_counter::measure(ask).count_total, 0);
}

#[test]
fn contacts_on_floors_allocate_nothing_from_the_first_or_once_they_have_been_as_many() {
    let mut patches = Vec::with_capacity(4);
    for (place, floor) in &seamed_floors() {
        let mut ask = |side: f32| {
            let (body, pose) = (cuboid(side, 1.0, side), at(0.1, 0.499, 0.2));
            query::patches(&pose, &body, place, floor, OPTIONS, &mut patches);
            assert!(query::contact(&pose, &body, place, floor, OPTIONS).is_some());
        };
        assert_eq!(allocation_counter::measure(|| ask(0.3)).count_total, 0);
        ask(6.0);
        assert_eq!(allocation_counter::measure(|| ask(6.0)).count_total, 0);
    }
}
