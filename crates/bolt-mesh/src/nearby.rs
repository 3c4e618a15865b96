//! The convex parts of any shape, for callers that do their own narrow phase.

use bolt_core::internal::results::Motion;
use bolt_core::internal::{Pair, Placed};
use bolt_core::{ChildId, Pose};

use crate::ShapeRef;
use crate::narrow::pair_of;
use crate::traverse::{Body, Order, Traversal};

/// Pairs `a` with each part of `b` that may come within `reach` of it during `motion`, which may
/// be none. The pairs have no tolerance. `visit` may lower the distance that is still of interest.
pub fn each_part(
    a: &Placed,
    motion: Motion,
    (pose_b, b): (&Pose, ShapeRef),
    reach: f32,
    visit: &mut dyn FnMut(&Pair, Option<ChildId>, &mut f64),
) {
    let traversal = if motion.length > 0.0 {
        Traversal { order: Order::Along(motion), tolerance: reach, limit: motion.limit }
    } else {
        Traversal::touching(reach)
    };
    traversal.run(&Body::convex(*a), &Body::new(pose_b, b), &mut |a, b, limit| {
        visit(&pair_of(a, b, 0.0), b.id, limit);
        false
    });
}
