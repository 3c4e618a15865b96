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
        let bounds = self.tree().bounds();
        if bounds.is_empty() {
            return 0.0;
        }
        DVec::from(bounds.min().coords.abs().sup(&bounds.max().coords.abs())).length()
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

/// The bounds of a box that stands at `pose`, rounded outward.
pub(crate) fn placed_bounds(local: &Aabb, pose: &Pose) -> Aabb {
    if local.is_empty() {
        return Aabb::EMPTY;
    }
    let (min, max) = (DVec::from(local.min()), DVec::from(local.max()));
    let half_size = ((max - min) * 0.5).to_array().map(round_up);
    let frame = Frame::new(pose);
    let frame = Frame { origin: frame.place((min + max) * 0.5), ..frame };
    Placed { view: View::new(Core::Cuboid { half_size }, 0.0), frame }.bounds()
}
