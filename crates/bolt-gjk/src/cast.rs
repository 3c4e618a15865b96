//! The shape cast: where a moving shape, or a ray, first touches another shape.
//!
//! That is a ray cast against the Minkowski difference, as in van den Bergen, "Ray Casting against
//! General Convex Objects with Application to Continuous Collision Detection" (2004). Portal
//! refinement follows the ray here, in place of that paper's repeated GJK.

use bolt_core::internal::results::{Distance, Impact, Motion};
use bolt_core::internal::{DVec, Pair, SupportPoint, Thresholds, larger, smaller};
use bolt_mpr::internal::{Corners, Entry, Interval, Refinement, refine_portal};

use crate::gjk::distance;

/// The share of the rounding error that a graze at no tolerance is searched again with. Between
/// round shapes, a graze stops early by the square root of the gap that counts as contact.
const GRAZE_SHARE: f64 = 1.0 / 1024.0;

/// Moves A by `motion`. Hits beyond its limit may go unreported.
///
/// A touches B after a distance `t` if their difference holds the point `-t * heading`, so this
/// is a search along one line.
pub fn cast(pair: &Pair, motion: &Motion) -> Option<Impact> {
    debug_assert!(motion.length == 0.0 || (motion.heading.length() - 1.0).abs() < 1e-6);
    if motion.length == 0.0 {
        return at_start(pair);
    }
    let (interval, corners) = (Interval { start: 0.0, end: motion.limit }, &mut Corners::default());
    let contact_radius = pair.contact_radius();
    match refine_portal(pair, -motion.heading, interval, corners) {
        Refinement::Clear(_) => None,
        Refinement::Enters(ref entry) if entry.lower_bound > contact_radius => {
            Some(land(pair, entry, motion.length))
        }
        Refinement::Enters(ref entry) if entry.height() > contact_radius => {
            at_start(pair).or_else(|| Some(land(pair, entry, motion.length)))
        }
        // The line has entered by the start, so A is in contact or B lies behind it. A start right
        // at the tolerance must count as the former, or A would be let through.
        _ => {
            let contact = pair.thresholds.contact + 2.0 * pair.thresholds.resolution;
            at_start(&Pair { thresholds: Thresholds { contact, ..pair.thresholds }, ..*pair })
        }
    }
}

fn at_start(pair: &Pair) -> Option<Impact> {
    match distance(pair, 0.0) {
        Distance::Touching(point) => Some(Impact::at_start(point)),
        _ => None,
    }
}

/// The search stops a tolerance short of B. This closes that gap, unless the motion only grazes:
/// the plane under the portal would then be met far from where the shapes are close.
fn land(pair: &Pair, entry: &Entry, length: f64) -> Impact {
    let (lower_bound, frame) = (entry.lower_bound, entry.frame());
    let stop = |distance: f64, vertex: SupportPoint, toward_a| Impact {
        distance: smaller(larger(distance, 0.0), length),
        point: pair.witness(vertex.turned(&frame), frame.rotate(toward_a)).point_b,
        normal: Some(frame.rotate(entry.normal())),
    };

    let distance = smaller((lower_bound - pair.radius) / entry.normal().z, length);
    let toward_a = entry.normal_with(pair.radius);
    let vertex = entry.point_over(toward_a * pair.radius);
    let left_over = vertex.point - toward_a * pair.radius - DVec::Z * distance;
    if left_over.length_squared() <= pair.thresholds.contact * pair.thresholds.contact {
        return stop(distance, vertex, toward_a);
    }
    if let Some(closer) = land_closer(pair, -frame.axes[2], length) {
        return closer;
    }
    let offset = entry.normal() * pair.contact_radius();
    let vertex = entry.point_over(offset);
    stop(vertex.point.z - offset.z, vertex, entry.normal())
}

/// A caller who allows no tolerance gets the place where the shapes truly meet, if they do.
#[cold]
fn land_closer(pair: &Pair, heading: DVec, length: f64) -> Option<Impact> {
    if pair.thresholds.contact != pair.thresholds.slop() {
        return None;
    }
    let contact = GRAZE_SHARE * pair.thresholds.contact;
    let pair = &Pair { thresholds: Thresholds { contact, ..pair.thresholds }, ..*pair };
    match refine_portal(
        pair,
        -heading,
        Interval { start: 0.0, end: length },
        &mut Corners::default(),
    ) {
        Refinement::Enters(ref entry) if entry.lower_bound > pair.contact_radius() => {
            Some(land(pair, entry, length))
        }
        _ => None,
    }
}
