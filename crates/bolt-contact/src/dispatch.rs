//! Convex dispatch: each query on a pair, by a closed form or SAT where one applies, and else by GJK.

use bolt_core::internal::results::{Distance, Impact, Motion};
use bolt_core::internal::{ConvexProxy, Core, DVec, Pair, Witness, dispatch, with_ray_pair};
use bolt_core::{Pose, Ray, RayHit};
use bolt_gjk::internal as gjk;

use crate::analytic::{self, RayQuery};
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
    analytic::distance(pair, limit)
        .or_else(|| Some(distance_by_search(pair, limit)))
        .unwrap_or(Distance::Beyond)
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
    #[inline(never)]
    fn round_cast(pair: &Pair, motion: &Motion) -> Option<Impact> {
        analytic::cast(pair, motion).or_else(|| gjk::cast(pair, motion))
    }
    match (&pair.a.proxy.core, &pair.b.proxy.core, Boxes::of(pair)) {
        (.., Some(boxes)) if pair.radius == 0.0 => {
            boxes.clip(motion).or_else(|| gjk::cast(pair, motion))
        }
        (Core::Point | Core::Segment { .. }, ..) | (_, Core::Point | Core::Segment { .. }, _) => {
            round_cast(pair, motion)
        }
        _ => gjk::cast(pair, motion),
    }
}

/// Where a ray first touches a shape.
#[inline(always)]
pub fn raycast(ray: &Ray, pose: &Pose, shape: &ConvexProxy, tolerance: f32) -> Option<RayHit> {
    // A function for each kind keeps the short ones free of the long ones' stack frames.
    macro_rules! out_of_line {
        ($query:ident, $core:pat => $shortcut:expr) => {{
            #[inline(never)]
            fn ask(ray: &Ray, pose: &Pose, shape: &ConvexProxy, tolerance: f32) -> Option<RayHit> {
                let ($query, $core) = (RayQuery { ray, pose, shape, tolerance }, shape.core) else {
                    return None;
                };
                $shortcut.or_else(|| raycast_by_cast(ray, pose, shape, tolerance))
            }
            ask(ray, pose, shape, tolerance)
        }};
    }
    match shape.core {
        Core::Hull { .. } => gjk::raycast(ray, pose, shape, tolerance),
        Core::Point => out_of_line!(query, Core::Point => query.at_sphere()),
        Core::Segment { .. } => {
            out_of_line!(query, Core::Segment { half_height } => query.at_capsule(half_height))
        }
        Core::Triangle(_) if shape.radius == 0.0 => {
            out_of_line!(query, Core::Triangle(corners) => query.at_triangle(corners))
        }
        Core::Cuboid { .. } if shape.radius == 0.0 => raycast_box(ray, pose, shape, tolerance),
        _ => raycast_by_cast(ray, pose, shape, tolerance),
    }
}

fn raycast_box(ray: &Ray, pose: &Pose, shape: &ConvexProxy, tolerance: f32) -> Option<RayHit> {
    dispatch!(simd => {
        let Core::Cuboid { half_size } = shape.core else { return None };
        let shortcut = RayQuery { ray, pose, shape, tolerance }.at_box(simd, half_size);
        shortcut.or_else(|| raycast_by_cast(ray, pose, shape, tolerance))
    })
}

#[inline(never)]
fn raycast_by_cast(ray: &Ray, pose: &Pose, shape: &ConvexProxy, tolerance: f32) -> Option<RayHit> {
    with_ray_pair(ray, (pose, shape), tolerance, cast)
}
