//! A ray at one convex shape: by a small hull's planes if they can tell, and else by a general cast.

use fearless_simd::Simd;

use super::results::{Impact, Motion};
use super::{Core, DVec, Frame, Pair, Placed, SLOP, View, dispatch, larger, usable_tolerance};
use crate::hull::Aim;
use crate::{Pose, Ray, RayHit};

/// Moves the A of a pair until it touches B.
pub type Cast = fn(&Pair, &Motion) -> Option<Impact>;

/// What a hull's planes can tell about a ray.
#[derive(Clone, Copy, Debug)]
pub enum Pierce {
    /// It passes further away than the tolerance.
    Miss,
    /// It starts clear, and enters through the face that has this unit normal.
    Hit { fraction: f64, normal: [f32; 3] },
    /// It starts in contact or grazes, or the shape has no planes.
    Undecided,
}

impl View<'_> {
    /// Clips the ray from an origin by a direction, up to the fraction `limit`.
    #[inline(always)]
    pub fn pierce<S: Simd>(
        &self,
        simd: S,
        pose: &Pose,
        [origin, direction]: [DVec; 2],
        limit: f64,
        tolerance: f32,
    ) -> Pierce {
        let Self { core: Core::Hull { geometry, scale }, radius: 0.0, core_reach: reach } = self
        else {
            return Pierce::Undecided;
        };
        let Some(planes) = geometry.planes() else { return Pierce::Undecided };
        let offset = origin - pose.translation.vector.into();
        let contact = larger(usable_tolerance(tolerance), SLOP as f32 * reach);
        planes.clip(simd, &Aim { offset, direction, limit, pose, scale, reach: *reach, contact })
    }

    pub fn raycast(&self, ray: &Ray, pose: &Pose, tolerance: f32, general: Cast) -> Option<RayHit> {
        let Core::Hull { geometry, .. } = self.core else {
            return self.raycast_by(ray, pose, tolerance, general);
        };
        dispatch!(geometry.level, simd => {
            let (origin, direction) = (DVec::from(ray.origin()), DVec::from(ray.direction()));
            match self.pierce(simd, pose, [origin, direction], 1.0, tolerance) {
                Pierce::Miss => None,
                Pierce::Hit { fraction, normal } => Some(RayHit {
                    distance: (fraction * direction.length()) as f32,
                    fraction: fraction as f32,
                    point: (origin + direction * fraction).to_point(),
                    normal: Some(normal.into()),
                    child: None,
                    triangle: None,
                }),
                Pierce::Undecided => self.raycast_by(ray, pose, tolerance, general),
            }
        })
    }

    #[inline(never)]
    fn raycast_by(&self, ray: &Ray, pose: &Pose, tolerance: f32, general: Cast) -> Option<RayHit> {
        let (start, frame) = (Placed::point(ray.origin().into()), Frame::new(pose));
        let motion = &Motion::new(ray.direction().into())?;
        let impact = general(&Pair::checked(&start, self.in_frame(&frame), tolerance)?, motion)?;
        Some(impact.ray_hit(ray, motion, None))
    }
}
