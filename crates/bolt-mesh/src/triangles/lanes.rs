//! Comparisons in lanes that treat NaN alike at every SIMD level.

use fearless_simd::{f32x8, f64x4, prelude::*};

/// The greater value, or `known` if `other` is NaN, at every SIMD level.
#[inline(always)]
pub(crate) fn raise<S: Simd>(known: f32x8<S>, other: f32x8<S>) -> f32x8<S> {
    other.simd_gt(known).select(other, known)
}

/// The lesser value, or `known` if `other` is NaN, at every SIMD level.
#[inline(always)]
pub(crate) fn lower<S: Simd>(known: f32x8<S>, other: f32x8<S>) -> f32x8<S> {
    other.simd_lt(known).select(other, known)
}

/// The value within `-1..=1`, where NaN becomes -1.
#[inline(always)]
pub(crate) fn within_one<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    lower(f32x8::splat(value.simd, 1.0), raise(f32x8::splat(value.simd, -1.0), value))
}

/// The value within `least..=1`, where NaN becomes `least`.
#[inline(always)]
pub(super) fn clamped<S: Simd>(value: f64x4<S>, least: f64) -> f64x4<S> {
    value.simd_gt(least).select(value, f64x4::splat(value.simd, least)).min(1.0)
}
