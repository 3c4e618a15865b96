//! What a tree can be built over.

use bolt_core::Aabb;

use crate::node::Child;

/// Something with bounds, and so with a Morton code.
pub(crate) trait Bounded: Sync {
    fn aabb(&self) -> &Aabb;
}

/// Something that can be a node's child.
pub(crate) trait Item: Bounded {
    fn child(&self) -> Child;
}

impl Bounded for Aabb {
    fn aabb(&self) -> &Aabb {
        self
    }
}

impl Bounded for (u32, Aabb) {
    fn aabb(&self) -> &Aabb {
        &self.1
    }
}

impl Item for (u32, Aabb) {
    fn child(&self) -> Child {
        Child { bounds: self.1, link: self.0, is_leaf: true }
    }
}

impl Bounded for Child {
    fn aabb(&self) -> &Aabb {
        &self.bounds
    }
}

impl Item for Child {
    fn child(&self) -> Child {
        *self
    }
}
