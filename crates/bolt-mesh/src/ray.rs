//! Rays at any shape.
//!
//! A ray is the commonest query, and so cheap that a general traversal would double its cost. It is
//! taken into the shape's frame once, and only its answer is brought back.

use bolt_bvh::Probe;
use bolt_bvh::internal::cast_in_order;
use bolt_core::internal::results::{Impact, Motion, child_id};
use bolt_core::internal::{
    Cast, DVec, Frame, Pair, Pierce, Placed, SLOP, dispatch, usable_tolerance,
};
use bolt_core::{Aabb, Pose, Ray, RayHit, TrianglePoint};
use fearless_simd::Simd;

use crate::narrow::{Least, Route, first_impact};
use crate::parts::Parts;
use crate::shape::Kind;
use crate::surface::RayAtSurface;
use crate::traverse::{Body, ROUNDED_UP};
use crate::{Child, ShapeRef};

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

struct RayAtChildren<'a> {
    parts: &'a Parts<'a>,
    origin: DVec,
    /// It has a length.
    motion: &'a Motion,
    tolerance: f32,
    general: Cast,
}

impl RayAtChildren<'_> {
    fn cast(&self, least: &mut Impacts) {
        dispatch!(simd => self.cast_with(simd, least));
    }

    #[inline(always)]
    fn cast_with<S: Simd>(&self, simd: S, least: &mut Impacts) {
        let &Self { parts, origin, motion, tolerance, .. } = self;
        let reach = tolerance + (2.0 * SLOP * (parts.reach() + origin.abs().sum())) as f32;
        let probe = Probe::from(&Aabb::new(origin.to_point(), origin.to_point()).expanded(reach));
        let (direction, per_length) = (motion.heading * motion.length, ROUNDED_UP / motion.length);
        let mut limit = motion.length;
        cast_in_order(
            simd,
            (parts.tree, &[(); 0]),
            &probe.swept(direction.to_vector()),
            #[inline(always)]
            |index| {
                let (child, id) = (&parts.children[index as usize], [None, Some(child_id(index))]);
                let (view, pose) = (child.shape().swept_view(), child.pose());
                match view.pierce(simd, pose, [origin, direction], limit * per_length, tolerance) {
                    Pierce::Miss => {}
                    Pierce::Hit { fraction, normal } => {
                        let (distance, normal) = (fraction * motion.length, Some(normal.into()));
                        let impact = Impact { distance, point: DVec::ZERO, normal };
                        limit = least.offer(distance, (impact, None), id);
                    }
                    Pierce::Undecided => {
                        if let Some(impact) = self.in_general(child, limit) {
                            limit = least.offer(impact.distance, (impact, None), id);
                        }
                    }
                }
                (limit * per_length) as f32
            },
        );
    }

    #[inline(never)]
    fn in_general(&self, child: &Child, limit: f64) -> Option<Impact> {
        let (start, view) = (Placed::point(self.origin), child.shape().swept_view());
        let pair = Pair::new(&start, view.in_frame(child.frame()), self.tolerance);
        (self.general)(&pair, &self.motion.up_to(limit))
    }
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
