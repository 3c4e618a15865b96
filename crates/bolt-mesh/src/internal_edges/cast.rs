//! Casts that end on a triangle, and never report the normal of an internal edge.

use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{Core, DVec, Pair, SLOP};

use crate::triangles::cast_round;

/// A cosine that rounding cannot tell from a right angle's.
const SIDEWAYS: f64 = 3.0 * SLOP;

/// Along another normal than its own, a rounded shape reaches further. A face's plane cannot part
/// the shapes if that makes up more than this many tolerances.
const HIDDEN: f64 = 8.0;

/// Moves the A of a convex pair until it touches B.
pub(crate) type Cast = fn(&Pair, &Motion) -> Option<Impact>;

/// Casts a pair that holds a triangle of a surface, and is known to be clear for the distance `clear`.
#[inline(always)]
pub(crate) fn cast_on_triangle(
    pair: &Pair,
    motion: &Motion,
    clear: f64,
    general: Cast,
) -> Option<Impact> {
    let (shortcut, is_on_face) = cast_round(pair, motion, clear);
    let impact = shortcut.or_else(|| general(pair, motion))?;
    if is_on_face {
        return Some(impact);
    }
    Some(Impact { normal: face_normal_at_stop(pair, motion, &impact).or(impact.normal), ..impact })
}

/// The normal of a triangle in the pair, if its plane parts the shapes where the cast stops.
///
/// It always does at a flat or concave seam, or the neighbor would have been hit sooner. So a cast
/// never reports the normal of an internal edge, and needs no knowledge of neighbors for that.
fn face_normal_at_stop(pair: &Pair, motion: &Motion, impact: &Impact) -> Option<DVec> {
    let found = impact.normal?;
    let stopped = Pair { offset: pair.offset + motion.heading * impact.distance, ..*pair };
    let is_parting = |normal: &DVec| {
        let approach = -normal.dot(motion.heading);
        // What moves in the plane meets an edge head on, unless it hovers above the plane.
        let thresholds = &pair.thresholds;
        let least_distance =
            if approach > SIDEWAYS { -thresholds.contact } else { thresholds.slop() };
        let is_near = pair.radius * (1.0 - found.dot(*normal)) <= HIDDEN * thresholds.contact;
        is_near && approach > -SIDEWAYS && stopped.separation_along(*normal) >= least_distance
    };
    [pair.b, pair.a].into_iter().find_map(|posed| {
        let Core::Triangle(&[a, b, c]) = posed.proxy.core else { return None };
        let across = (DVec::from(b) - a.into()).cross(DVec::from(c) - a.into());
        let face = posed.frame.rotate(across).try_normalize()?;
        [face, -face].into_iter().find(is_parting)
    })
}
