//! Minkowski portal refinement: whether two convex shapes overlap, and a move that parts them.
//!
//! MPR leaves the overlap along the line between the shapes' centers, and reports the surface that
//! it leaves through. That is quick, and the move always separates. **It can be longer than the
//! shortest one**, most of all for a shape near the edge of a wide, thin one.

mod portal;

/// What sibling crates share. Nothing here is stable.
#[doc(hidden)]
pub mod internal {
    pub use crate::portal::{LEAST_TOLERANCE, refine};
}

use bolt_core::internal::{DVec, larger, with_pair};
use bolt_core::{ChildId, Point, Pose, Support, Vector};

/// What [`intersects`] finds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// The shapes touch or overlap.
    Hit(Hit),
    /// The shapes are apart.
    #[non_exhaustive]
    Miss {
        /// A unit vector from B toward A that [`is_separated`] accepts.
        axis: Vector,
    },
}

impl Outcome {
    /// The contact, if there is one.
    pub fn hit(self) -> Option<Hit> {
        match self {
            Self::Hit(hit) => Some(hit),
            Self::Miss { .. } => None,
        }
    }

    /// The separating axis, if there is one.
    pub fn separating_axis(self) -> Option<Vector> {
        match self {
            Self::Hit(_) => None,
            Self::Miss { axis } => Some(axis),
        }
    }
}

/// A contact that MPR found, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The unit vector from B toward A, unless the shapes only touch.
    pub normal: Option<Vector>,
    /// Moving A this far along the normal separates the shapes. It can exceed the least depth.
    pub depth: f32,
    /// A point of A.
    pub point_a: Point,
    /// A point of B, `depth` further along the normal than `point_a`.
    pub point_b: Point,
    /// The child of A, if A has children.
    pub child_a: Option<ChildId>,
    /// The child of B, if B has children.
    pub child_b: Option<ChildId>,
}

/// Tests two shapes for contact. The tolerance is raised to at least 1e-6.
///
/// A pose that is not finite misses, with an axis that means nothing.
///
/// ```
/// use bolt_core::{Pose, Sphere, Vector};
///
/// let (ball, above) = (Sphere::new(1.0)?, Pose::translation(0.0, 1.5, 0.0));
/// let hit = bolt_mpr::intersects(&above, &ball, &Pose::identity(), &ball, 1e-4).hit().unwrap();
/// assert_eq!((hit.normal, hit.depth), (Some(Vector::y()), 0.5));
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
#[inline]
pub fn intersects(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> Outcome {
    let tolerance = larger(tolerance, portal::LEAST_TOLERANCE);
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| Some(portal::refine(pair)))
        .unwrap_or(Outcome::Miss { axis: Vector::y() })
}

/// Whether `axis`, from B toward A, still separates the shapes: a test of one step.
///
/// It is false for shapes that touch, and for an axis of zero length. False proves nothing, so
/// follow it with [`intersects`]. As everywhere, a pose that is not finite touches nothing.
///
/// ```
/// use bolt_core::{Pose, Sphere};
///
/// let (ball, origin) = (Sphere::new(1.0)?, Pose::identity());
/// let outcome = bolt_mpr::intersects(&Pose::translation(3.0, 0.0, 0.0), &ball, &origin, &ball, 1e-4);
/// let axis = outcome.separating_axis().unwrap();
/// assert!(bolt_mpr::is_separated(&Pose::translation(2.5, 0.1, 0.0), &ball, &origin, &ball, axis));
/// assert!(!bolt_mpr::is_separated(&Pose::translation(2.0, 0.0, 0.0), &ball, &origin, &ball, axis));
/// # Ok::<(), bolt_core::ShapeError>(())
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
        Some(DVec::from(axis).unit().is_some_and(|axis| pair.gap_along(axis) > least))
    })
    .unwrap_or(true)
}
