//! The search along the line of centers, and the contact that it yields.

use bolt_core::internal::line::{self, Corners, Entry, Span};
use bolt_core::internal::{DVec, Pair, Vertex};

use crate::{Hit, Outcome};

/// The original library's floor on the tolerance, which callers may rely on.
pub const LEAST_TOLERANCE: f32 = 1e-6;

/// The line runs through the origin to the center of the shapes' difference, which therefore holds
/// the origin if the line enters it earlier.
pub fn refine(pair: &Pair) -> Outcome {
    let center = pair.center();
    let axis = center.point.unit().unwrap_or(DVec::Y);
    match line::search(
        pair,
        axis,
        Span { start: f64::NEG_INFINITY, end: 0.0 },
        &mut Corners::default(),
    ) {
        line::Outcome::Enters(entry) if entry.floor.is_finite() => {
            Outcome::Hit(contact(pair, &entry, center))
        }
        line::Outcome::Clear(normal) => {
            Outcome::Miss { axis: normal.unit().unwrap_or(axis).to_vector() }
        }
        // Only a custom shape that answers NaN leads here.
        _ => Outcome::Miss { axis: axis.to_vector() },
    }
}

fn contact(pair: &Pair, entry: &Entry, center: Vertex) -> Hit {
    let (floor, frame) = (entry.floor, entry.frame());
    let (child_a, child_b) = (None, None);
    if pair.radius - entry.height() > pair.thresholds.slop() {
        let deepest = entry.vertex_over(entry.normal() * entry.height()).turned(&frame);
        let witness = pair.witness(deepest, frame.rotate(entry.normal()));
        return Hit {
            normal: Some(witness.normal.to_vector()),
            depth: (pair.radius - floor) as f32,
            point_a: witness.point_a.to_point(),
            point_b: witness.point_b.to_point(),
            child_a,
            child_b,
        };
    }
    // The origin lies on the line between the entry and the center, and so does the shared point.
    let offset = entry.normal() * pair.contact_radius();
    let border = entry.vertex_over(offset);
    let (behind, ahead) = (offset.z - border.point.z, center.point.length());
    let share = if behind > 0.0 { behind / (behind + ahead) } else { 0.0 };
    let point = pair
        .shared_point(Vertex::mix([&border.turned(&frame), &center], [1.0 - share, share]))
        .to_point();
    Hit { normal: None, depth: 0.0, point_a: point, point_b: point, child_a, child_b }
}
