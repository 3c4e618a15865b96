//! Closed forms for a point, a sphere or a capsule that is cast at a triangle.

use bolt_core::internal::results::{Impact, Motion, triangle_point};
use bolt_core::internal::{Core, DVec, Pair, Shortcut, larger};
use bolt_core::{Point, TrianglePoint};

use super::edge_cast::cast_on_edges;
use super::scale::MeshScale;

/// Casts A at the face of B and then at its edges, if B is a triangle and A's core is a point or a
/// segment. A is known to be clear for the distance `clear`. Also says whether the face was hit.
#[inline(always)]
pub(crate) fn cast_round(pair: &Pair, motion: &Motion, clear: f64) -> (Shortcut<Impact>, bool) {
    let (spine, corners) = match (pair.a.proxy.core, pair.b.proxy.core) {
        (Core::Point, Core::Triangle(corners)) => (DVec::ZERO, corners),
        (Core::Segment { half_height }, Core::Triangle(corners)) => {
            (pair.a.frame.axes[0] * half_height as f64, corners)
        }
        _ => return (Shortcut::Undecided, false),
    };
    match cast_on_face(pair, motion, spine, corners) {
        Some(impact) => (Shortcut::Hit(impact), true),
        None if pair.radius > 0.0 => (cast_on_edges(pair, motion, &spine, corners, clear), false),
        None => (Shortcut::Undecided, false),
    }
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
    let separation = start.dot(across) - pair.radius * length;
    let (distance, normal) = (separation * (1.0 / rate.abs()), across * (1.0 / length));
    let travel = motion.heading * distance;
    let [x, y, z] = areas(u, v, start + travel);
    let is_inside = (x >= 0.0) & (y >= 0.0) & (z >= 0.0);
    (is_inside & (separation > pair.thresholds.contact * length) & (distance <= motion.length))
        .then(|| Impact {
            distance,
            point: pair.a.frame.origin + (lowest + travel - normal * pair.a.proxy.radius as f64),
            normal: Some(normal),
        })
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
pub(crate) fn locate(
    pair: &Pair,
    impact: &Impact,
    mesh_scale: &MeshScale,
) -> Option<TrianglePoint> {
    let Core::Triangle(&[a, b, c]) = pair.b.proxy.core else { return None };
    let (frame, a) = (&pair.b.frame, DVec::from(a));
    let (u, v) = (DVec::from(b) - a, DVec::from(c) - a);
    let outward = frame.inverse_rotate(impact.normal.unwrap_or(pair.offset));
    let [x, y, z] = areas(u, v, frame.inverse_transform_point(impact.point) - a);
    let weights = DVec::new(larger(x, 0.0), larger(y, 0.0), larger(z, 0.0));
    let weights = weights * (1.0 / weights.sum());
    let is_front = u.cross(v).dot(outward) * mesh_scale.handedness() >= 0.0;
    Some(triangle_point(is_front, if weights.is_finite() { weights } else { DVec::X }))
}
