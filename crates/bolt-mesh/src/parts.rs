//! A shape that is not convex, as queries see it: a tree whose leaves hold convex parts.

use bolt_bvh::Tree;
use bolt_core::internal::results::child_id;
use bolt_core::internal::{Core, DVec, Frame, Placed, View, round_up};
use bolt_core::{Aabb, ChildId, Pose};

use crate::Child;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Parts<'a> {
    Children(&'a [Child], &'a Tree),
}

/// A convex shape in the world: a whole shape, or one part of a larger one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'a> {
    pub placed: Placed<'a>,
    pub id: Option<ChildId>,
}

impl<'a> Parts<'a> {
    #[inline(always)]
    pub fn tree(&self) -> &'a Tree {
        match *self {
            Self::Children(_, tree) => tree,
        }
    }

    /// At least the circumradius.
    #[inline(always)]
    pub fn reach(&self) -> f64 {
        reach_of(&self.tree().bounds())
    }

    /// Offers a leaf's parts, placed by `frame`, until `visit` returns true.
    #[inline(always)]
    pub fn any_in_leaf(
        &self,
        leaf: u32,
        frame: &Frame,
        mut visit: impl FnMut(&Part) -> bool,
    ) -> bool {
        match *self {
            Self::Children(children, _) => visit(&Part {
                placed: children[leaf as usize].placed(frame),
                id: Some(child_id(leaf)),
            }),
        }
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
