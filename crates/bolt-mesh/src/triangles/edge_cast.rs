//! A sphere or a capsule that is cast at a triangle's edges.
//!
//! It advances to the plane between it and the nearest edge, which about squares the error. A
//! leaf's culling has done that in `f32` already, so one more step is nearly always the last.

use bolt_core::Point;
use bolt_core::internal::Shortcut;
use bolt_core::internal::lanes::Four;
use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{DVec, Frame, Pair, SupportPoint, dispatch, larger};
use fearless_simd::prelude::*;

use super::lanes::clamped;

/// A cast that grazes converges slowly, and is left to the general one.
const MAX_STEPS: usize = 3;

/// A last step no longer than this many tolerances leaves the nearest points where they were.
const SHORT_STEP: f64 = 8.0;

/// The impact of A, whose core is `spine` to either side of its origin, on B's `corners`. It is
/// known to be clear for the distance `clear`.
pub(crate) fn cast_on_edges(
    pair: &Pair,
    motion: &Motion,
    spine: &DVec,
    corners: &[Point; 3],
    clear: f64,
) -> Shortcut<Impact> {
    dispatch!(simd => advance(simd, pair, motion, *spine, corners, clear))
}

#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    pair: &Pair,
    motion: &Motion,
    spine: DVec,
    &[a, b, c]: &[Point; 3],
    clear: f64,
) -> Shortcut<Impact> {
    let (heading, contact) = (motion.heading, pair.thresholds.contact);
    let frame = &Frame { origin: -pair.offset, ..*pair.b.frame };
    let from = Four::zip(simd, [a.into(), b.into(), c.into(), a.into()]).transformed(frame);
    let edges = Four::zip(simd, [from.lane(1), from.lane(2), from.lane(0), from.lane(1)]) - from;
    // Steps go on to where the shapes would touch, and so past what is proved to be out of contact.
    let (mut distance, mut proved) = (clear, clear);
    for _ in 0..MAX_STEPS {
        let from = from - Four::zip(simd, [heading * distance; 4]);
        let (on_edge, apart) = nearest(from, edges, spine);
        let length = apart.length();
        let normal = apart * (1.0 / length);
        let top = from.dot(Four::zip(simd, [normal; 4])).reduce_max();
        let (separation, approach) =
            (-top - spine.dot(normal).abs() - pair.radius, -normal.dot(heading));
        let is_nearest = length - pair.radius - separation <= pair.thresholds.resolution;
        if distance == 0.0 && length <= pair.contact_radius() {
            let on_b = pair.a.frame.origin + on_edge - pair.b.frame.origin;
            return Shortcut::Hit(Impact::at_start(
                pair.shared_point(SupportPoint { point: apart, on_b }),
            ));
        } else if separation - contact
            > larger(approach * (motion.limit - distance), approach * (proved - distance))
        {
            return Shortcut::Miss;
        } else if !(is_nearest && approach > 0.0 && (separation > contact || distance > 0.0)) {
            return Shortcut::Undecided;
        }
        let step = larger(separation, 0.0) / approach;
        let after = apart + heading * step;
        let left_over = after.length() - pair.radius;
        if distance + step > motion.length {
            return Shortcut::Undecided;
        } else if step <= SHORT_STEP * contact && left_over.abs() <= pair.thresholds.accuracy {
            let on_core = pair.a.frame.origin + heading * distance + on_edge;
            let point = on_core + after * (pair.b.proxy.radius as f64 / pair.radius);
            return Shortcut::Hit(Impact {
                distance: distance + step,
                point,
                normal: Some(normal),
            });
        }
        proved = larger(distance + (separation - contact) / approach, proved);
        distance += step;
    }
    Shortcut::Undecided
}

/// The point of the edges that is nearest the spine, and the way from there to the spine. Follows
/// Ericson, "Real-Time Collision Detection" (2005), 5.1.9.
#[inline(always)]
fn nearest<S: Simd>(from: Four<S>, edges: Four<S>, spine: DVec) -> (DVec, DVec) {
    let simd = from.x.simd;
    let (spine_squared, spine) = (spine.length_squared(), Four::zip(simd, [spine; 4]));
    let (edge_squared, both) = (edges.dot(edges), edges.dot(spine));
    let (on_spine, on_edge) = (from.dot(spine), from.dot(edges));
    let s =
        (on_spine * edge_squared - on_edge * both) / (edge_squared * spine_squared - both * both);
    let t = clamped((clamped(s, -1.0) * both - on_edge) / edge_squared, 0.0);
    let s = clamped((t * both + on_spine) * (1.0 / spine_squared), -1.0);
    let on_edges = from + edges * t;
    let apart = spine * s - on_edges;
    let squares = apart.dot(apart);
    let lane = squares.simd_le(squares.reduce_min()).to_bitmask().trailing_zeros() as usize % 4;
    (on_edges.lane(lane), apart.lane(lane))
}
