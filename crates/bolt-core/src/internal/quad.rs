//! Vectors and quaternions in four `f32` lanes, for tests that are cheaper than setting up a frame.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use crate::Pose;

/// X, Y and Z, then X again.
#[inline(always)]
pub fn lanes<S: Simd>(simd: S, &[x, y, z]: &[f32; 3]) -> f32x4<S> {
    f32x4::load_array(simd, [x, y, z, x])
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

/// Undoes the rotation of the quaternion with these imaginary and real parts.
#[inline(always)]
pub fn unrotate<S: Simd>((axis, w): (f32x4<S>, f32x4<S>), v: f32x4<S>) -> f32x4<S> {
    let twice = cross(v, axis + axis);
    v + twice * w + cross(twice, axis)
}

#[inline(always)]
pub fn quaternion<S: Simd>(simd: S, pose: &Pose) -> (f32x4<S>, f32x4<S>) {
    let [x, y, z, w] = pose.rotation.coords.data.0[0];
    (lanes(simd, &[x, y, z]), f32x4::splat(simd, w))
}

/// Whether a quaternion is near enough to unit length to turn a vector within a few roundings.
#[inline(always)]
pub fn is_unit<S: Simd>((axis, w): (f32x4<S>, f32x4<S>)) -> bool {
    (dot(axis, axis) + w * w - 1.0).abs()[0] <= 4.0 * f32::EPSILON
}
