//! The contacts of distance fields.
//!
//! Two fields find theirs by their samples. Against any other shape, a field's triangles answer as a
//! mesh's do. Triangles have two sides, though, and hold nothing that lies within them. So where the
//! other shape has sunk too far for them, the contacts are those of a way out.

mod feature;
mod fields;
mod sunk;

use bolt_contact::Manifold;

use crate::internal_edges::{Coverage, Found};
use crate::midphase::{Obstacles, PairId, Scene};

impl Scene<'_> {
    #[inline(always)]
    pub(super) fn has_solid(&self) -> bool {
        self.body.kind.is_field()
            || match self.obstacles {
                Obstacles::One(shape) => shape.kind.is_field(),
                Obstacles::Group(group) => group.iter().any(|(_, shape)| shape.0.is_field()),
            }
    }

    pub(super) fn is_pair_of_fields(&self) -> bool {
        self.body.kind.is_field()
            && matches!(self.obstacles, Obstacles::One(it) if it.kind.is_field())
    }
}

/// As [`internal_edges::each_manifold`](crate::internal_edges::each_manifold).
#[inline(never)]
pub(super) fn each_manifold(
    scene: &Scene,
    kept: Option<&[PairId]>,
    coverage: Coverage,
    visit: &mut dyn FnMut(Manifold, Found),
) {
    if !fields::each_manifold(scene, visit) {
        sunk::each_manifold(scene, kept, coverage, visit);
    }
}
