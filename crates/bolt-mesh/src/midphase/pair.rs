//! The two shapes of a query, and the pairs of their convex parts.

use bolt_core::Pose;
use bolt_core::internal::results::Children;
use bolt_core::internal::{Frame, Pair, PairStorage};

use super::part::Part;
use super::posed::PosedShape;
use super::traversal::Traversal;
use crate::shapes::{Kind, ShapeRef};

/// The two shapes of a query, as the caller gave them. It borrows them where they were converted: a
/// copy of what was just written would stall on store forwarding.
#[derive(Clone, Copy)]
pub(crate) struct QueryPair<'a> {
    pub pose_a: &'a Pose,
    pub a: &'a ShapeRef<'a>,
    pub pose_b: &'a Pose,
    pub b: &'a ShapeRef<'a>,
    pub tolerance: f32,
}

impl<'a> QueryPair<'a> {
    #[inline(always)]
    pub fn new(
        pose_a: &'a Pose,
        a: &'a ShapeRef,
        pose_b: &'a Pose,
        b: &'a ShapeRef,
        tolerance: f32,
    ) -> Self {
        Self { pose_a, a, pose_b, b, tolerance }
    }

    /// The shapes where they stand, if both are convex.
    #[inline(always)]
    pub fn convex(&self) -> Option<PairStorage<'_>> {
        match (&self.a.0, &self.b.0) {
            (Kind::Convex(a), Kind::Convex(b)) => {
                Some(PairStorage::new(self.pose_a, a, self.pose_b, b))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn shapes(&self) -> [PosedShape<'a>; 2] {
        let [a, b] = Frame::both(self.pose_a, self.pose_b);
        [PosedShape { kind: self.a.0, frame: a }, PosedShape { kind: self.b.0, frame: b }]
    }

    /// Calls `visit` with each pair of parts that may be within `query_margin`, until it returns true.
    pub fn any_near(
        &self,
        query_margin: f32,
        mut visit: impl FnMut(&Pair, Children) -> bool,
    ) -> bool {
        let [a, b] = &self.shapes();
        Traversal::touching(query_margin)
            .run(a, b, &mut |a, b, _| visit(&pair_of(a, b, self.tolerance), [a.id, b.id]))
    }
}

#[inline(always)]
pub(crate) fn pair_of<'p>(a: &'p Part, b: &'p Part, tolerance: f32) -> Pair<'p> {
    Pair::new(a.posed, b.posed, tolerance)
}
