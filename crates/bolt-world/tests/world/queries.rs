use std::fmt::Debug;

use bolt_core::{Point, Pose, Ray, Sphere, Vector};
use bolt_mesh::Shape;
use bolt_mesh::query::{self, Depenetration, Options, Sweep};
use bolt_world::{Collider, Filter, Handle, Hit, World};
use fastrand::Rng;

use crate::scenes::{self, EXTENT, OPTIONS, cube, in_cube, in_order};

struct Case<'a> {
    world: &'a World,
    filter: Filter<'a>,
    /// What the filter should let through.
    accepted: Vec<(Handle, &'a Collider)>,
    options: &'a Options,
    pose: &'a Pose,
    shape: &'a Shape,
    motion: Vector,
}

impl Case<'_> {
    /// What `ask` gives for each collider alone, ordered by `key` and then by insertion.
    fn expect<T, I: IntoIterator<Item = T>>(
        &self,
        ask: impl Fn(&Pose, &Shape) -> I,
        key: impl Fn(&T) -> f32,
    ) -> Vec<(Handle, T)> {
        let answers = self.accepted.iter().flat_map(|&(handle, collider)| {
            ask(collider.pose(), collider.shape()).into_iter().map(move |found| (handle, found))
        });
        let mut answers: Vec<_> = answers.collect();
        answers.sort_by(|a, b| key(&a.1).partial_cmp(&key(&b.1)).unwrap());
        answers
    }
}

/// Runs `check`, which says whether the case had an answer, on many cases.
fn for_many_cases(check: impl Fn(&Case) -> bool) {
    let rng = &mut Rng::with_seed(1);
    let worlds = [(); 3].map(|()| scenes::crowd(rng, World::new()));
    let is_wanted = |_, collider: &Collider| !collider.user_data().is_multiple_of(5);
    let answered = (0..600).filter(|round| {
        let (world, mask) = (&worlds[round % 3], rng.u32(1..8));
        let mut accepted = in_order(world);
        let (excluded, _) = accepted.remove(rng.usize(..world.len()));
        accepted.retain(|&(handle, it)| it.layers() & mask != 0 && is_wanted(handle, it));
        let wide = Options::new().with_tolerance(0.3).with_prediction(0.4).with_max_distance(1.0);
        check(&Case {
            world,
            filter: Filter::new().with_mask(mask).excluding(excluded).with_predicate(&is_wanted),
            accepted,
            options: &[*OPTIONS, OPTIONS.with_tolerance(0.0), wide][rng.usize(..3)],
            pose: &scenes::pose(rng),
            shape: &if round % 50 == 0 { scenes::ground().into() } else { scenes::shape(rng) },
            motion: [in_cube(rng, 2.0 * EXTENT), Vector::x() * 9.0, Vector::zeros()]
                [rng.usize(..3)],
        })
    });
    let answered = answered.count();
    assert!((150..590).contains(&answered), "{answered} cases had an answer");
}

fn unpack<T>(hits: impl IntoIterator<Item = Hit<T>>) -> Vec<(Handle, T)> {
    hits.into_iter().map(|hit| (hit.collider, hit.detail)).collect()
}

#[track_caller]
fn assert_first<T: Debug + PartialEq>(found: Option<Hit<T>>, expected: &[(Handle, T)]) -> bool {
    assert_eq!(unpack(found).first(), expected.first());
    !expected.is_empty()
}

#[track_caller]
fn assert_among<T: Debug + PartialEq>(found: Option<T>, expected: &[T]) {
    assert!(found.map_or(expected.is_empty(), |found| expected.contains(&found)), "{expected:?}");
}

#[test]
fn rays_find_what_brute_force_does() {
    for_many_cases(|case @ &Case { world, filter, options, .. }| {
        let (ray, mut all) = (&Ray::new(case.pose * Point::origin(), case.motion), Vec::new());
        let expected = case.expect(|at, it| query::raycast(ray, at, it, options), |it| it.fraction);
        world.raycast_all(ray, filter, options, &mut all);
        assert_eq!(unpack(all), expected);
        assert_among(unpack(world.raycast_any(ray, filter, options)).pop(), &expected);
        assert_first(world.raycast(ray, filter, options), &expected)
    });
}

#[test]
fn shape_casts_find_what_brute_force_does() {
    for_many_cases(|case @ &Case { world, filter, options, pose, shape, motion, .. }| {
        let cast = |at: &Pose, it: &Shape| query::shapecast(pose, motion, shape, at, it, options);
        let (expected, mut all) = (case.expect(cast, |hit| hit.fraction), Vec::new());
        world.shapecast_all(pose, motion, shape, filter, options, &mut all);
        assert_eq!(unpack(all), expected);
        let any = world.shapecast_any(pose, motion, shape, filter, options);
        assert_among(unpack(any).pop(), &expected);
        assert_first(world.shapecast(pose, motion, shape, filter, options), &expected)
    });
}

#[test]
fn overlaps_are_those_of_brute_force() {
    for_many_cases(|case @ &Case { world, filter, options, pose, shape, .. }| {
        let touch =
            |at: &Pose, it: &Shape| query::overlap(pose, shape, at, it, options).then_some(());
        let (expected, _): (Vec<_>, ()) = case.expect(touch, |()| 0.0).into_iter().unzip();
        let mut all = Vec::new();
        world.overlap_all(pose, shape, filter, options, &mut all);
        assert_eq!(all, expected);
        assert_among(world.overlap_any(pose, shape, filter, options), &expected);
        !all.is_empty()
    });
}

#[test]
fn the_nearest_point_is_that_of_brute_force() {
    for_many_cases(|case @ &Case { world, filter, options, pose, .. }| {
        let point = pose * Point::origin();
        let nearest = |at: &Pose, it: &Shape| query::closest_point(point, at, it, options);
        assert_first(
            world.closest_point(point, filter, options),
            &case.expect(nearest, |it| it.distance),
        )
    });
}

#[test]
fn the_nearest_collider_is_that_of_brute_force() {
    for_many_cases(|case @ &Case { world, filter, options, pose, shape, .. }| {
        let gap = |at: &Pose, it: &Shape| {
            Some(query::distance(pose, shape, at, it, options)).filter(|it| it.distance.is_finite())
        };
        assert_first(
            world.distance(pose, shape, filter, options),
            &case.expect(gap, |it| it.distance),
        )
    });
}

#[test]
fn contacts_and_manifolds_are_those_of_brute_force() {
    fn filled<T>(fill: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
        let mut list = Vec::new();
        fill(&mut list);
        list
    }
    for_many_cases(|case @ &Case { world, filter, options, pose, shape, .. }| {
        assert_eq!(
            unpack(filled(|all| world.contacts(pose, shape, filter, options, all))),
            case.expect(
                |at, it| filled(|all| query::contacts(pose, shape, at, it, options, all)),
                |_| 0.0
            )
        );
        assert_eq!(
            unpack(filled(|all| world.manifolds(pose, shape, filter, options, all))),
            case.expect(
                |at, it| filled(|all| query::manifolds(pose, shape, at, it, options, all)),
                |_| 0.0
            )
        );
        let deepest =
            case.expect(|at, it| query::contact(pose, shape, at, it, options), |it| -it.depth);
        assert_first(world.contact(pose, shape, filter, options), &deepest)
    });
}

#[test]
fn a_depenetration_frees_the_shape_from_every_collider() {
    for_many_cases(|case @ &Case { world, filter, pose, shape, .. }| {
        let depths_at = |pose: &Pose| {
            case.expect(|at, it| query::contact(pose, shape, at, it, OPTIONS), |it| -it.depth)
        };
        match world.depenetration(pose, shape, 2.0, filter, OPTIONS) {
            Depenetration::Move(push) => {
                let left = depths_at(&(Pose::from(push) * pose));
                assert!(
                    push.norm() <= 2.001 && left.iter().all(|it| it.1.depth < 1e-3),
                    "{left:?}"
                );
                true
            }
            other => {
                assert_eq!(other == Depenetration::Free, depths_at(pose).is_empty());
                false
            }
        }
    });
}

#[test]
fn a_shape_leaves_a_corner_of_two_half_spaces_with_no_limit_on_the_move() {
    let mut world = World::new();
    let poses = [Pose::identity(), Pose::rotation(Vector::z() * -std::f32::consts::FRAC_PI_2)];
    world.insert_all(poses.map(|pose| Collider::new(&pose, scenes::ground()))).unwrap();
    let (sunk, ball) = (Pose::translation(-2.0, -3.0, 0.0), Sphere::new(1.0).unwrap());
    let found = world.depenetration(&sunk, &ball, f32::INFINITY, Filter::new(), OPTIONS);
    let is_right = |push: Vector| (push - Vector::new(3.0, 4.0, 0.0)).norm() < 1e-3;
    assert!(matches!(found, Depenetration::Move(push) if is_right(push)), "{found:?}");
}

#[test]
fn queries_that_are_not_finite_find_nothing() {
    let (world, all) = (scenes::crowd(&mut Rng::with_seed(2), World::new()), Filter::new());
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|y| Vector::new(0.0, y, 0.0)) {
        assert_eq!(world.raycast(&Ray::new(Point::origin(), bad), all, OPTIONS), None);
        assert_eq!(world.shapecast(&Pose::identity(), bad, &cube(), all, OPTIONS), None);
        assert_eq!(world.overlap_any(&bad.into(), &cube(), all, OPTIONS), None);
        assert_eq!(world.closest_point(bad.into(), all, OPTIONS), None);
        assert_eq!(world.distance(&bad.into(), &cube(), all, OPTIONS), None);
        assert_eq!(
            world.depenetration(&bad.into(), &cube(), 1.0, all, OPTIONS),
            Depenetration::Free
        );
    }
}

#[test]
fn queries_allocate_nothing() {
    for_many_cases(|&Case { world, filter, options, pose, shape, motion, .. }| {
        let mut hit = None;
        let counts = allocation_counter::measure(|| {
            world.raycast(&Ray::new(Point::origin(), motion), filter, options);
            world.overlap_any(pose, shape, filter, options);
            hit = world.shapecast(pose, motion, shape, filter, options);
        });
        assert_eq!(counts.count_total, 0);
        hit.is_some()
    });
}

#[test]
fn a_batch_gives_the_same_results_at_any_thread_count() {
    let rng = &mut Rng::with_seed(3);
    let world = scenes::crowd(rng, World::new());
    let rays = [(); 3000].map(|()| Ray::new(in_cube(rng, EXTENT).into(), in_cube(rng, EXTENT)));
    let cast = |world: &World, ray: &Ray| world.raycast_any(ray, Filter::new(), OPTIONS);
    let (expected, mut results) = (rays.map(|ray| cast(&world, &ray)), Vec::new());
    for (threads, count) in [(1, 3000), (2, 3000), (7, 3000), (2, 5), (2, 0)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| world.batch(&rays[..count], &mut results, cast));
        assert_eq!(results, expected[..count]);
    }
}

#[test]
fn a_sweep_finds_the_first_impact_of_any_collider() {
    for_many_cases(|case| {
        let turn = Pose::rotation(case.motion.yzx() * 0.3 + Vector::x());
        let sweep = Sweep::new(case.pose, &(Pose::from(case.motion) * case.pose * turn));
        let ask = |pose: &Pose, shape: &Shape| {
            query::time_of_impact(&sweep, case.shape, &Sweep::stationary(pose), shape, case.options)
        };
        let found = case.world.time_of_impact(&sweep, case.shape, case.filter, case.options);
        assert_first(found, &case.expect(ask, |hit| hit.fraction))
    });
}

#[test]
fn a_point_is_held_by_the_first_collider_that_holds_it() {
    for_many_cases(|case| {
        let near = case.accepted[(case.motion.norm() * 1e3) as usize % case.accepted.len()].1;
        let point = near.pose() * Point::from(case.pose.translation.vector * 0.1);
        let ask = |pose: &Pose, shape: &Shape| {
            query::contains_point(point, pose, shape, case.options).then_some(())
        };
        let expected = case.expect(ask, |()| 0.0).first().map(|found| found.0);
        assert_eq!(case.world.contains_point(point, case.filter, case.options), expected);
        expected.is_some()
    });
}
