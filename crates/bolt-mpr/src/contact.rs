//! MPR's penetration: portal refinement along the line of centers, and the contact that it yields.

use bolt_core::internal::{DVec, Pair, SupportPoint};
use bolt_core::{ChildId, Point, Vector};

use crate::portal::Corners;
use crate::refinement::{Entry, Interval, Refinement, refine_portal};

/// The original library's floor on the tolerance, which callers may rely on.
pub const MIN_TOLERANCE: f32 = 1e-6;

/// What [`intersects`](crate::intersects) finds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// The shapes touch or overlap.
    Hit(Hit),
    /// The shapes are apart.
    #[non_exhaustive]
    Miss {
        /// A unit vector from B toward A that [`is_separated`](crate::is_separated) accepts.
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

/// The line runs through the origin to the center of the shapes' difference, which therefore holds
/// the origin if the line enters it earlier.
pub fn mpr(pair: &Pair) -> Outcome {
    let center = pair.center();
    let axis = center.point.try_normalize().unwrap_or(DVec::Y);
    match refine_portal(
        pair,
        axis,
        Interval { start: f64::NEG_INFINITY, end: 0.0 },
        &mut Corners::default(),
    ) {
        Refinement::Enters(entry) if entry.lower_bound.is_finite() => {
            Outcome::Hit(contact(pair, &entry, center))
        }
        Refinement::Clear(normal) => {
            Outcome::Miss { axis: normal.try_normalize().unwrap_or(axis).to_vector() }
        }
        // Only a custom shape that answers NaN leads here.
        _ => Outcome::Miss { axis: axis.to_vector() },
    }
}

fn contact(pair: &Pair, entry: &Entry, center: SupportPoint) -> Hit {
    let (lower_bound, frame) = (entry.lower_bound, entry.frame());
    let (child_a, child_b) = (None, None);
    if pair.radius - entry.height() > pair.thresholds.slop() {
        let deepest = entry.point_over(entry.normal() * entry.height()).turned(&frame);
        let witness = pair.witness(deepest, frame.rotate(entry.normal()));
        return Hit {
            normal: Some(witness.normal.to_vector()),
            depth: (pair.radius - lower_bound) as f32,
            point_a: witness.point_a.to_point(),
            point_b: witness.point_b.to_point(),
            child_a,
            child_b,
        };
    }
    // The origin lies on the line between the entry and the center, and so does the shared point.
    let offset = entry.normal() * pair.contact_radius();
    let border = entry.point_over(offset);
    let (behind, ahead) = (offset.z - border.point.z, center.point.length());
    let share = if behind > 0.0 { behind / (behind + ahead) } else { 0.0 };
    let point = pair
        .shared_point(SupportPoint::mix([&border.turned(&frame), &center], [1.0 - share, share]))
        .to_point();
    Hit { normal: None, depth: 0.0, point_a: point, point_b: point, child_a, child_b }
}
