//! Minkowski portal refinement: whether two convex shapes overlap, and a move that parts them.
//!
//! MPR leaves the overlap along the line between the shapes' centers, and reports the surface that
//! it leaves through. That is quick, and the move always separates. **It can be longer than the
//! shortest one**, most of all for a shape near the edge of a wide, thin one.

mod contact;
mod intersect;
mod portal;
mod refinement;

/// What sibling crates share. Nothing here is stable.
#[cfg_attr(not(clippy), doc(hidden))] // Lints skip what is hidden.
pub mod internal {
    pub use crate::contact::{MIN_TOLERANCE, mpr};
    pub use crate::portal::Corners;
    pub use crate::refinement::{Entry, Interval, Refinement, refine_portal};
}

use bolt_core::internal::{DVec, larger, with_pair};
use bolt_core::{Pose, Support, Vector};
pub use contact::{Hit, Outcome};

/// Tests two shapes for contact. The tolerance is raised to at least 1e-6.
///
/// A pose that is not finite misses, with an axis that means nothing.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, above) = (Sphere::new(1.0)?, Pose::translation(0.0, 1.5, 0.0));
/// let hit = bolt::mpr::intersects(&above, &ball, &Pose::identity(), &ball, 1e-4).hit().unwrap();
/// assert_eq!((hit.normal, hit.depth), (Some(Vector::y()), 0.5));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn intersects(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> Outcome {
    let tolerance = larger(tolerance, contact::MIN_TOLERANCE);
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| Some(contact::mpr(pair)))
        .unwrap_or(Outcome::Miss { axis: Vector::y() })
}

/// Whether `axis`, from B toward A, still separates the shapes: a test of one step.
///
/// It is false for shapes that touch, and for an axis of zero length. False proves nothing, so
/// follow it with [`intersects`]. As everywhere, a pose that is not finite touches nothing.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, origin) = (Sphere::new(1.0)?, Pose::identity());
/// let outcome = bolt::mpr::intersects(&Pose::translation(3.0, 0.0, 0.0), &ball, &origin, &ball, 1e-4);
/// let axis = outcome.separating_axis().unwrap();
/// assert!(bolt::mpr::is_separated(&Pose::translation(2.5, 0.1, 0.0), &ball, &origin, &ball, axis));
/// assert!(!bolt::mpr::is_separated(&Pose::translation(2.0, 0.0, 0.0), &ball, &origin, &ball, axis));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn is_separated(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    axis: Vector,
) -> bool {
    with_pair((pose_a, a), (pose_b, b), 0.0, |pair| {
        // Half of the slop, so that an axis which cleared all of it survives its rounding to `f32`.
        let least = 0.5 * pair.thresholds.slop();
        Some(
            DVec::from(axis)
                .try_normalize()
                .is_some_and(|axis| pair.separation_along(axis) > least),
        )
    })
    .unwrap_or(true)
}
