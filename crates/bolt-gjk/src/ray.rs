//! A ray against one convex shape: by a small hull's planes if they can tell, and else by a cast.

use bolt_core::internal::results::ray_hit;
use bolt_core::internal::{ConvexProxy, Core, Shortcut, dispatch, with_ray_pair};
use bolt_core::{Pose, Ray, RayHit};

use crate::cast::cast;

/// Where a ray first touches a shape.
pub fn raycast(ray: &Ray, pose: &Pose, shape: &ConvexProxy, tolerance: f32) -> Option<RayHit> {
    let Core::Hull { geometry, .. } = shape.core else {
        return by_cast(ray, pose, shape, tolerance);
    };
    dispatch!(geometry.level, simd => {
        let line = [ray.origin().into(), ray.direction().into()];
        match shape.clip_ray(simd, pose, line, 1.0, tolerance) {
            Shortcut::Miss => None,
            Shortcut::Hit(hit) => Some(ray_hit(ray, hit.fraction, Some(hit.normal.into()))),
            Shortcut::Undecided => by_cast(ray, pose, shape, tolerance),
        }
    })
}

#[inline(never)]
fn by_cast(ray: &Ray, pose: &Pose, shape: &ConvexProxy, tolerance: f32) -> Option<RayHit> {
    with_ray_pair(ray, (pose, shape), tolerance, cast)
}
