//! Vectors and quaternions in four `f32` lanes, for tests that are cheaper than setting up a frame.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use crate::Pose;

/// X, Y and Z, then X again.
#[inline(always)]
pub fn lanes<S: Simd>(simd: S, &[x, y, z]: &[f32; 3]) -> f32x4<S> {
    f32x4::load_array(simd, [x, y, z, x])
}

#[inline(always)]
pub fn xyz<S: Simd>(v: f32x4<S>) -> [f32; 3] {
    [v[0], v[1], v[2]]
}

/// Y, Z, X and Y.
#[inline(always)]
pub fn next<S: Simd>(v: f32x4<S>) -> f32x4<S> {
    f32x4::load_array(v.simd, [v[1], v[2], v[0], v[1]])
}

/// Z, X, Y and Z.
#[inline(always)]
pub fn last<S: Simd>(v: f32x4<S>) -> f32x4<S> {
    f32x4::load_array(v.simd, [v[2], v[0], v[1], v[2]])
}

#[inline(always)]
pub fn cross<S: Simd>(a: f32x4<S>, b: f32x4<S>) -> f32x4<S> {
    next(a) * last(b) - last(a) * next(b)
}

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

/// A pose's rotation. Its quaternion need not be of unit length.
#[derive(Clone, Copy, Debug)]
pub struct Turn<S: Simd> {
    axis: f32x4<S>,
    w: f32x4<S>,
    /// Two over the quaternion's squared length.
    weight: f32x4<S>,
}

impl<S: Simd> Turn<S> {
    #[inline(always)]
    pub fn new(simd: S, pose: &Pose) -> Self {
        let (axis, w) = quaternion(simd, pose);
        Self { axis, w, weight: f32x4::splat(simd, 2.0) / (dot(axis, axis) + w * w) }
    }

    /// It is about 2 for a sound pose.
    #[inline(always)]
    pub fn weight(&self) -> f32 {
        self.weight[0]
    }

    #[inline(always)]
    pub fn undo(&self, v: f32x4<S>) -> f32x4<S> {
        let twice = cross(v, self.axis * self.weight);
        v + twice * self.w + cross(twice, self.axis)
    }

    #[inline(always)]
    pub fn apply(&self, v: f32x4<S>) -> f32x4<S> {
        Self { w: -self.w, ..*self }.undo(v)
    }
}

/// Undoes the rotation of the quaternion with these imaginary and real parts.
#[inline(always)]
pub fn unrotate<S: Simd>((axis, w): (f32x4<S>, f32x4<S>), v: f32x4<S>) -> f32x4<S> {
    let twice = cross(v, axis + axis);
    v + twice * w + cross(twice, axis)
}

#[inline(always)]
pub fn quaternion<S: Simd>(simd: S, pose: &Pose) -> (f32x4<S>, f32x4<S>) {
    let all = f32x4::load_array_ref(simd, &pose.rotation.coords.data.0[0]);
    (lanes(simd, &xyz(all)), f32x4::splat(simd, all[3]))
}

/// Whether a quaternion is near enough to unit length to turn a vector within a few roundings.
#[inline(always)]
pub fn is_unit<S: Simd>((axis, w): (f32x4<S>, f32x4<S>)) -> bool {
    (dot(axis, axis) + w * w - 1.0).abs()[0] <= 4.0 * f32::EPSILON
}
