//! Convex dispatch: each query on a pair, by a closed form or SAT where one applies, and else by GJK.

use bolt_core::internal::results::{Distance, Impact, Motion};
use bolt_core::internal::{ConvexProxy, Core, DVec, Pair, Witness, with_ray_pair};
use bolt_core::{Pose, Ray, RayHit};
use bolt_gjk::internal as gjk;

use crate::analytic;
use crate::separating_axes::boxes::Boxes;

/// Boxes further apart than this many times their size are mostly nearest at corners, which give
/// no axis.
const NEAR: f64 = 1.5;

/// Whether the shapes are in contact.
#[inline(always)]
pub fn overlap(pair: &Pair) -> bool {
    analytic::overlap(pair).or_else(|| gjk::overlap(pair).then_some(())).is_some()
}

/// The distance between the shapes, if it is no more than `limit`.
#[inline(always)]
pub fn distance(pair: &Pair, limit: f64) -> Distance {
    let Some(nearest) = analytic::nearest(pair) else { return distance_by_search(pair, limit) };
    let distance = nearest.point.length();
    if distance <= pair.contact_radius() {
        Distance::Touching(pair.shared_point(nearest))
    } else if distance <= pair.contact_radius() + limit {
        Distance::Apart(pair.witness(nearest, nearest.point * (1.0 / distance)))
    } else {
        Distance::Beyond
    }
}

#[inline(always)]
fn distance_by_search(pair: &Pair, limit: f64) -> Distance {
    let near =
        NEAR * (pair.a.proxy.core_bounding_radius + pair.b.proxy.core_bounding_radius) as f64;
    let boxes = Boxes::of(pair).filter(|_| pair.offset.length_squared() < near * near);
    match boxes.map(|boxes| boxes.signed_distance(limit)) {
        Some(None) => Distance::Beyond,
        Some(Some(witness)) if witness.separation > pair.thresholds.contact => {
            Distance::Apart(witness)
        }
        _ => gjk::distance(pair, limit),
    }
}

/// The signed distance, unless it is wider than `limit` and the tolerance. `hint` is a likely normal.
#[inline(always)]
pub fn signed_distance(pair: &Pair, limit: f64, hint: Option<DVec>) -> Option<Witness> {
    match (&pair.a.proxy.core, &pair.b.proxy.core, Boxes::of(pair)) {
        (.., Some(boxes)) => boxes.signed_distance(limit),
        (Core::Point | Core::Segment { .. }, ..) | (_, Core::Point | Core::Segment { .. }, _) => {
            round_signed_distance(pair, limit, hint)
        }
        _ => gjk::signed_distance(pair, limit, hint),
    }
}

#[inline(never)]
fn round_signed_distance(pair: &Pair, limit: f64, hint: Option<DVec>) -> Option<Witness> {
    analytic::signed_distance(pair, limit).or_else(|| gjk::signed_distance(pair, limit, hint))
}

/// Moves A by `motion`.
#[inline(always)]
pub fn cast(pair: &Pair, motion: &Motion) -> Option<Impact> {
    let clip = match Boxes::of(pair) {
        Some(boxes) if pair.radius == 0.0 => boxes.clip(motion),
        _ => analytic::clip(pair, motion),
    };
    clip.or_else(|| gjk::cast(pair, motion))
}

/// Where a ray first touches a shape.
#[inline(always)]
pub fn raycast(ray: &Ray, pose: &Pose, shape: &ConvexProxy, tolerance: f32) -> Option<RayHit> {
    #[inline(never)]
    fn by_cast(ray: &Ray, pose: &Pose, shape: &ConvexProxy, tolerance: f32) -> Option<RayHit> {
        with_ray_pair(ray, (pose, shape), tolerance, cast)
    }
    match shape.core {
        Core::Hull { .. } => gjk::raycast(ray, pose, shape, tolerance),
        _ => by_cast(ray, pose, shape, tolerance),
    }
}
