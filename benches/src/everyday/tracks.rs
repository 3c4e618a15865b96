//! Pairs that stay in contact from frame to frame.

use std::hint::black_box;

use bolt::prelude::*;
use bolt::query::Cache;

use super::pairs::{Meetings, PeerPair, manifolds_within};
use super::{PARRY_REUSE, PREDICTION, cube, yawed_at};
use crate::Workload;
use crate::contacts::depth;
use crate::random::Random;
use crate::scene::OPTIONS;
use crate::subjects::{self, Subject};

/// How many pairs live side by side. Their cases take turns.
pub(super) const TRACKS: usize = 64;

/// How far a body moves in a frame.
pub(super) const RESTING: f32 = 1e-4;
pub(super) const SLIDING: f32 = 1e-2;

pub(super) fn on_floor(body: Subject, step: f32, random: &mut Random) -> Meetings {
    lying(body, subjects::cuboid(5.0, 0.5, 5.0), 3.0, random).sliding(32, step, random)
}

pub(super) fn on_box(step: f32, random: &mut Random) -> Meetings {
    lying(cube(), cube(), 0.2, random).sliding(32, step, random)
}

/// A lies 0.002 deep in B's top, within `offset` of its middle. Both are then turned at random.
fn lying(a: Subject, b: Subject, offset: f32, random: &mut Random) -> Meetings {
    let [above, below] = [&a, &b].map(|subject| subject.ours.bounds(&Pose::identity()));
    let start = |_| {
        let mut spot = random.in_cube(offset);
        spot.y = below.max().y - above.min().y - 0.002;
        let base = random.pose_at(Vector::zeros());
        [base * yawed_at(spot, random), base]
    };
    Meetings { a, b, poses: (0..TRACKS).map(start).collect() }
}

impl Meetings {
    /// From each of its poses, A slides out over B and back again.
    pub(super) fn sliding(self, frames: usize, step: f32, random: &mut Random) -> Self {
        let heading =
            |[_, base]: &[Pose; 2]| base * random.direction().cross(&Vector::y()).normalize();
        let headings: Vec<Vector> = self.poses.iter().map(heading).collect();
        let frame = |frame: usize| {
            let distance = step * frame.min(frames - frame) as f32;
            let tracks = self.poses.iter().zip(&headings);
            tracks.map(move |([a, b], heading)| [Pose::from(heading * distance) * a, *b])
        };
        let poses = (0..frames).flat_map(frame).collect();
        Self { poses, ..self }
    }
}

pub(super) fn cold(meetings: Meetings) -> Workload {
    manifolds_within(&meetings, PREDICTION)
}

pub(super) fn cached(meetings: Meetings) -> Workload {
    // parry finds a ball's point anew in every frame, so Bolt must too.
    let is_ball = meetings.a.theirs.as_ball().is_some();
    let options = if is_ball { OPTIONS } else { PARRY_REUSE }.with_prediction(PREDICTION);
    let (mut caches, mut found) = (vec![Cache::default(); TRACKS], Vec::new());
    let mut pairs: Vec<_> = (0..TRACKS).map(|_| PeerPair::default()).collect();
    meetings.workload(
        move |index, [at_a, at_b], [a, b]| {
            let cache = &mut caches[index % TRACKS];
            query::manifolds_cached(at_a, a, at_b, b, black_box(&options), cache, &mut found);
            depth(&found)
        },
        move |index, poses, shapes| pairs[index % TRACKS].depth(poses, shapes, PREDICTION),
    )
}
