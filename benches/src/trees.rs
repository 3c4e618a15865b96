//! Trees over bare boxes: building, querying, and the pairs among moving ones.

use std::hint::black_box;

use bolt_bvh::{DynamicTree, StaticTree};
use bolt_core::{Aabb, Point, Ray, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::RayCast;

use crate::random::Random;
use crate::{INPUTS, Row, Workload, peer};

pub(crate) const ROWS: &[Row] = &[
    Row::new("build/tree", 3.0, 12.0, |random| build(scattered(random, BOXES))),
    Row::new("query/tree", 1.5, 2.7, query_even),
    Row::new("query/clustered", 1.1, 2.0, query_clustered),
    Row::new("raycast/tree", 1.3, 2.3, |random| raycast(random, BOXES)),
    Row::new("pairs/moving", 1.1, 2.0, moving_pairs),
];

const BOXES: usize = 100_000;
const HALF_WORLD: f32 = 50.0;
const CLUSTERS: usize = 100;

const MOVING_BOXES: usize = 10_000;
const HALF_MOVING_WORLD: f32 = 20.0;

/// Enough frames for a pass to include its share of rebuilds.
const FRAMES: usize = 32;

fn even_boxes(random: &mut Random, count: usize, half_world: f32) -> Vec<Aabb> {
    let mut one = || {
        let center = random.in_cube(half_world);
        Aabb::from_center_size(center.into(), random.in_cube(0.5).add_scalar(1.0))
    };
    (0..count).map(|_| one()).collect()
}

/// Sides run from 0.01 to 50, and a box ten times as large is about thirty times as rare.
fn clustered_boxes(random: &mut Random) -> Vec<Aabb> {
    let clusters: Vec<Vector> = (0..CLUSTERS).map(|_| random.in_cube(HALF_WORLD)).collect();
    let mut one = || {
        let center = clusters[random.below(CLUSTERS)] + random.in_ball() * random.between(0.2, 1.0);
        let mut side = 0.01;
        while side < 25.0 && random.between(0.0, 1.0) < 0.36 {
            side *= 2.0;
        }
        let size = random.in_cube(0.5).map(|part| (side * (part + 1.5)).min(50.0));
        Aabb::from_center_size(center.into(), size)
    };
    (0..BOXES).map(|_| one()).collect()
}

pub fn our_tree(boxes: &[Aabb]) -> StaticTree {
    StaticTree::new((0..).zip(boxes.iter().copied())).expect("the boxes are valid")
}

pub fn their_tree(boxes: &[parry3d::bounding_volume::Aabb]) -> Bvh {
    Bvh::from_leaves(BvhBuildStrategy::default(), boxes)
}

pub fn their_boxes(boxes: &[Aabb]) -> Vec<parry3d::bounding_volume::Aabb> {
    boxes.iter().map(peer::aabb).collect()
}

/// Half the side of a cube in which `count` boxes are as dense as those of the rows.
fn half_world(count: usize) -> f32 {
    HALF_WORLD * (count as f32 / BOXES as f32).cbrt()
}

pub fn scattered(random: &mut Random, count: usize) -> Vec<Aabb> {
    even_boxes(random, count, half_world(count))
}

/// Rays 100 long, among `count` scattered boxes.
pub fn rays(random: &mut Random, count: usize) -> Vec<Ray> {
    (0..INPUTS)
        .map(|_| Ray::new(random.in_cube(half_world(count)).into(), random.direction() * 100.0))
        .collect()
}

pub fn build(ours: Vec<Aabb>) -> Workload {
    let theirs = their_boxes(&ours);
    assert_eq!(our_tree(&ours).len(), their_tree(&theirs).leaf_count() as usize);
    Workload::new(
        1,
        move || drop(black_box(our_tree(&ours))),
        move || drop(black_box(their_tree(&theirs))),
    )
}

fn query_even(random: &mut Random) -> Workload {
    let boxes = scattered(random, BOXES);
    query(&boxes, 3.0, || random.in_cube(HALF_WORLD).into())
}

fn query_clustered(random: &mut Random) -> Workload {
    let boxes = clustered_boxes(random);
    query(&boxes, 0.05, || boxes[random.below(BOXES)].center())
}

/// Both sides sum the ids that a cube of this side finds.
fn query(boxes: &[Aabb], side: f32, mut center: impl FnMut() -> Point) -> Workload {
    let (ours, theirs) = (our_tree(boxes), their_tree(&their_boxes(boxes)));
    let cubes = (0..INPUTS).map(|_| Aabb::from_center_size(center(), Vector::repeat(side)));
    Workload::of_queries(
        cubes.map(|cube| (cube, peer::aabb(&cube))),
        move |cube| {
            let mut sum = 0;
            ours.for_each(cube, |id| sum += u64::from(id));
            sum
        },
        move |cube| theirs.intersect_aabb(cube).map(u64::from).sum::<u64>(),
        |a, b| a == b,
    )
}

/// Both sides test a candidate with the same code.
pub fn raycast(random: &mut Random, count: usize) -> Workload {
    let boxes = scattered(random, count);
    let (our_leaves, their_leaves) = (their_boxes(&boxes), their_boxes(&boxes));
    let (ours, theirs) = (our_tree(&boxes), their_tree(&their_leaves));
    let rays = rays(random, count).into_iter();
    Workload::of_queries(
        rays.map(|ray| ((ray, peer::ray(&ray)), peer::ray(&ray))),
        move |(ray, same)| {
            let cast = |id, best| our_leaves[id as usize].cast_local_ray(same, best, true);
            ours.closest(ray, 1.0, cast).map(|hit| hit.fraction)
        },
        move |ray| {
            let cast = |id, best| their_leaves[id as usize].cast_local_ray(ray, best, true);
            theirs.cast_ray(ray, 1.0, cast).map(|hit| hit.1)
        },
        |a, b| a == b,
    )
}

/// Boxes that fly straight, and bounce off the world's walls.
#[derive(Clone)]
struct Swarm {
    boxes: Vec<Aabb>,
    velocities: Vec<Vector>,
}

impl Swarm {
    fn advance(&mut self) {
        for (bounds, velocity) in self.boxes.iter_mut().zip(&mut self.velocities) {
            *bounds = bounds.translated(*velocity);
            let bounce = |speed: f32, at: f32| {
                if at.abs() > HALF_MOVING_WORLD { speed.copysign(-at) } else { speed }
            };
            *velocity = velocity.zip_map(&bounds.center().coords, bounce);
        }
    }
}

fn moving_pairs(random: &mut Random) -> Workload {
    let boxes = even_boxes(random, MOVING_BOXES, HALF_MOVING_WORLD);
    let velocities = boxes.iter().map(|_| random.in_cube(0.05)).collect();
    let swarm = Swarm { boxes, velocities };
    let (mut ours, mut theirs) = (our_frames(swarm.clone()), their_frames(swarm));
    for _ in 0..FRAMES {
        assert_eq!(ours(), theirs(), "the sides disagree on the pairs");
    }
    Workload::new(FRAMES, frames(ours), frames(theirs))
}

fn frames(mut frame: impl FnMut() -> u64) -> impl FnMut() {
    move || {
        black_box((0..FRAMES).map(|_| frame()).sum::<u64>());
    }
}

/// Each call moves the swarm, and returns a checksum of its pairs.
fn our_frames(mut swarm: Swarm) -> impl FnMut() -> u64 {
    let mut tree = DynamicTree::new();
    for (id, bounds) in (0..).zip(&swarm.boxes) {
        tree.insert(id, bounds).expect("the boxes are valid");
    }
    move || {
        swarm.advance();
        for (id, bounds) in (0..).zip(&swarm.boxes) {
            tree.set_bounds(id, bounds).expect("the boxes are valid");
        }
        if tree.needs_rebuild() {
            tree.rebuild();
        }
        let mut sum = 0;
        tree.for_each_pair(|a, b| sum += u64::from(a + b));
        sum
    }
}

fn their_frames(mut swarm: Swarm) -> impl FnMut() -> u64 {
    let mut tree = their_tree(&their_boxes(&swarm.boxes));
    let mut workspace = BvhWorkspace::default();
    move || {
        swarm.advance();
        for (id, bounds) in (0..).zip(&swarm.boxes) {
            tree.insert_or_update_partially(peer::aabb(bounds), id, 0.0);
        }
        tree.optimize_incremental(&mut workspace);
        tree.refit(&mut workspace);
        let mut sum = 0;
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| {
            sum += u64::from(a + b);
        });
        sum
    }
}
