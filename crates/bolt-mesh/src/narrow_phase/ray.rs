//! Rays at any shape.
//!
//! A ray is the commonest query, and so cheap that a general traversal would double its cost. It is
//! taken into the shape's frame once, and only its answer is brought back.

use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{Frame, Posed, usable_tolerance};
use bolt_core::{Pose, Ray, RayHit};

use super::pairs::first_impact;
use super::ray_composite::RayAtChildren;
use super::ray_surface::raycast_surface;
use super::{Best, Route};
use crate::midphase::PosedShape;
use crate::shapes::{HalfSpace, Kind, Parts, ShapeRef, Surface};

/// Which hit a ray is to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    First,
    /// Whichever turns up soonest.
    Any,
}

#[inline(always)]
pub(crate) fn raycast<R: Route>(
    ray: &Ray,
    pose: &Pose,
    shape: &ShapeRef,
    tolerance: f32,
    wanted: Wanted,
) -> Option<RayHit> {
    match &shape.0 {
        Kind::Convex(proxy) => R::raycast(ray, pose, proxy, tolerance),
        Kind::Surface(surface) => at_surface::<R>(ray, pose, surface, tolerance, wanted),
        Kind::Parts(parts) => at_parts::<R>(ray, pose, parts, tolerance, wanted),
        Kind::HalfSpace(solid) => at_half_space(ray, pose, solid, tolerance),
    }
}

#[inline(never)]
fn at_surface<R: Route>(
    ray: &Ray,
    pose: &Pose,
    surface: &Surface,
    tolerance: f32,
    wanted: Wanted,
) -> Option<RayHit> {
    if surface.interior.is_some() && starts_inside(ray, pose, surface) {
        let motion = &Motion::new(ray.direction().into())?;
        return Some(Impact::at_start(ray.origin().into()).ray_hit(ray, motion, None));
    }
    raycast_surface(ray, pose, surface, usable_tolerance(tolerance), wanted)
        .or_else(|| in_general::<R>(ray, pose, &ShapeRef(Kind::Surface(*surface)), tolerance))
}

#[inline(never)]
fn starts_inside(ray: &Ray, pose: &Pose, surface: &Surface) -> bool {
    surface.solid(&Frame::new(pose)).is_some_and(|solid| solid.contains(ray.origin().into()))
}

#[inline(never)]
fn at_half_space(ray: &Ray, pose: &Pose, solid: &HalfSpace, tolerance: f32) -> Option<RayHit> {
    let (start, motion) =
        (Posed::point(ray.origin().into()), &Motion::new(ray.direction().into())?);
    let over = solid.plane(&Frame::new(pose)).under((&start).into(), tolerance);
    Some(over.cast(&over.deepest(), motion)?.ray_hit(ray, motion, None))
}

#[inline(never)]
fn at_parts<R: Route>(
    ray: &Ray,
    pose: &Pose,
    parts: &Parts,
    tolerance: f32,
    wanted: Wanted,
) -> Option<RayHit> {
    let frame = Frame::new(pose);
    let origin = frame.inverse_transform_point(ray.origin().into());
    let motion = &Motion::new(ray.direction().into()).filter(|_| origin.is_finite())?;
    if motion.length == 0.0 {
        return in_general::<R>(ray, pose, &ShapeRef(Kind::Parts(*parts)), tolerance);
    }
    let local = &Motion { heading: frame.inverse_rotate(motion.heading), ..*motion };
    let (mut best, tolerance) = (Best::new(), usable_tolerance(tolerance));
    RayAtChildren { parts, origin, motion: local, tolerance, wanted, general: R::cast }
        .cast(&mut best);
    let (impact, [_, child]) = best.best.as_ref()?;
    let normal = impact.normal.map(|normal| frame.rotate(normal));
    Some(Impact { normal, ..*impact }.ray_hit(ray, motion, *child))
}

/// Surfaces with a margin, and rays of no length.
#[inline(never)]
fn in_general<R: Route>(
    ray: &Ray,
    pose: &Pose,
    shape: &ShapeRef,
    tolerance: f32,
) -> Option<RayHit> {
    let motion = &Motion::new(ray.direction().into())?;
    let shapes =
        [PosedShape::convex(Posed::point(ray.origin().into())), PosedShape::new(pose, *shape)];
    let (impact, [_, child], triangle) = first_impact(&shapes, motion, tolerance, R::cast)?;
    let mut hit = impact.ray_hit(ray, motion, child);
    hit.triangle = triangle;
    Some(hit)
}
