//! Casts that end on a triangle.

use bolt_contact::internal::Clip;
use bolt_core::internal::results::{Impact, Motion, triangle_point};
use bolt_core::internal::{Cast, Core, DVec, Pair, SLOP, larger};
use bolt_core::{Point, TrianglePoint};

use super::Fit;
use super::edges::cast_on_edges;

/// A cosine that rounding cannot tell from a right angle's.
const SIDEWAYS: f64 = 3.0 * SLOP;

/// Along another normal than its own, a rounded shape reaches further. A face's plane cannot part
/// the shapes if that makes up more than this many tolerances.
const HIDDEN: f64 = 8.0;

/// Casts a pair that holds a triangle of a surface, and is known to be clear for the distance `clear`.
#[inline(always)]
pub(crate) fn cast_at_seams(
    pair: &Pair,
    motion: &Motion,
    clear: f64,
    general: Cast,
) -> Option<Impact> {
    let spine = match pair.a.view.core {
        Core::Point => Some(DVec::ZERO),
        Core::Segment { half_height } => Some(pair.a.frame.axes[0] * half_height as f64),
        _ => None,
    };
    let mut closed = Clip::Undecided;
    if let (Some(spine), Core::Triangle(corners)) = (&spine, pair.b.view.core) {
        if let Some(impact) = cast_on_face(pair, motion, *spine, corners) {
            return Some(impact);
        } else if pair.radius > 0.0 {
            closed = cast_on_edges(pair, motion, spine, corners, clear);
        }
    }
    let impact = closed.or_else(|| general(pair, motion))?;
    Some(Impact { normal: face_normal_at_stop(pair, motion, &impact).or(impact.normal), ..impact })
}

/// The impact of a point, a sphere or a capsule that starts clear of a triangle's plane and meets
/// it within the triangle. Other casts are left undecided.
#[inline(always)]
fn cast_on_face(
    pair: &Pair,
    motion: &Motion,
    half_axis: DVec,
    &[a, b, c]: &[Point; 3],
) -> Option<Impact> {
    let (frame, a) = (&pair.b.frame, DVec::from(a));
    let (u, v) = (frame.rotate(DVec::from(b) - a), frame.rotate(DVec::from(c) - a));
    let across = u.cross(v);
    let (length, rate) = (across.length(), across.dot(motion.heading));
    let across = across * 1f64.copysign(-rate);
    let lowest = half_axis * 1f64.copysign(-half_axis.dot(across));
    let start = pair.offset + lowest - frame.rotate(a);
    // The gap is kept times the length, so that no division waits for the root.
    let gap = start.dot(across) - pair.radius * length;
    let (distance, normal) = (gap * (1.0 / rate.abs()), across * (1.0 / length));
    let travel = motion.heading * distance;
    let [x, y, z] = areas(u, v, start + travel);
    let is_inside = (x >= 0.0) & (y >= 0.0) & (z >= 0.0);
    (is_inside & (gap > pair.thresholds.contact * length) & (distance <= motion.length)).then(
        || Impact {
            distance,
            point: pair.a.frame.origin + (lowest + travel - normal * pair.a.view.radius as f64),
            normal: Some(normal),
        },
    )
}

/// In proportion to the weights of the corners 0, `u` and `v` at the foot of `point`.
#[inline(always)]
fn areas(u: DVec, v: DVec, point: DVec) -> [f64; 3] {
    let normal = u.cross(v);
    let (b, c) = (point.cross(v).dot(normal), u.cross(point).dot(normal));
    [normal.length_squared() - b - c, b, c]
}

/// Where an impact lies on B, if that is a triangle.
#[inline(always)]
pub(crate) fn locate(pair: &Pair, impact: &Impact, fit: &Fit) -> Option<TrianglePoint> {
    let Core::Triangle(&[a, b, c]) = pair.b.view.core else { return None };
    let (frame, a) = (&pair.b.frame, DVec::from(a));
    let (u, v) = (DVec::from(b) - a, DVec::from(c) - a);
    let outward = frame.unrotate(impact.normal.unwrap_or(pair.offset));
    let [x, y, z] = areas(u, v, frame.localize(impact.point) - a);
    let weights = DVec::new(larger(x, 0.0), larger(y, 0.0), larger(z, 0.0));
    let weights = weights * (1.0 / weights.sum());
    let is_front = u.cross(v).dot(outward) * fit.handedness() >= 0.0;
    Some(triangle_point(is_front, if weights.is_finite() { weights } else { DVec::X }))
}

/// The normal of a triangle in the pair, if its plane parts the shapes where the cast stops.
///
/// It always does at a flat or concave seam, or the neighbor would have been hit sooner. So a cast
/// never reports the normal of a hidden edge, and needs no knowledge of neighbors for that.
fn face_normal_at_stop(pair: &Pair, motion: &Motion, impact: &Impact) -> Option<DVec> {
    let found = impact.normal?;
    let stopped = Pair { offset: pair.offset + motion.heading * impact.distance, ..*pair };
    let is_parting = |normal: &DVec| {
        let approach = -normal.dot(motion.heading);
        // What moves in the plane meets an edge head on, unless it hovers above the plane.
        let thresholds = &pair.thresholds;
        let least_gap = if approach > SIDEWAYS { -thresholds.contact } else { thresholds.slop() };
        let is_near = pair.radius * (1.0 - found.dot(*normal)) <= HIDDEN * thresholds.contact;
        is_near && approach > -SIDEWAYS && stopped.gap_along(*normal) >= least_gap
    };
    [pair.b, pair.a].into_iter().find_map(|placed| {
        let Core::Triangle(&[a, b, c]) = placed.view.core else { return None };
        let across = (DVec::from(b) - a.into()).cross(DVec::from(c) - a.into());
        let face = placed.frame.rotate(across).unit()?;
        [face, -face].into_iter().find(is_parting)
    })
}
