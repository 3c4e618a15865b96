//! The two shapes of a query, and the pairs of their convex parts.

use bolt_core::Pose;
use bolt_core::internal::results::Children;
use bolt_core::internal::{Frame, Pair, PairStorage};

use super::part::Part;
use super::posed::PosedShape;
use super::traversal::Traversal;
use crate::shapes::{Kind, ShapeRef};

/// The two shapes of a query, as the caller gave them.
#[derive(Clone, Copy)]
pub(crate) struct QueryPair<'a> {
    pub pose_a: &'a Pose,
    pub a: ShapeRef<'a>,
    pub pose_b: &'a Pose,
    pub b: ShapeRef<'a>,
    pub tolerance: f32,
}

impl<'a> QueryPair<'a> {
    #[inline(always)]
    pub fn new<'s: 'a, 't: 'a>(
        pose_a: &'a Pose,
        a: impl Into<ShapeRef<'s>>,
        pose_b: &'a Pose,
        b: impl Into<ShapeRef<'t>>,
        tolerance: f32,
    ) -> Self {
        Self { pose_a, a: a.into(), pose_b, b: b.into(), tolerance }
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
