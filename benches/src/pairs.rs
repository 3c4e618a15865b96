//! The rows about one shape or two: support, overlap, distance, MPR and casts.

use std::hint::black_box;

use bolt::prelude::*;
use parry3d::math;
use parry3d::query as parry;

use crate::random::Random;
use crate::scene::{OPTIONS, Scene};
use crate::{INPUTS, Query, Row, Workload, peer, subjects};

pub const ROWS: &[Row] = &[
    Row::new("support/hull32", 2.0, 3.5, |random| support(subjects::hull(random, 32), random)),
    Row::new("support/hull131", 4.0, 7.0, |random| support(subjects::hull(random, 131), random)),
    Row::new("support/hull403", 12.0, 25.0, |random| support(subjects::hull(random, 403), random)),
    Row::new("support/hull2562", 60.0, 150.0, |random| {
        support(subjects::hull(random, 2562), random)
    }),
    Row::new("overlap/box", 4.0, 8.0, |random| overlap(Scene::boxes(random))),
    Row::new("overlap/hull32", 2.0, 3.5, |random| overlap(Scene::hulls(random, 32))),
    Row::new("overlap/hull256", 5.0, 10.0, |random| overlap(Scene::hulls(random, 256))),
    Row::new("overlap/capsule", 3.0, 6.0, |random| overlap(Scene::capsule(random))),
    Row::new("overlap/round", 1.2, 2.0, |random| overlap(Scene::round(random))),
    Row::new("overlap/composite", 2.0, 4.0, |random| overlap(Scene::composite(random))),
    Row::new("distance/box", 1.5, 2.7, |random| distance(Scene::boxes(random))),
    Row::new("distance/hull32", 1.8, 3.0, |random| distance(Scene::hulls(random, 32))),
    Row::new("distance/hull256", 3.5, 6.5, |random| distance(Scene::hulls(random, 256))),
    Row::of_job("distance/capsule", 1.5, |random| {
        let mut scene = Scene::capsule(random);
        let cases = scene.separated();
        scene.job(Query::Distance, &cases)
    })
    .with_goal(2.5),
    Row::new("mpr/hull32", 5.0, 10.0, |random| mpr(Scene::hulls(random, 32))),
    Row::new("shapecast/box", 1.8, 3.5, |random| shapecast(Scene::boxes(random))),
    Row::new("shapecast/hull32", 1.7, 3.2, |random| shapecast(Scene::hulls(random, 32))),
    Row::new("shapecast/hull256", 4.0, 7.5, |random| shapecast(Scene::hulls(random, 256))),
    Row::new("shapecast/capsule", 2.0, 4.0, |random| shapecast(Scene::capsule(random))),
    Row::new("shapecast/composite", 2.0, 4.0, |random| shapecast(Scene::composite(random))),
    Row::new("shapecast/composite-pair", 2.0, 4.0, |random| {
        shapecast(Scene::composite_pair(random))
    }),
    Row::new("raycast/hull32", 10.0, 25.0, |random| raycast(Scene::hulls(random, 32).rays())),
    Row::new("raycast/composite", 3.0, 8.0, |random| raycast(Scene::composite(random).rays())),
];

/// parry's answers are off by up to 8e-3 on these shapes.
pub fn is_close(ours: f32, theirs: f32) -> bool {
    (ours - theirs).abs() <= 1e-2
}

pub fn are_close(ours: Option<f32>, theirs: Option<f32>) -> bool {
    ours.zip(theirs).map_or(ours == theirs, |(ours, theirs)| is_close(ours, theirs))
}

pub fn support(subject: subjects::Subject, random: &mut Random) -> Workload {
    let Shape::Convex(ours) = subject.ours else { unreachable!("a hull is convex") };
    let directions = (0..INPUTS).map(|_| random.direction());
    Workload::of_queries(
        directions.map(|direction| (direction, peer::vector(direction))),
        move |&direction| black_box(&ours).support(direction),
        move |&direction| {
            black_box(&subject.theirs).as_support_map().unwrap().local_support_point(direction)
        },
        |&ours, &theirs| peer::point(ours).distance(theirs) < 1e-2,
    )
}

fn overlap(mut scene: Scene) -> Workload {
    let cases = scene.half_overlapping();
    scene.workload(
        cases,
        |case, a, b| query::overlap(&case.a, a, &case.b, b, black_box(&OPTIONS)),
        |case, a, b| parry::intersection_test(&case.a, a, &case.b, b).unwrap(),
        |&ours, theirs| ours == theirs.intersecting,
    )
}

pub fn distance(mut scene: Scene) -> Workload {
    let cases = scene.separated();
    scene.workload(
        cases,
        |case, a, b| query::distance(&case.a, a, &case.b, b, black_box(&OPTIONS)),
        |case, a, b| parry::distance(&case.a, a, &case.b, b).unwrap(),
        |ours, theirs| is_close(ours.distance, theirs.distance),
    )
}

fn mpr(mut scene: Scene) -> Workload {
    let cases = scene.overlapping();
    scene.workload(
        cases,
        |case, a, b| {
            let (Shape::Convex(a), Shape::Convex(b)) = (a, b) else { return None };
            bolt::mpr::intersects(&case.a, a, &case.b, b, black_box(1e-4)).hit()
        },
        |case, a, b| parry::contact(&case.a, a, &case.b, b, 0.0).unwrap(),
        // MPR's depth may exceed the least one, but never falls short of it.
        |ours, theirs| {
            ours.zip(*theirs).is_some_and(|(ours, theirs)| ours.depth > -theirs.dist - 1e-2)
        },
    )
}

fn shapecast(mut scene: Scene) -> Workload {
    let cases = scene.casts();
    scene.workload(
        cases,
        |case, a, b| query::shapecast(&case.a, case.motion, a, &case.b, b, black_box(&OPTIONS)),
        |case, a, b| {
            let options = parry::ShapeCastOptions::with_max_time_of_impact(1.0);
            parry::cast_shapes(&case.a, case.motion, a, &case.b, math::Vector::ZERO, b, options)
                .unwrap()
        },
        |ours, theirs| {
            are_close(ours.map(|hit| hit.fraction), theirs.map(|hit| hit.time_of_impact))
        },
    )
}

fn raycast(mut scene: Scene) -> Workload {
    let cases = scene.casts();
    scene.workload(
        cases,
        |case, _, b| {
            let ray = Ray::new(case.a.translation.vector.into(), case.motion);
            query::raycast(&ray, &case.b, b, black_box(&OPTIONS))
        },
        |case, _, b| {
            b.cast_ray_and_get_normal(
                &case.b,
                &parry::Ray::new(case.a.translation, case.motion),
                1.0,
                true,
            )
        },
        |ours, theirs| {
            are_close(ours.map(|hit| hit.fraction), theirs.map(|hit| hit.time_of_impact))
        },
    )
}
