//! Where a moving shape, or a ray, first touches another shape.

use bolt_core::internal::line::{self, Corners, Entry, Outcome, Span};
use bolt_core::internal::results::{Gap, Impact, Motion};
use bolt_core::internal::{DVec, Pair, Thresholds, Vertex, larger, smaller};

use crate::search::gap;

/// Moves A by `motion`. Hits beyond its limit may go unreported.
///
/// A touches B after a distance `t` if their difference holds the point `-t * heading`, so this
/// is a search along one line.
pub fn cast(pair: &Pair, motion: &Motion) -> Option<Impact> {
    if motion.length == 0.0 {
        return at_start(pair);
    }
    let (span, corners) = (Span { start: 0.0, end: motion.limit }, &mut Corners::default());
    let reach = pair.contact_radius();
    match line::search(pair, -motion.heading, span, corners) {
        Outcome::Clear(_) => None,
        Outcome::Enters(ref entry) if entry.floor > reach => Some(land(pair, entry, motion.length)),
        Outcome::Enters(ref entry) if entry.height() > reach => {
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
    match gap(pair, 0.0) {
        Gap::Touching(point) => Some(Impact::at_start(point)),
        _ => None,
    }
}

/// The search stops a tolerance short of B. This closes that gap, unless the motion only grazes:
/// the plane under the portal would then be met far from where the shapes are close.
fn land(pair: &Pair, entry: &Entry, length: f64) -> Impact {
    let (floor, frame) = (entry.floor, entry.frame());
    let stop = |distance: f64, vertex: Vertex, toward_a| Impact {
        distance: smaller(larger(distance, 0.0), length),
        point: pair.witness(vertex.turned(&frame), frame.rotate(toward_a)).point_b,
        normal: Some(frame.rotate(entry.normal())),
    };

    let distance = smaller((floor - pair.radius) / entry.normal().z, length);
    let toward_a = entry.normal_with(pair.radius);
    let vertex = entry.vertex_over(toward_a * pair.radius);
    let left_over = vertex.point - toward_a * pair.radius - DVec::Z * distance;
    if left_over.length_squared() <= pair.thresholds.contact * pair.thresholds.contact {
        return stop(distance, vertex, toward_a);
    }
    let offset = entry.normal() * pair.contact_radius();
    let vertex = entry.vertex_over(offset);
    stop(vertex.point.z - offset.z, vertex, entry.normal())
}
