//! The descent of one or two bounding volume hierarchies, in the order that a query wants.

use bolt_bvh::internal::{closest_with_prefetch, nearest_scaled};
use bolt_bvh::{Probe, Tree, TreePair};
use bolt_core::Vector;
use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, Frame, PosedRef, SLOP, larger, smaller};

use crate::triangles::Leaf;

/// Keeps a limit from shrinking when it becomes an `f32`.
pub(crate) const ROUNDED_UP: f64 = 1.0 + f32::EPSILON as f64;

/// Which pairs are wanted, and which first.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    /// Those that may touch, in any order.
    Touching,
    /// Those that may touch as A moves, the earliest first. The limit is a distance traveled.
    Along(Motion),
    /// The nearest first. The limit is the width of a gap.
    Outward,
}

/// The leaves that a traversal goes through. One tree gives the same leaf for both sides.
pub(crate) enum Leaves<'t> {
    /// With the tree's scale, and the leaves themselves if they are triangles that are kept in memory.
    One(&'t Tree, Probe, Vector, &'t [Leaf]),
    Two(TreePair<'t>, Vector),
}

/// A traversal as one of its two bodies sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Descent {
    /// A motion is that body's.
    pub order: Order,
    /// Parts further apart than this do not touch.
    pub query_margin: f32,
    /// The share of `query_margin` that does not depend on the bodies.
    pub tolerance: f32,
}

impl Descent {
    /// As the other body sees it.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        let Some(motion) = self.motion() else { return self };
        Self { order: Order::Along(Motion { heading: -motion.heading, ..motion }), ..self }
    }

    #[inline(always)]
    pub fn motion(&self) -> Option<Motion> {
        if let Order::Along(motion) = self.order { Some(motion) } else { None }
    }

    #[inline(always)]
    pub fn motion_in(&self, frame: &Frame) -> Vector {
        let motion = self.motion().map_or(DVec::ZERO, |motion| motion.heading * motion.length);
        frame.inverse_rotate(motion).to_vector()
    }

    /// The share of `query_margin` that one convex shape answers for.
    #[inline(always)]
    pub fn query_margin_of(&self, shape: PosedRef) -> f32 {
        self.tolerance + (2.0 * SLOP * shape.proxy.bounding_radius() as f64) as f32
    }

    /// The length that an unscaled tree counts as 1.
    #[inline(always)]
    pub fn unit(&self) -> f64 {
        self.motion().map(|motion| motion.length).filter(|&length| length > 0.0).unwrap_or(1.0)
    }

    /// What a limit is to a triangle culler, for a shape that goes `length` along a heading or none.
    #[inline(always)]
    pub fn cap(&self, heading: DVec, length: f64) -> impl Fn(f64) -> f32 + use<> {
        let most = match self.order {
            Order::Outward => f64::INFINITY,
            _ if heading == DVec::ZERO => 0.0,
            _ => length,
        };
        move |limit| larger(smaller(limit, most), 0.0) as f32
    }

    /// Visits leaves in the search's order. What the tree measures, times `unit`, is at most
    /// what the limit does.
    #[inline(always)]
    pub fn walk(
        &self,
        leaves: Leaves,
        unit: f64,
        limit: &mut f64,
        mut visit: impl FnMut(u32, u32, &mut f64) -> bool,
    ) -> bool {
        if let Order::Touching = self.order {
            return match leaves {
                Leaves::One(tree, probe, ..) => tree.any(probe, |leaf| visit(leaf, leaf, limit)),
                Leaves::Two(pair, _) => pair.any(|a, b| visit(a, b, limit)),
            };
        }
        let per_unit = ROUNDED_UP / unit;
        let (cap, mut is_stopped) = ((*limit * per_unit) as f32, false);
        let mut next_cap = |a, b| {
            is_stopped = is_stopped || visit(a, b, limit);
            Some(if is_stopped { f32::NEG_INFINITY } else { (*limit * per_unit) as f32 })
        };
        match (leaves, self.order) {
            (Leaves::One(tree, probe, scale, _), Order::Outward) => {
                _ = nearest_scaled(tree, probe, scale, cap, |leaf, _| next_cap(leaf, leaf));
            }
            (Leaves::One(tree, probe, _, stored), _) => {
                _ = closest_with_prefetch(tree, stored, probe, cap, |leaf, _| next_cap(leaf, leaf));
            }
            (Leaves::Two(pair, _), Order::Outward) => {
                _ = pair.nearest(cap, |a, b, _| next_cap(a, b));
            }
            (Leaves::Two(pair, motion), _) => {
                _ = pair.closest(motion, cap, |a, b, _| next_cap(a, b));
            }
        }
        is_stopped
    }
}

/// As much of a ray as can meet what lies within `query_margin` of its origin. More might overflow.
#[inline(always)]
pub(crate) fn useful_length(motion: &Motion, query_margin: f64) -> f64 {
    smaller(motion.length, 2.0 * query_margin + f32::MIN_POSITIVE as f64)
}
