//! The convex parts of any shape, for callers that do their own narrow phase.

use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, Frame, Pair, Posed};
use bolt_core::{ChildId, Pose};

use super::{Order, PosedShape, Traversal, pair_of};
use crate::shapes::ShapeRef;

/// Pairs `a` with each part of `b` that may come within `query_margin` of it during `motion`, which may
/// be none. The pairs have no tolerance. `visit` may lower the distance that is still of interest.
pub fn each_part(
    a: &Posed,
    motion: Motion,
    (pose_b, b): (&Pose, ShapeRef),
    query_margin: f32,
    visit: &mut dyn FnMut(&Pair, Option<ChildId>, &mut f64),
) {
    let traversal = if motion.length > 0.0 {
        Traversal { order: Order::Along(motion), tolerance: query_margin, limit: motion.limit }
    } else {
        Traversal::touching(query_margin)
    };
    traversal.run(&PosedShape::convex(*a), &PosedShape::new(pose_b, b), &mut |a, b, limit| {
        visit(&pair_of(a, b, 0.0), b.id, limit);
        false
    });
}

/// Offers the pairs of parts that a depenetration search asks for, once A has moved by `shift`,
/// and says whether `visit` stopped it.
pub fn each_neighbor<'a>(
    (pose_a, a): (&Pose, ShapeRef<'a>),
    (pose_b, b): (&Pose, ShapeRef<'a>),
    (shift, query_margin): (DVec, f64),
    tolerance: f32,
    visit: &mut dyn FnMut(&Pair) -> bool,
) -> bool {
    each_near_moved(
        [&PosedShape::new(pose_a, a), &PosedShape::new(pose_b, b)],
        shift,
        query_margin,
        tolerance,
        visit,
    )
}

pub(crate) fn each_near_moved(
    [a, b]: [&PosedShape; 2],
    shift: DVec,
    query_margin: f64,
    tolerance: f32,
    visit: &mut dyn FnMut(&Pair) -> bool,
) -> bool {
    let moved = PosedShape { frame: Frame { origin: a.frame.origin + shift, ..a.frame }, ..*a };
    // Twice the tolerance covers the clearance that an escape leaves.
    Traversal::touching(query_margin as f32 + 2.0 * tolerance)
        .run(&moved, b, &mut |a, b, _| visit(&pair_of(a, b, tolerance)))
}
