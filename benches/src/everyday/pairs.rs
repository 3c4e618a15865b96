//! Two shapes at many poses, asked with no cache.

use std::cell::RefCell;
use std::hint::black_box;
use std::iter::repeat_with;

use bolt::prelude::*;
use parry3d::math;
use parry3d::query::{ContactManifold, ContactManifoldsWorkspace};
use parry3d::query::{DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry3d::shape::Shape as PeerShape;

use crate::Workload;
use crate::contacts::depth;
use crate::random::Random;
use crate::scene::OPTIONS;
use crate::subjects::Subject;

const CASES: usize = 2048;

/// How far the sides' depths may differ. parry's manifolds approximate a capsule and an edge.
const MAX_DIFFERENCE: f32 = 0.02;

/// Two shapes, and the poses of both at which to ask.
pub(super) struct Meetings {
    pub a: Subject,
    pub b: Subject,
    pub poses: Vec<[Pose; 2]>,
}

impl Meetings {
    /// Each side is given the case's index, its poses and its shapes, and returns the depth.
    pub fn workload(
        &self,
        ours: impl FnMut(usize, &[Pose; 2], [&Shape; 2]) -> Option<f32> + 'static,
        theirs: impl FnMut(usize, &[math::Pose; 2], [&dyn PeerShape; 2]) -> Option<f32> + 'static,
    ) -> Workload {
        let inputs = self.poses.iter().enumerate().map(|(index, [a, b])| {
            ((index, [*a, *b]), (index, [self.a.peer_pose(a), self.b.peer_pose(b)]))
        });
        let (ours, theirs) = (RefCell::new(ours), RefCell::new(theirs));
        let our_shapes = [&self.a, &self.b].map(|subject| subject.ours.clone());
        let [a, b] = [&self.a, &self.b].map(|subject| subject.theirs.clone());
        Workload::of_queries(
            inputs,
            move |(index, poses)| {
                ours.borrow_mut()(*index, poses, black_box(our_shapes.each_ref()))
            },
            move |(index, poses)| theirs.borrow_mut()(*index, poses, black_box([&*a, &*b])),
            |ours, theirs| match ours.zip(*theirs) {
                Some((ours, theirs)) => (ours - theirs).abs() <= MAX_DIFFERENCE,
                None => ours == theirs,
            },
        )
    }
}

pub(super) fn touching(a: Subject, b: Subject, random: &mut Random) -> Meetings {
    scatter(a, b, 0.0, random, |[at_a, at_b], a, b| query::overlap(at_a, a, at_b, b, &OPTIONS))
}

/// Shapes that are clearly apart, though their bounds meet.
pub(super) fn near_misses(a: Subject, b: Subject, random: &mut Random) -> Meetings {
    scatter(a, b, 0.3, random, |[at_a, at_b], a, b| {
        a.bounds(at_a).intersects(&b.bounds(at_b))
            && query::distance(at_a, a, at_b, b, &OPTIONS).distance > 0.03
    })
}

/// A is uniform in the ball around B in which their bounding spheres are within `gap`.
fn scatter(
    a: Subject,
    b: Subject,
    gap: f32,
    random: &mut Random,
    keep: impl Fn(&[Pose; 2], &Shape, &Shape) -> bool,
) -> Meetings {
    let spread = a.ours.circumradius() + b.ours.circumradius() + gap;
    let draw = || {
        let center = random.in_cube(10.0);
        [center + random.in_ball() * spread, center].map(|position| random.pose_at(position))
    };
    let poses =
        repeat_with(draw).filter(|poses| keep(poses, &a.ours, &b.ours)).take(CASES).collect();
    Meetings { a, b, poses }
}

/// parry has a depth from `contact`, and often sooner from its manifolds.
pub(super) fn contact(meetings: Meetings) -> Workload {
    let ours = |_, [at_a, at_b]: &[Pose; 2], [a, b]: [&Shape; 2]| {
        let found = query::contact(at_a, a, at_b, b, black_box(&OPTIONS));
        black_box(&found).as_ref().map(|contact| contact.depth)
    };
    let by_contact = meetings.workload(ours, |_, [at_a, at_b], [a, b]| {
        let found = parry3d::query::contact(at_a, a, at_b, b, 0.0).expect("parry has the pair");
        black_box(&found).as_ref().map(|contact| -contact.dist)
    });
    let mut pair = PeerPair::default();
    let by_manifolds =
        move |_, poses: &_, shapes: [&dyn PeerShape; 2]| pair.cold_depth(poses, shapes, 0.0);
    by_contact.or_faster_peer(meetings.workload(ours, by_manifolds))
}

pub(super) fn manifold(meetings: Meetings) -> Workload {
    manifolds_within(&meetings, 0.0)
}

pub(super) fn manifolds_within(meetings: &Meetings, prediction: f32) -> Workload {
    let (options, mut found) = (OPTIONS.with_prediction(prediction), Vec::new());
    let mut pair = PeerPair::default();
    meetings.workload(
        move |_, [at_a, at_b], [a, b]| {
            query::manifolds(at_a, a, at_b, b, black_box(&options), &mut found);
            depth(&found)
        },
        move |_, poses, shapes| pair.cold_depth(poses, shapes, prediction),
    )
}

/// What parry remembers of a pair.
#[derive(Default)]
pub(super) struct PeerPair {
    manifolds: Vec<ContactManifold<(), ()>>,
    workspace: Option<ContactManifoldsWorkspace>,
}

impl PeerPair {
    #[inline]
    pub fn depth(
        &mut self,
        [at_a, at_b]: &[math::Pose; 2],
        [a, b]: [&dyn PeerShape; 2],
        prediction: f32,
    ) -> Option<f32> {
        let Self { manifolds, workspace } = self;
        DefaultQueryDispatcher
            .contact_manifolds(&at_a.inv_mul(at_b), a, b, prediction, manifolds, workspace)
            .expect("parry has the pair");
        let depths =
            manifolds.iter().flat_map(|manifold| &manifold.points).map(|point| -point.dist);
        depths.reduce(f32::max).filter(|&depth| depth >= -prediction)
    }

    #[inline]
    fn cold_depth(
        &mut self,
        poses: &[math::Pose; 2],
        shapes: [&dyn PeerShape; 2],
        prediction: f32,
    ) -> Option<f32> {
        // Forgetting the points, but keeping their memory, is parry's cheapest cold start.
        if let ([only], None) = (&mut self.manifolds[..], self.workspace.take()) {
            only.points.clear();
            only.local_n1 = math::Vector::ZERO;
        } else {
            self.manifolds.clear();
        }
        self.depth(poses, shapes, prediction)
    }
}
