//! The rows about exact penetration and manifolds.

use std::cell::RefCell;
use std::hint::black_box;

use bolt::prelude::*;
use bolt::query::{Cache, Manifold};
use parry3d::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};

use crate::pairs::are_close;
use crate::random::Random;
use crate::scene::{OPTIONS, PeerCase, Scene};
use crate::{INPUTS, Job, Query, Row, Workload, peer, subjects};

pub const ROWS: &[Row] = &[
    Row::of_job("penetration/box", 5.0, |random| depth_job(Scene::boxes(random))).with_goal(10.0),
    Row::new("penetration/hull32", 2.0, 3.5, |random| penetration(Scene::hulls(random, 32))),
    Row::new("penetration/hull256", 3.0, 5.5, |random| penetration(Scene::hulls(random, 256))),
    Row::of_job("penetration/capsule", 2.5, |random| depth_job(Scene::capsule(random)))
        .with_goal(4.0),
    Row::new("manifold/box", 2.5, 5.0, |random| manifold(Scene::boxes(random), INPUTS)),
    Row::new("manifold/hull32", 2.0, 3.5, |random| manifold(Scene::hulls(random, 32), INPUTS)),
    Row::new("manifold/hull256", 3.0, 5.5, |random| manifold(Scene::hulls(random, 256), INPUTS)),
    Row::new("manifold/capsule", 1.5, 3.0, |random| manifold(Scene::capsule(random), INPUTS)),
    Row::new("manifold/resting", 0.8, 1.2, resting),
    Row::new("manifold/composite-pair", 1.5, 3.0, |random| {
        manifold(Scene::composite_pair(random), INPUTS / 8)
    }),
];

/// The resting pairs, and the frames that each lives through in one pass.
const RESTING_PAIRS: usize = 64;
const FRAMES: usize = INPUTS / RESTING_PAIRS;

type PeerManifolds = Vec<ContactManifold<(), ()>>;

fn depth_job(mut scene: Scene) -> Job {
    let cases = scene.overlapping();
    scene.job(Query::Contact, &cases)
}

fn penetration(mut scene: Scene) -> Workload {
    let cases = scene.overlapping();
    scene.workload(
        cases,
        |case, a, b| query::contact(&case.a, a, &case.b, b, black_box(&OPTIONS)),
        |case, a, b| parry3d::query::contact(&case.a, a, &case.b, b, 0.0).unwrap(),
        |ours, theirs| are_close(ours.map(|ours| ours.depth), theirs.map(|theirs| -theirs.dist)),
    )
}

fn manifold(mut scene: Scene, count: usize) -> Workload {
    let mut cases = scene.overlapping();
    cases.truncate(count);
    // parry takes each pair of children alone, and so has other depths at their internal edges.
    let is_convex = matches!(scene.a.ours, Shape::Convex(_));
    let (ours, theirs) = (RefCell::new(Vec::new()), RefCell::new(PeerManifolds::new()));
    scene.workload(
        cases,
        move |case, a, b| {
            let manifolds = &mut *ours.borrow_mut();
            query::manifolds(&case.a, a, &case.b, b, black_box(&OPTIONS), manifolds);
            depth(manifolds)
        },
        move |case, a, b| {
            let manifolds = &mut *theirs.borrow_mut();
            // Forgetting the points, but keeping their memory, is parry's cheapest cold start.
            match manifolds.as_mut_slice() {
                [only] if a.is_convex() => {
                    only.points.clear();
                    only.local_n1 = Default::default();
                }
                _ => manifolds.clear(),
            }
            peer_manifolds(case, a, b, manifolds)
        },
        move |&ours, &theirs| {
            if is_convex { are_close(ours, theirs) } else { ours.is_some() == theirs.is_some() }
        },
    )
}

/// Hulls that lie on a face, 1e-3 deep in a floor, and slide out and back by 1e-4 a frame.
fn resting(random: &mut Random) -> Workload {
    let (hull, floor) = (subjects::hull(random, 32), subjects::cuboid(5.0, 0.5, 5.0));
    let Shape::Convex(Convex::Hull(shape)) = &hull.ours else { unreachable!("it was made a hull") };
    let mut tracks = Vec::new();
    for _ in 0..RESTING_PAIRS {
        let face = shape.polytope().face(random.below(shape.polytope().faces().len()));
        let rotation =
            Rotation::rotation_between(&face.normal(), &-Vector::y()).unwrap_or_default();
        let height = 0.5 + shape.support(face.normal()).coords.dot(&face.normal()) - 1e-3;
        let start = Vector::new(random.between(-3.0, 3.0), height, random.between(-3.0, 3.0));
        let step = random.direction().cross(&Vector::y()).normalize() * 1e-4;
        let ground = random.pose_at(Vector::zeros());
        let at = |frame: usize| {
            ground
                * Pose::from_parts(
                    (start + step * frame.min(FRAMES - frame) as f32).into(),
                    rotation,
                )
        };
        tracks.push((ground, (0..FRAMES).map(at).collect::<Vec<_>>()));
    }
    let inputs = (0..INPUTS).map(|index| {
        let (pair, frame) = (index % RESTING_PAIRS, index / RESTING_PAIRS);
        let (a, b) = (tracks[pair].1[frame], tracks[pair].0);
        (
            (pair, a, b),
            (pair, PeerCase { a: peer::pose(&a), b: peer::pose(&b), motion: Default::default() }),
        )
    });
    let ours = RefCell::new((vec![Cache::default(); RESTING_PAIRS], Vec::new()));
    let theirs = RefCell::new(vec![PeerManifolds::new(); RESTING_PAIRS]);
    Workload::of_queries(
        inputs,
        move |(pair, a, b)| {
            let (caches, manifolds) = &mut *ours.borrow_mut();
            let (hull, floor) = black_box((&hull.ours, &floor.ours));
            query::manifolds_cached(
                a,
                hull,
                b,
                floor,
                black_box(&OPTIONS),
                &mut caches[*pair],
                manifolds,
            );
            depth(manifolds)
        },
        move |(pair, case)| {
            let (hull, floor) = black_box((&*hull.theirs, &*floor.theirs));
            peer_manifolds(case, hull, floor, &mut theirs.borrow_mut()[*pair])
        },
        |&ours, &theirs| are_close(ours, theirs),
    )
}

pub(crate) fn depth(manifolds: &[Manifold]) -> Option<f32> {
    manifolds.iter().flat_map(Manifold::points).map(|point| point.depth).reduce(f32::max)
}

fn peer_manifolds(
    case: &PeerCase,
    a: &dyn parry3d::shape::Shape,
    b: &dyn parry3d::shape::Shape,
    manifolds: &mut PeerManifolds,
) -> Option<f32> {
    DefaultQueryDispatcher
        .contact_manifolds(&case.a.inv_mul(&case.b), a, b, 0.0, manifolds, &mut None)
        .unwrap();
    manifolds.iter().flat_map(|manifold| &manifold.points).map(|point| -point.dist).reduce(f32::max)
}
