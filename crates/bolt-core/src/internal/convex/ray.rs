//! A ray against one convex shape: by a small hull's planes, or as a point that is cast.

use fearless_simd::Simd;

use super::results::{Impact, Motion};
use super::{ConvexProxy, Core, Pair, Posed, usable_tolerance};
use crate::hull::{FaceHit, LocalRay};
use crate::internal::math::{DVec, Frame, SLOP, larger};
use crate::internal::shortcut::Shortcut;
use crate::{Pose, Ray, RayHit};

impl ConvexProxy<'_> {
    /// Clips the ray from an origin by a direction against a hull's planes, up to the fraction
    /// `limit`. It declines for any other shape, and for a ray that grazes or starts in contact.
    #[inline(always)]
    pub fn clip_ray<S: Simd>(
        &self,
        simd: S,
        pose: &Pose,
        [origin, direction]: [DVec; 2],
        limit: f64,
        tolerance: f32,
    ) -> Shortcut<FaceHit> {
        let Self { core: Core::Hull { geometry, scale }, radius: 0.0, .. } = self else {
            return Shortcut::Undecided;
        };
        let Some(planes) = geometry.planes() else { return Shortcut::Undecided };
        let offset = origin - pose.translation.vector.into();
        let bounding_radius = self.core_bounding_radius;
        let contact = larger(usable_tolerance(tolerance), SLOP as f32 * bounding_radius);
        planes.clip(
            simd,
            &LocalRay { offset, direction, limit, pose, scale, bounding_radius, contact },
        )
    }
}

/// Asks about a ray as a point that moves toward the shape, unless something is not finite.
#[inline(always)]
pub fn with_ray_pair(
    ray: &Ray,
    (pose, shape): (&Pose, &ConvexProxy),
    tolerance: f32,
    cast: impl FnOnce(&Pair, &Motion) -> Option<Impact>,
) -> Option<RayHit> {
    let (start, frame) = (Posed::point(ray.origin().into()), Frame::new(pose));
    let motion = &Motion::new(ray.direction().into())?;
    let impact = cast(&Pair::checked(&start, shape.in_frame(&frame), tolerance)?, motion)?;
    Some(impact.ray_hit(ray, motion, None))
}
