//! Queries on a world of many small colliders.

use std::iter::repeat_with;

use bolt::prelude::*;
use bolt::world::Filter;

use crate::job::{Case, Job, Query};
use crate::random::Random;
use crate::scene::OPTIONS;
use crate::subjects::{self, Subject};

const COLLIDERS: usize = 10_000;
const HALF_SIDE: f32 = 30.0;

/// A asks from anywhere among spheres, boxes, capsules and hulls of sixteen sizes each. A cast goes
/// `length`, from where A is free.
pub(super) fn crowd(query: Query, a: Subject, length: f32, random: &mut Random) -> Job {
    let mut job = Job::new(query, [a], Vec::new());
    for _ in 0..16 {
        let (size, half) = (random.between(0.5, 1.0), random.in_cube(0.25).add_scalar(0.5));
        let rock = Hull::new(&random.on_ellipsoid(16, subjects::HULL_AXES * size));
        job.shapes.extend([
            subjects::sphere(0.6 * size),
            subjects::cuboid(half.x, half.y, half.z),
            subjects::twins(Capsule::new(0.3 * size, 1.2 * size)),
            subjects::twins(rock),
        ]);
    }
    let collider = |_| (1 + random.below(job.shapes.len() - 1), anywhere(random));
    job.world = (0..COLLIDERS).map(collider).collect();
    let (world, options) = (job.our_world(), OPTIONS.with_tolerance(0.05));
    let is_usable = |case: &Case| {
        length == 0.0
            || world.overlap_any(&case.a, &job.shapes[0].ours, Filter::new(), &options).is_none()
    };
    let draw = || Case::new(anywhere(random), Pose::identity(), random.direction() * length);
    job.cases = repeat_with(draw).filter(is_usable).take(2048).collect();
    job
}

fn anywhere(random: &mut Random) -> Pose {
    let position = random.in_cube(HALF_SIDE);
    random.pose_at(position)
}
