//! What contacts with many parts need of a manifold, beyond its public form.

use arrayvec::ArrayVec;
use bolt_core::internal::Witness;

use super::clip::INSIDE;
use super::{FeatureId, Manifold, ManifoldPoint};

/// The manifold of a sphere, which is its one closest point.
#[inline]
pub fn single_point(witness: &Witness) -> Manifold {
    let mut manifold = Manifold::new(witness.normal);
    manifold.points.push(ManifoldPoint {
        point_a: witness.point_a.to_point(),
        point_b: witness.point_b.to_point(),
        depth: -witness.separation as f32,
        id: FeatureId([0, INSIDE]),
    });
    manifold
}

/// The points, to be moved as their shapes do.
#[inline]
pub fn points_mut(manifold: &mut Manifold) -> &mut ArrayVec<ManifoldPoint, 4> {
    &mut manifold.points
}

/// Exchanges the roles of A and B.
#[inline]
pub fn swap_shapes(manifold: &mut Manifold) {
    // Subtracting from zero makes no negative zeros.
    manifold.normal = manifold.normal.map(|value| 0.0 - value);
    std::mem::swap(&mut manifold.child_a, &mut manifold.child_b);
    for point in &mut manifold.points {
        std::mem::swap(&mut point.point_a, &mut point.point_b);
        point.id.0.reverse();
    }
}

/// Whether a point lies within a face of B (`side` 0) or of A (1), so that it is a feature of the
/// other shape alone.
#[inline]
pub fn is_corner_of(id: FeatureId, side: usize) -> bool {
    id.0[1 - side] == INSIDE
}
