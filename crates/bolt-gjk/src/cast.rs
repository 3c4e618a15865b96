//! Where a moving shape, or a ray, first touches another shape.

use bolt_core::internal::line::{self, Entry, Outcome, Span};
use bolt_core::internal::results::{Gap, Impact, Motion};
use bolt_core::internal::{Clip, Core, DVec, Pair, larger, smaller};

use crate::search::gap;

/// Moves A by `motion`. Hits beyond its limit may go unreported.
///
/// A touches B after a distance `t` if their difference holds the point `-t * heading`, so this
/// is a search along one line.
pub fn cast(pair: &Pair, motion: Motion) -> Option<Impact> {
    if motion.length == 0.0 {
        return at_start(pair);
    }
    match line::search(pair, -motion.heading, Span { start: 0.0, end: motion.limit }) {
        Outcome::Clear(_) => None,
        Outcome::Before => at_start(pair),
        Outcome::Enters(entry) => {
            let is_start_clear = entry.floor > pair.contact_radius();
            if !is_start_clear && let Some(impact) = at_start(pair) {
                return Some(impact);
            }
            // A line that enters behind a start that is not in contact has left again by then.
            (entry.portal.height() > pair.contact_radius())
                .then(|| land(pair, &entry, motion.length))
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
        let local = Motion { heading: target.frame.unrotate(motion.heading), ..motion };
        match geometry.clip(
            scale.into(),
            target.frame.unrotate(pair.offset),
            local,
            &pair.thresholds,
        ) {
            Clip::Miss => return None,
            Clip::Hit { distance, normal } => {
                let point = pair.a.frame.origin + motion.heading * distance;
                return Some(Impact { distance, point, normal: Some(target.frame.rotate(normal)) });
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
    let stop = |distance: f64, vertex, normal| {
        let witness = pair.witness(entry.restore(vertex), entry.frame.rotate(normal));
        Impact {
            distance: smaller(larger(distance, 0.0), length),
            point: witness.point_b,
            normal: Some(witness.normal),
        }
    };

    let distance = smaller((floor - pair.radius) / portal.normal().z, length);
    let normal = portal.normal_with(pair.radius);
    let vertex = portal.vertex_over(normal * pair.radius);
    let left_over = vertex.point - normal * pair.radius - DVec::Z * distance;
    if left_over.length_squared() <= pair.thresholds.contact * pair.thresholds.contact {
        return stop(distance, vertex, normal);
    }
    let offset = portal.normal() * pair.contact_radius();
    let vertex = portal.vertex_over(offset);
    stop(vertex.point.z - offset.z, vertex, portal.normal())
}
