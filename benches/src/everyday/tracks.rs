//! Pairs that stay in contact from frame to frame.

use bolt::prelude::*;

use super::{PREDICTION, cube, yawed_at};
use crate::job::{Case, Job, Query, TRACKS};
use crate::random::Random;
use crate::subjects::{self, Subject};

/// How far a body moves in a frame.
pub(super) const RESTING: f32 = 1e-4;
pub(super) const SLIDING: f32 = 1e-2;

pub(super) fn on_floor(body: Subject, step: f32, random: &mut Random) -> Job {
    sliding(lying([body, subjects::cuboid(5.0, 0.5, 5.0)], 3.0, random), 32, step, random)
}

pub(super) fn on_box(step: f32, random: &mut Random) -> Job {
    sliding(lying([cube(), cube()], 0.2, random), 32, step, random)
}

/// A lies 0.002 deep in B's top, within `offset` of its middle. Both are then turned at random.
fn lying(shapes: [Subject; 2], offset: f32, random: &mut Random) -> Job {
    let [above, below] = shapes.each_ref().map(|subject| subject.ours.bounds(&Pose::identity()));
    let start = |_| {
        let mut spot = random.in_cube(offset);
        spot.y = below.max().y - above.min().y - 0.002;
        let base = random.pose_at(Vector::zeros());
        Case::still(base * yawed_at(spot, random), base)
    };
    Job::new(Query::Manifolds, shapes, (0..TRACKS).map(start).collect())
}

/// From each of the job's poses, A slides out over B and back again, and both sides keep caches.
pub(super) fn sliding(job: Job, frames: usize, step: f32, random: &mut Random) -> Job {
    let heading = |case: &Case| case.b * random.direction().cross(&Vector::y()).normalize();
    let headings: Vec<Vector> = job.cases.iter().map(heading).collect();
    let frame = |frame: usize| {
        let distance = step * frame.min(frames - frame) as f32;
        let tracks = job.cases.iter().zip(&headings);
        tracks.map(move |(case, heading)| {
            Case::still(Pose::from(heading * distance) * case.a, case.b)
        })
    };
    let cases = (0..frames).flat_map(frame).collect();
    Job { query: Query::CachedManifolds, cases, prediction: PREDICTION, ..job }
}
