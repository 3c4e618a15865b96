//! Vectors and quaternions in four lanes. In `f32` they make tests that are cheaper than setting up a frame.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f64x4};

use crate::Pose;

/// How far from 2 a sound rotation's weight may be. The square of this is less than a rounding.
pub const MAX_DRIFT: f32 = 2e-4;

/// X, Y and Z, then X again.
#[inline(always)]
pub fn lanes<S: Simd>(simd: S, &[x, y, z]: &[f32; 3]) -> f32x4<S> {
    f32x4::load_array(simd, [x, y, z, x])
}

/// The first three lanes.
#[inline(always)]
pub fn xyz<S: Simd>(v: f32x4<S>) -> [f32; 3] {
    [v[0], v[1], v[2]]
}

/// Four lanes of either precision.
pub trait Quad<S: Simd>: SimdBase<S, Array = [<Self as SimdBase<S>>::Element; 4]> {}

impl<S: Simd> Quad<S> for f32x4<S> {}
impl<S: Simd> Quad<S> for f64x4<S> {}

/// Y, Z, X and Y.
#[inline(always)]
pub fn next<S: Simd, V: Quad<S>>(v: V) -> V {
    V::load_array(v.token(), [v[1], v[2], v[0], v[1]])
}

/// Z, X, Y and Z.
#[inline(always)]
pub fn last<S: Simd, V: Quad<S>>(v: V) -> V {
    V::load_array(v.token(), [v[2], v[0], v[1], v[2]])
}

/// The cross product, laid out as [`lanes`] has it.
#[inline(always)]
pub fn cross<S: Simd, V: Quad<S>>(a: V, b: V) -> V {
    next(a) * last(b) - last(a) * next(b)
}

/// The dot product, in every lane.
#[inline(always)]
pub fn dot<S: Simd>(a: f32x4<S>, b: f32x4<S>) -> f32x4<S> {
    let product = a * b;
    product + next(product) + last(product)
}

/// The greatest of X, Y and Z.
#[inline(always)]
pub fn max<S: Simd>(v: f32x4<S>) -> f32 {
    v.max(next(v)).max(last(v))[0]
}

/// A pose's rotation. Its quaternion need only be nearly of unit length.
#[derive(Clone, Copy, Debug)]
pub struct LaneRotation<S: Simd> {
    axis: f32x4<S>,
    w: f32x4<S>,
    /// Two over the quaternion's squared length, to first order.
    weight: f32x4<S>,
}

impl<S: Simd> LaneRotation<S> {
    /// The rotation of a pose.
    #[inline(always)]
    pub fn new(simd: S, pose: &Pose) -> Self {
        let all = f32x4::load_array_ref(simd, &pose.rotation.coords.data.0[0]);
        let (axis, w) = (lanes(simd, &xyz(all)), f32x4::splat(simd, all[3]));
        Self { axis, w, weight: f32x4::splat(simd, 4.0) - (dot(axis, axis) + w * w) * 2.0 }
    }

    /// Whether it turns a vector to within a few roundings.
    #[inline(always)]
    pub fn is_sound(&self) -> bool {
        (self.weight[0] - 2.0).abs() <= MAX_DRIFT
    }

    /// Turns a vector by the inverse rotation.
    #[inline(always)]
    pub fn inverse_rotate(&self, v: f32x4<S>) -> f32x4<S> {
        let twice = cross(v, self.axis) * self.weight;
        v + twice * self.w + cross(twice, self.axis)
    }

    /// Turns a vector by the rotation.
    #[inline(always)]
    pub fn rotate(&self, v: f32x4<S>) -> f32x4<S> {
        Self { w: -self.w, ..*self }.inverse_rotate(v)
    }
}
