//! Rays at any shape.
//!
//! A ray is the commonest query, and so cheap that a general traversal would double its cost. It is
//! taken into the shape's frame once, and only its answer is brought back.

use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{Frame, Placed, smaller, usable_tolerance};
use bolt_core::{Pose, Ray, RayHit, TrianglePoint};

use crate::ShapeRef;
use crate::composite::RayAtChildren;
use crate::narrow::{Least, Route, first_impact};
use crate::shape::Kind;
use crate::surface::RayAtSurface;
use crate::traverse::Body;

#[inline(always)]
pub(crate) fn raycast<R: Route>(
    ray: &Ray,
    pose: &Pose,
    shape: &ShapeRef,
    tolerance: f32,
) -> Option<RayHit> {
    match &shape.0 {
        Kind::Convex(view) => view.raycast(ray, pose, tolerance, R::cast),
        _ => at_parts::<R>(ray, pose, shape, tolerance),
    }
}

#[inline(never)]
fn at_parts<R: Route>(ray: &Ray, pose: &Pose, shape: &ShapeRef, tolerance: f32) -> Option<RayHit> {
    let (frame, motion) = (Frame::new(pose), &Motion::new(ray.direction().into())?);
    let origin = frame.localize(ray.origin().into());
    let local = &Motion { heading: frame.unrotate(motion.heading), ..*motion };
    let tolerance = usable_tolerance(tolerance);
    let mut least = Least::new();
    match &shape.0 {
        _ if !origin.is_finite() => return None,
        Kind::Parts(parts) if motion.length > 0.0 => {
            RayAtChildren { parts, origin, motion: local, tolerance, general: R::cast }
                .cast(&mut least);
        }
        Kind::Surface(surface) if motion.length > 0.0 && surface.fit.margin == 0.0 => {
            RayAtSurface { surface, origin, motion: local, tolerance }.cast(&mut least);
        }
        _ => return in_general::<R>(ray, pose, shape, motion, tolerance),
    }
    let ((impact, triangle), [_, child]) = least.best.as_ref()?;
    let normal = impact.normal.map(|normal| frame.rotate(normal));
    let mut hit = Impact { normal, ..*impact }.ray_hit(ray, motion, *child);
    hit.triangle = *triangle;
    Some(hit)
}

/// The impacts of a ray, each with its place on a triangle.
pub(crate) type Impacts = Least<(Impact, Option<TrianglePoint>)>;

/// As much of a ray as can meet what lies within `reach` of its origin. More might overflow.
#[inline(always)]
pub(crate) fn useful_length(motion: &Motion, reach: f64) -> f64 {
    smaller(motion.length, 2.0 * reach + f32::MIN_POSITIVE as f64)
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
    let bodies = [Body::convex(Placed::point(ray.origin().into())), Body::new(pose, *shape)];
    let (impact, [_, child], triangle) = first_impact(&bodies, motion, tolerance, R::cast)?;
    let mut hit = impact.ray_hit(ray, motion, child);
    hit.triangle = triangle;
    Some(hit)
}
