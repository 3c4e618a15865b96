//! What contacts with many parts need of a manifold, beyond its public form.

use std::cell::RefCell;

use arrayvec::ArrayVec;
use bolt_core::internal::Witness;

use super::clip::INSIDE;
use super::feature::MAX_CORNERS;
use super::{FeatureId, Manifold, ManifoldPoint};

/// The corners of A that one part's manifold has no room for. A patch over many parts needs them
/// all, to choose the same ones wherever the seams lie.
pub type SpareCorners = RefCell<ArrayVec<ManifoldPoint, MAX_CORNERS>>;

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
        *point = swapped(*point);
    }
}

/// A point with the roles of A and B exchanged.
#[inline]
pub fn swapped(point: ManifoldPoint) -> ManifoldPoint {
    let id = FeatureId([point.id.0[1], point.id.0[0]]);
    ManifoldPoint { point_a: point.point_b, point_b: point.point_a, id, ..point }
}

/// Whether a point lies within a face of B (`side` 0) or of A (1), so that it is a feature of the
/// other shape alone.
#[inline]
pub fn is_corner_of(id: FeatureId, side: usize) -> bool {
    id.0[1 - side] == INSIDE
}
