//! Rays at any shape.
//!
//! A ray is the commonest query, and so cheap that a general traversal would double its cost. It is
//! taken into the shape's frame once, and only its answer is brought back.

use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{Frame, Posed, usable_tolerance};
use bolt_core::{Pose, Ray, RayHit};

use super::pairs::first_impact;
use super::ray_composite::RayAtChildren;
use super::ray_surface::RayAtSurface;
use super::{Best, Route};
use crate::midphase::PosedShape;
use crate::shapes::{Kind, ShapeRef};

#[inline(always)]
pub(crate) fn raycast<R: Route>(
    ray: &Ray,
    pose: &Pose,
    shape: &ShapeRef,
    tolerance: f32,
) -> Option<RayHit> {
    match &shape.0 {
        Kind::Convex(proxy) => R::raycast(ray, pose, proxy, tolerance),
        _ => at_parts::<R>(ray, pose, shape, tolerance),
    }
}

#[inline(never)]
fn at_parts<R: Route>(ray: &Ray, pose: &Pose, shape: &ShapeRef, tolerance: f32) -> Option<RayHit> {
    let (frame, motion) = (Frame::new(pose), &Motion::new(ray.direction().into())?);
    let origin = frame.inverse_transform_point(ray.origin().into());
    let local = &Motion { heading: frame.inverse_rotate(motion.heading), ..*motion };
    let tolerance = usable_tolerance(tolerance);
    let mut best = Best::new();
    match &shape.0 {
        _ if !origin.is_finite() => return None,
        Kind::Parts(parts) if motion.length > 0.0 => {
            RayAtChildren { parts, origin, motion: local, tolerance, general: R::cast }
                .cast(&mut best);
        }
        Kind::Surface(surface) if motion.length > 0.0 && surface.mesh_scale.margin == 0.0 => {
            RayAtSurface { surface, origin, motion: local, tolerance }.cast(&mut best);
        }
        _ => return in_general::<R>(ray, pose, shape, motion, tolerance),
    }
    let ((impact, triangle), [_, child]) = best.best.as_ref()?;
    let normal = impact.normal.map(|normal| frame.rotate(normal));
    let mut hit = Impact { normal, ..*impact }.ray_hit(ray, motion, *child);
    hit.triangle = *triangle;
    Some(hit)
}

/// Half-spaces, surfaces with a margin, and rays of no length.
#[inline(never)]
fn in_general<R: Route>(
    ray: &Ray,
    pose: &Pose,
    shape: &ShapeRef,
    motion: &Motion,
    tolerance: f32,
) -> Option<RayHit> {
    let shapes =
        [PosedShape::convex(Posed::point(ray.origin().into())), PosedShape::new(pose, *shape)];
    let (impact, [_, child], triangle) = first_impact(&shapes, motion, tolerance, R::cast)?;
    let mut hit = impact.ray_hit(ray, motion, child);
    hit.triangle = triangle;
    Some(hit)
}
