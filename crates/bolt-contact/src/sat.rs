//! SAT, the separating axis test: whether two polytopes overlap, and the least move that parts them.
//!
//! It tries the face normals of each, and the cross products of an edge of each.

use bolt_core::internal::{DVec, Pair, Witness, with_pair};
use bolt_core::{Pose, Support, Vector};

use crate::dispatch::signed_distance;
use crate::separating_axes::{boxes, polytopes};

/// Cores overlap for sure once every axis says so by this many roundings. Thin ones in one plane can
/// be far apart, and yet no axis show it by more than a rounding.
const SURE_OVERLAP: f64 = 4.0;

/// An overlap that [`intersects`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The unit vector from B toward A.
    pub normal: Vector,
    /// The least move of A along the normal that parts the shapes: 0 if they only touch.
    pub depth: f32,
}

/// Tests boxes, wedges, corner wedges and other hulls of up to eight vertices, margins included.
///
/// Any other shape has too many axes to try, and gets the same exact answer from EPA.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ramp, floor) = (Wedge::new(Vector::repeat(2.0))?, Cuboid::new(Vector::new(10.0, 1.0, 10.0))?);
/// let hit = bolt::contact::sat::intersects(&Pose::translation(0.0, 1.25, 0.0), &ramp, &Pose::identity(), &floor).unwrap();
/// assert_eq!((hit.normal, hit.depth), (Vector::y(), 0.25));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
pub fn intersects(pose_a: &Pose, a: &dyn Support, pose_b: &Pose, b: &dyn Support) -> Option<Hit> {
    with_pair((pose_a, a), (pose_b, b), 0.0, penetration)
}

fn penetration(pair: &Pair) -> Option<Hit> {
    let is_boxes = boxes::Boxes::of(pair).is_some();
    let witness = match if is_boxes { None } else { polytopes::max_separation(pair) } {
        Some((_, separation)) if separation > pair.contact_radius() => return None,
        Some((normal, separation)) if separation < -SURE_OVERLAP * pair.thresholds.slop() => {
            Witness {
                point_a: DVec::ZERO,
                point_b: DVec::ZERO,
                normal,
                separation: separation - pair.radius,
            }
        }
        // The nearest features of cores that may be apart can be corners, which give no axis.
        widest => signed_distance(pair, 0.0, widest.map(|(axis, _)| axis))?,
    };
    Some(Hit { normal: witness.normal.to_vector(), depth: witness.depth(&pair.thresholds) })
}
