//! The manifolds of spheres and capsules, which need no clip polygons.
//!
//! A sphere or an ellipsoid touches at one point. A capsule touches another, or a box, at the ends of
//! the stretch of its core that lies over the other's, and at its deepest point if that is between them.

use std::hint::select_unpredictable;

use bolt_core::internal::{Core, DVec, Pair, PosedRef, Shortcut, Witness, smaller};

use super::clip::{Candidate, DEEPEST, INSIDE};
use super::edges::{Edge, end_of_stretch};
use super::polygon::edge_id;
use super::{FeatureId, Manifold, ManifoldPoint, swap_shapes};
use crate::analytic::{SegmentInBox, greatest_axis};

/// Capsules that cross at more than this sine part too soon to bear each other at a second point.
const CROSSING: f64 = 0.25;

/// Overwrites `manifold` with that around a signed distance. It declines for other shapes.
#[inline(always)]
pub(crate) fn round_manifold(
    pair: &Pair,
    deepest: &Witness,
    prediction: f64,
    manifold: &mut Manifold,
) -> Shortcut<()> {
    if let Some(id) = sphere_id(pair) {
        return one_point(deepest, id, manifold);
    }
    let ends = match (pair.a.proxy.core, pair.b.proxy.core) {
        (Core::Ellipsoid { .. }, _) | (_, Core::Ellipsoid { .. }) => {
            return one_point(deepest, DEEPEST, manifold);
        }
        (Core::Segment { half_height: a }, Core::Segment { half_height: b }) => {
            let cosine = pair.a.frame.axes[0].dot(pair.b.frame.axes[0]);
            if cosine * cosine < 1.0 - CROSSING * CROSSING {
                let (on_a, on_b) =
                    (end_at(pair.a, a, deepest.point_a), end_at(pair.b, b, deepest.point_b));
                let id = FeatureId([on_a, select_unpredictable(on_a == INSIDE, on_b, INSIDE)]);
                return one_point(deepest, id, manifold);
            }
            let edges = [&core_of(pair.a, a, pair.offset), &core_of(pair.b, b, DVec::ZERO)];
            [
                end_of_stretch(pair, edges, deepest.normal, 0),
                end_of_stretch(pair, edges, deepest.normal, 1),
            ]
        }
        (Core::Segment { half_height }, Core::Cuboid { half_size }) => {
            over_box(pair, &SegmentInBox::new(pair, half_height, half_size), deepest.normal)
        }
        (Core::Cuboid { half_size }, Core::Segment { half_height }) => {
            let (swapped, normal) = (&pair.swapped(), -deepest.normal);
            let unswapped =
                |Candidate { on_b: on_a, separation, id: FeatureId([b, a]) }| Candidate {
                    on_b: pair.offset + on_a + normal * separation,
                    separation,
                    id: FeatureId([a, b]),
                };
            let [first, last] =
                over_box(swapped, &SegmentInBox::new(swapped, half_height, half_size), normal);
            [first.map(unswapped), last.map(unswapped)]
        }
        _ => return Shortcut::Undecided,
    };
    // The deepest point counts too, unless one of the ends is as deep.
    let least = stretch(pair, deepest.normal, ends, prediction, manifold);
    if deepest.separation + pair.radius + pair.thresholds.accuracy < least {
        manifold.points.push(point_of(deepest, DEEPEST));
    }
    Shortcut::Hit(())
}

/// Overwrites `manifold` with that of a capsule that lies wholly over a face of a box, as on a floor.
/// Its ends are then the manifold, with no signed distance and no clipping. It declines for all else.
#[inline(always)]
pub(crate) fn lying_manifold(
    pair: &Pair,
    prediction: f64,
    manifold: &mut Manifold,
) -> Shortcut<()> {
    let (capsule_first, half_height, half_size, is_swapped) =
        match (pair.a.proxy.core, pair.b.proxy.core) {
            (Core::Segment { half_height }, Core::Cuboid { half_size }) => {
                (*pair, half_height, half_size, false)
            }
            (Core::Cuboid { half_size }, Core::Segment { half_height }) => {
                (pair.swapped(), half_height, half_size, true)
            }
            _ => return Shortcut::Undecided,
        };
    let pair = &capsule_first;
    let segment = SegmentInBox::new(pair, half_height, half_size);
    let Some(outward) = segment.face_beneath() else { return Shortcut::Undecided };
    let height = segment.center.dot(outward) - segment.half_size.dot(outward.abs());
    let rise = segment.axis.dot(outward) * segment.half_height;
    // At the very end of the prediction, the signed distance decides whether there is a contact.
    if height - rise.abs() + pair.thresholds.accuracy > pair.contact_radius() + prediction {
        return Shortcut::Undecided;
    }
    let (normal, [first, last]) =
        (pair.b.frame.rotate(outward), core_of(pair.a, half_height, pair.offset).ends);
    let end = |end: DVec, separation: f64, id: u32| {
        Some(Candidate { on_b: end - normal * separation, separation, id: FeatureId([id, INSIDE]) })
    };
    stretch(
        pair,
        normal,
        [end(first, height - rise, 0), end(last, height + rise, 1)],
        prediction,
        manifold,
    );
    if is_swapped {
        swap_shapes(manifold);
    }
    Shortcut::Hit(())
}

/// If either shape is a sphere, the id of its one point, whatever that touches.
#[inline(always)]
pub(super) fn sphere_id(pair: &Pair) -> Option<FeatureId> {
    match (pair.a.proxy.core, pair.b.proxy.core) {
        (Core::Point, _) => Some(FeatureId([0, INSIDE])),
        (_, Core::Point) => Some(FeatureId([INSIDE, 0])),
        _ => None,
    }
}

#[inline(always)]
fn one_point(deepest: &Witness, id: FeatureId, manifold: &mut Manifold) -> Shortcut<()> {
    manifold.restart(deepest.normal);
    manifold.points.push(point_of(deepest, id));
    Shortcut::Hit(())
}

#[inline(always)]
fn point_of(deepest: &Witness, id: FeatureId) -> ManifoldPoint {
    let (point_a, point_b) = (deepest.point_a.to_point(), deepest.point_b.to_point());
    ManifoldPoint { point_a, point_b, depth: (0.0 - deepest.separation) as f32, id }
}

/// Overwrites `manifold` with the ends that are near enough and apart, and gives their least separation.
#[inline(always)]
fn stretch(
    pair: &Pair,
    normal: DVec,
    [first, last]: [Option<Candidate>; 2],
    prediction: f64,
    manifold: &mut Manifold,
) -> f64 {
    let close = pair.thresholds.accuracy;
    let is_near = |end: &Candidate| end.separation <= pair.contact_radius() + prediction;
    let (mut first, mut last) = (first.filter(is_near), last.filter(is_near));
    if let (Some(one), Some(other)) = (first, last)
        && (one.on_b - other.on_b).cross(normal).length_squared() <= close * close
    {
        (first, last) =
            if other.separation < one.separation { (None, last) } else { (first, None) };
    }
    manifold.restart(normal);
    smaller(add(pair, first, normal, manifold), add(pair, last, normal, manifold))
}

/// Adds the end, if there is one, and gives its separation.
#[inline(always)]
fn add(pair: &Pair, end: Option<Candidate>, normal: DVec, manifold: &mut Manifold) -> f64 {
    let Some(Candidate { on_b, separation, id }) = end else { return f64::INFINITY };
    manifold.push(pair, pair.b.frame.origin + on_b, normal, separation, id);
    separation
}

/// The id of the capsule's end on whose cap a point lies, if it lies on one.
#[inline(always)]
fn end_at(capsule: PosedRef, half_height: f32, point: DVec) -> u32 {
    let along = (point - capsule.frame.origin).dot(capsule.frame.axes[0]);
    select_unpredictable(along.abs() > half_height as f64, u32::from(along > 0.0), INSIDE)
}

#[inline(always)]
fn core_of(capsule: PosedRef, half_height: f32, center: DVec) -> Edge {
    let axis = capsule.frame.axes[0];
    let half = axis * half_height as f64;
    Edge { ends: [center - half, center + half], ids: [0, 1], roundness: 0.0, axis }
}

/// The ends of the stretch of A's core that lies over the face of B's, when seen along the normal.
/// This is Liang and Barsky's clipping, as for a polygon, and gives the same ids.
#[inline(always)]
fn over_box(pair: &Pair, segment: &SegmentInBox, normal: DVec) -> [Option<Candidate>; 2] {
    let (frame, half_size) = (pair.b.frame, segment.half_size);
    let normal = frame.inverse_rotate(normal);
    let (face, cosine) = greatest_axis(normal.abs());
    let outward = face * 1f64.copysign(face.dot(normal));
    // The heights of the segment's ends over the face's plane, and their feet on it.
    let half = segment.axis * segment.half_height;
    let height = (segment.center.dot(outward) - face.dot(half_size)) * (1.0 / cosine);
    let rise = half.dot(outward) * (1.0 / cosine);
    let (middle, run) = (segment.center - normal * height, half - normal * rise);

    // The stretch, from -1 at the first end to 1 at the other.
    let mut places = [-1.0, 1.0];
    let mut ids = [FeatureId([0, INSIDE]), FeatureId([1, INSIDE])];
    let (u, v) = (DVec::new(face.z, face.x, face.y), DVec::new(face.y, face.z, face.x));
    for (across, along) in [(u, v), (v, u)] {
        let (aside, drift, width) = (middle.dot(across), run.dot(across), half_size.dot(across));
        if aside.abs() + drift.abs() <= width {
            continue;
        }
        // The side by which the segment comes in, and then that by which it leaves.
        let sides = [-(1f64.copysign(drift)), 1f64.copysign(drift)];
        let (entry, exit) =
            ((sides[0] * width - aside) / drift, (sides[1] * width - aside) / drift);
        if entry > places[0] {
            (places[0], ids[0]) = (entry, crossing_id(outward + across * sides[0], along));
        }
        if exit < places[1] {
            (places[1], ids[1]) = (exit, crossing_id(outward + across * sides[1], along));
        }
    }
    if places[0] > places[1] {
        return [None, None];
    }
    let (middle, run) = (frame.rotate(middle), frame.rotate(run));
    let end = |end: usize| Candidate {
        on_b: middle + run * places[end],
        separation: height + rise * places[end],
        id: ids[end],
    };
    [Some(end(0)), Some(end(1))]
}

/// The id of the point where the segment crosses the box's edge that lies toward `signs`.
#[inline(always)]
fn crossing_id(signs: DVec, along: DVec) -> FeatureId {
    FeatureId([edge_id(0, 1), edge_id(corner_id(signs - along), corner_id(signs + along))])
}

/// The id of the box's corner that lies toward `signs`.
#[inline(always)]
pub(super) fn corner_id(signs: DVec) -> u32 {
    u32::from(signs.x > 0.0) | u32::from(signs.y > 0.0) << 1 | u32::from(signs.z > 0.0) << 2
}
