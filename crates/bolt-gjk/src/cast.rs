//! Where a moving shape, or a ray, first touches another shape.

use bolt_core::internal::line::{self, Entry, Outcome, Span};
use bolt_core::internal::results::{Gap, Impact, Motion};
use bolt_core::internal::{Aim, Clip, Core, DVec, Pair, Thresholds, larger, smaller};

use crate::search::gap;

/// Moves A by `motion`. Hits beyond its limit may go unreported.
///
/// A touches B after a distance `t` if their difference holds the point `-t * heading`, so this
/// is a search along one line.
pub fn cast(pair: &Pair, motion: Motion) -> Option<Impact> {
    if motion.length == 0.0 {
        return at_start(pair);
    }
    let entry = match line::search(pair, -motion.heading, Span { start: 0.0, end: motion.limit }) {
        Outcome::Clear(_) => return None,
        Outcome::Before => None,
        Outcome::Enters(entry) => Some(entry),
    };
    let reach = pair.contact_radius();
    match entry {
        Some(ref entry) if entry.floor > reach => Some(land(pair, entry, motion.length)),
        Some(ref entry) if entry.portal.height() > reach => {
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

/// As [`cast`], for a pair whose A is a point.
#[inline]
pub fn raycast(pair: &Pair, motion: Motion) -> Option<Impact> {
    let target = pair.b;
    if let Core::Hull { geometry, scale } = target.view.core
        && pair.radius == 0.0
    {
        let (reach, contact) = (target.view.core_reach, pair.thresholds.contact);
        match geometry.clip(&Aim {
            offset: pair.offset,
            motion: &motion,
            turn: &target.frame,
            scale,
            reach,
            contact,
        }) {
            Clip::Miss => return None,
            Clip::Hit { distance, normal } => {
                let point = pair.a.frame.origin + motion.heading * distance;
                return Some(Impact { distance, point, normal: Some(normal) });
            }
            Clip::Undecided => {}
        }
    }
    cast(pair, motion)
}

fn at_start(pair: &Pair) -> Option<Impact> {
    match gap(pair, 0.0) {
        Gap::Touching(point) => Some(Impact::at_start(point)),
        _ => None,
    }
}

/// The search stops a tolerance short of B. This closes that gap, unless the motion only grazes:
/// the plane under the portal would then be met far from where the shapes are close.
fn land(pair: &Pair, entry: &Entry, length: f64) -> Impact {
    let Entry { portal, floor, .. } = entry;
    let stop = |distance: f64, vertex, toward_a| Impact {
        distance: smaller(larger(distance, 0.0), length),
        point: pair.witness(entry.restore(vertex), entry.frame.rotate(toward_a)).point_b,
        normal: Some(entry.frame.rotate(portal.normal())),
    };

    let distance = smaller((floor - pair.radius) / portal.normal().z, length);
    let toward_a = portal.normal_with(pair.radius);
    let vertex = portal.vertex_over(toward_a * pair.radius);
    let left_over = vertex.point - toward_a * pair.radius - DVec::Z * distance;
    if left_over.length_squared() <= pair.thresholds.contact * pair.thresholds.contact {
        return stop(distance, vertex, toward_a);
    }
    let offset = portal.normal() * pair.contact_radius();
    let vertex = portal.vertex_over(offset);
    stop(vertex.point.z - offset.z, vertex, portal.normal())
}
