//! The scale and the margin that lie beside shared triangles.

use bolt_bvh::Probe;
use bolt_core::internal::{DVec, SLOP, check_scale, round_up};
use bolt_core::{Aabb, Point, Vector};

use crate::bounds::bounding_radius_of;
use crate::error::{MIN_SCALE, MeshError};

/// Bounds the relative error of scaling a coordinate.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// A probe beyond this is brought nearer, so that it stays finite.
const FURTHEST: f32 = f32::MAX / 4.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MeshScale {
    pub scale: Vector,
    pub margin: f32,
    /// The scaled triangles' bounds, without the margin.
    pub bounds: Aabb,
    /// At least their circumradius.
    pub bounding_radius: f64,
    /// The inverse of the scale.
    pub shrink: DVec,
    /// What an uneven scale can add to a triangle's rounding, beyond the padding of its leaf.
    pub slack: f32,
}

impl MeshScale {
    pub fn new(unscaled: &Aabb, scale: Vector, margin: f32) -> Result<Self, MeshError> {
        if check_scale(scale, unscaled)?.abs().min() < MIN_SCALE {
            return Err(MeshError::FlatScale { scale: scale.into() });
        }
        let bounds = if unscaled.is_empty() { Aabb::EMPTY } else { stretch(unscaled, scale) };
        let (bounding_radius, least, most) =
            (bounding_radius_of(&bounds), scale.amin() as f64, scale.amax() as f64);
        let shrink = DVec::from(scale).to_array().map(f64::recip).into();
        let slack = (2.0 * SLOP * bounding_radius * (1.0 - least / most)) as f32;
        Ok(Self { scale, margin, bounds, bounding_radius, shrink, slack })
    }

    #[inline(always)]
    pub fn is_scaled(&self) -> bool {
        self.scale != Vector::repeat(1.0)
    }

    /// -1 if the scale is a mirror, and otherwise 1.
    #[inline(always)]
    pub fn handedness(&self) -> f64 {
        1f64.copysign(self.scale.x as f64 * self.scale.y as f64 * self.scale.z as f64)
    }

    /// A box in the space of the unscaled triangles.
    #[inline(always)]
    pub fn unscaled(&self, bounds: &Aabb) -> Aabb {
        if self.is_scaled() { stretch(bounds, self.scale.map(f32::recip)) } else { *bounds }
    }

    /// A box and its motion, in the space of the unscaled triangles.
    #[inline(always)]
    pub fn probe(&self, bounds: &Aabb, motion: Vector) -> Probe {
        if !self.is_scaled() {
            return Probe::from(bounds).swept(motion);
        }
        let inverse = self.scale.map(f32::recip);
        Probe::from(&stretch(bounds, inverse)).swept(motion.component_mul(&inverse))
    }

    pub fn unscale(&self, point: DVec) -> DVec {
        let scale = DVec::from(self.scale);
        DVec::new(point.x / scale.x, point.y / scale.y, point.z / scale.z)
    }

    pub fn circumradius(&self, corners: impl Iterator<Item = Point>) -> f32 {
        let lengths = corners.map(|corner| DVec::from(corner).scaled(self.scale.into()).length());
        lengths.reduce(f64::max).map_or(0.0, |length| round_up(length) + self.margin)
    }
}

/// Scales a box, and rounds it outward.
fn stretch(bounds: &Aabb, scale: Vector) -> Aabb {
    if scale == Vector::repeat(1.0) {
        return *bounds;
    }
    let [a, b] = [bounds.min(), bounds.max()].map(|corner| corner.coords.component_mul(&scale));
    let outward = |corner: Vector, sign: f32| {
        let finite = corner.map(|value| value.clamp(-FURTHEST, FURTHEST));
        (finite + finite.abs() * (sign * ROUNDING)).into()
    };
    Aabb::new(outward(a.inf(&b), -1.0), outward(a.sup(&b), 1.0))
}
