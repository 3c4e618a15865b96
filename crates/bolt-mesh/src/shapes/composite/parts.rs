//! Either kind of composite, borrowed.

use bolt_bvh::Tree;
use bolt_core::internal::Frame;
use bolt_core::{Aabb, Pose};

use super::Child;
use crate::bounds::{bounding_radius_of, posed_bounds};
use crate::shapes::Revision;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parts<'a> {
    pub children: &'a [Child],
    /// Its ids are the children's places.
    pub tree: &'a Tree,
    /// Whether the tree's bounds have room for the children to move.
    pub is_padded: bool,
    pub revision: Revision,
}

impl Parts<'_> {
    /// Bounds of the children when their composite stands at `pose`.
    pub fn bounds(&self, pose: &Pose) -> Aabb {
        if !self.is_padded {
            return posed_bounds(&self.tree.bounds(), pose);
        }
        let frame = Frame::new(pose);
        self.children
            .iter()
            .fold(Aabb::EMPTY, |all, child| all.union(&child.posed(&frame).bounds()))
    }

    /// At least the circumradius.
    #[inline(always)]
    pub fn bounding_radius(&self) -> f64 {
        bounding_radius_of(&self.tree.bounds())
    }
}
