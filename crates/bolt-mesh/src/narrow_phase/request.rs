//! A contact query on shapes that have parts, from the midphase through the internal edges.

use bolt_contact::Manifold;
use bolt_contact::internal::swap_shapes;

use super::solids;
use crate::internal_edges::{self, Coverage, Found};
use crate::midphase::{PairId, Scene};

/// A scene, and how its answers map to the caller's A and B.
pub(super) struct Request<'r> {
    pub scene: Scene<'r>,
    /// Whether the scene's body is the caller's B.
    pub is_swapped: bool,
    /// The sorted pairs that may be near, if a cache has them.
    pub ids: Option<&'r [PairId]>,
}

impl Request<'_> {
    /// Offers each manifold as the caller sees it, ordered by the body's child.
    #[inline(always)]
    pub fn each_manifold(&self, coverage: Coverage, mut visit: impl FnMut(Manifold, Found)) {
        let find = if self.scene.has_solid() {
            solids::each_manifold
        } else {
            internal_edges::each_manifold
        };
        find(&self.scene, self.ids, coverage, &mut |mut manifold, found| {
            [manifold.child_a, manifold.child_b] = self.scene.children(found.id);
            if self.is_swapped {
                swap_shapes(&mut manifold);
            }
            visit(manifold, found);
        });
    }
}
