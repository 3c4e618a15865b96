//! A shape that is not convex, as queries see it: a tree whose leaves hold convex parts.

use bolt_bvh::Tree;
use bolt_core::internal::results::child_id;
use bolt_core::internal::{Core, DVec, Frame, Placed, PlacedRef, View, round_up};
use bolt_core::{Aabb, ChildId, Pose};

use crate::Child;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parts<'a> {
    pub children: &'a [Child],
    /// Its ids are the children's places.
    pub tree: &'a Tree,
}

/// A convex shape in the world: a whole shape, or one part of a larger one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'a> {
    pub placed: PlacedRef<'a>,
    pub id: Option<ChildId>,
    /// The traversal's measure is at least this for the part.
    pub clear: f64,
}

impl<'a> Parts<'a> {
    /// At least the circumradius.
    #[inline(always)]
    pub fn reach(&self) -> f64 {
        reach_of(&self.tree.bounds())
    }

    /// Offers a child, placed by `frame`.
    #[inline(always)]
    pub fn with_part<T>(&self, index: u32, frame: &Frame, visit: impl FnOnce(&Part) -> T) -> T {
        let placed = self.children[index as usize].placed(frame);
        visit(&Part { placed: (&placed).into(), id: Some(child_id(index)), clear: 0.0 })
    }
}

impl<'a> Part<'a> {
    /// A shape that is convex as a whole.
    #[inline(always)]
    pub fn whole(placed: impl Into<PlacedRef<'a>>) -> Self {
        Self { placed: placed.into(), id: None, clear: 0.0 }
    }
}

/// The distance from the origin to a box's furthest corner.
#[inline(always)]
pub(crate) fn reach_of(bounds: &Aabb) -> f64 {
    if bounds.is_empty() {
        return 0.0;
    }
    DVec::from(bounds.min().coords.abs().sup(&bounds.max().coords.abs())).length()
}

/// A box of `frame` as a shape, unless it is empty.
pub(crate) fn placed_box(local: &Aabb, frame: &Frame) -> Option<Placed<'static>> {
    let (min, max) = (DVec::from(local.min()), DVec::from(local.max()));
    let half = (max - min) * 0.5;
    let core = Core::Cuboid { half_size: half.to_array().map(round_up) };
    let frame = Frame { origin: frame.place((min + max) * 0.5), ..*frame };
    (!local.is_empty()).then_some(Placed { view: View::new(core, round_up(half.length())), frame })
}

/// The bounds of a box that stands at `pose`, rounded outward.
pub(crate) fn placed_bounds(local: &Aabb, pose: &Pose) -> Aabb {
    placed_box(local, &Frame::new(pose)).map_or(Aabb::EMPTY, |placed| placed.bounds())
}
