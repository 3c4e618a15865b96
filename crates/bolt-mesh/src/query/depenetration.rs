//! One move that frees a shape from all of another.

use bolt_contact::internal::DepenetrationSearch;
use bolt_core::internal::{DVec, Pair, larger};
use bolt_core::{Pose, Vector};

use super::Options;
use crate::midphase::{QueryPair, each_near_moved};
use crate::narrow_phase::{self, Fastest};
use crate::shapes::ShapeRef;

/// What [`depenetration`] finds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Depenetration {
    /// The shapes are not in contact.
    Free,
    /// Moving A by this frees it.
    Move(Vector),
    /// No move was found within the allowed length.
    Stuck,
}

/// A short translation of A, no longer than `max_move`, that frees it from all of B's children.
///
/// It never pushes along the seams between children. A ends just beyond the tolerance, so that
/// [`overlap`](super::overlap) is false; only where it fits exactly between two walls does it stay
/// touching them. The search is local: for a deep overlap, a shorter move may exist.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::query::Depenetration;
///
/// let cube = Cuboid::new(Vector::repeat(1.0))?;
/// let floor = Composite::new((-3..=3).map(|x| (Pose::translation(x as f32, 0.0, 0.0), cube)))?;
/// // It overlaps the next tile by only 0.05, but sideways is no way out.
/// let sunk = Pose::translation(0.05, 0.8, 0.0);
/// let found = query::depenetration(&sunk, &cube, &Pose::identity(), &floor, 1.0, &Options::default());
/// assert!(matches!(found, Depenetration::Move(push) if (push - Vector::y() * 0.2).norm() < 1e-3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn depenetration<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    max_move: f32,
    options: &Options,
) -> Depenetration {
    fn inner(query: &QueryPair, max_move: f32) -> Depenetration {
        let is_touching = narrow_phase::overlap::<Fastest>(query);
        let [a, b] = query.shapes();
        let neighbors = |shift, query_margin, visit: &mut dyn FnMut(&Pair) -> bool| {
            each_near_moved([&a, &b], shift, query_margin, query.tolerance, visit);
        };
        free(is_touching, query.pose_a, max_move, &neighbors)
    }
    inner(&QueryPair::new(pose_a, &a.into(), pose_b, &b.into(), options.tolerance()), max_move)
}

/// Frees a shape at `pose` from whatever `neighbors` offers.
pub fn free(
    is_touching: bool,
    pose: &Pose,
    max_move: f32,
    neighbors: &bolt_contact::internal::Neighbors,
) -> Depenetration {
    if !is_touching {
        return Depenetration::Free;
    }
    let rounding = f32::EPSILON as f64 * DVec::from(pose.translation.vector).length();
    let found = DepenetrationSearch { neighbors, rounding }.find(larger(max_move, 0.0) as f64);
    found.map_or(Depenetration::Stuck, |push| Depenetration::Move(push.to_vector()))
}
