//! Eight vectors in SIMD lanes.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x8, mask32x8, prelude::*};

#[derive(Clone, Copy)]
pub(super) struct Vectors<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, [x, y, z]: [f32; 3]) -> Self {
        Self { x: f32x8::splat(simd, x), y: f32x8::splat(simd, y), z: f32x8::splat(simd, z) }
    }

    #[inline(always)]
    pub fn load_scaled(simd: S, [x, y, z]: &[[f32; 8]; 3], scale: [f32; 3]) -> Self {
        Self {
            x: f32x8::load_array_ref(simd, x) * scale[0],
            y: f32x8::load_array_ref(simd, y) * scale[1],
            z: f32x8::load_array_ref(simd, z) * scale[2],
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// `self` where `mask` is set, and `other` elsewhere.
    #[inline(always)]
    pub fn or_else(self, mask: mask32x8<S>, other: Self) -> Self {
        Self {
            x: mask.select(self.x, other.x),
            y: mask.select(self.y, other.y),
            z: mask.select(self.z, other.z),
        }
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<f32x8<S>> for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// The greater value, or `known` if `other` is NaN, at every SIMD level.
#[inline(always)]
pub(super) fn raise<S: Simd>(known: f32x8<S>, other: f32x8<S>) -> f32x8<S> {
    other.simd_gt(known).select(other, known)
}

/// The lesser value, or `known` if `other` is NaN, at every SIMD level.
#[inline(always)]
pub(super) fn lower<S: Simd>(known: f32x8<S>, other: f32x8<S>) -> f32x8<S> {
    other.simd_lt(known).select(other, known)
}

/// The value within `-1..=1`, where NaN becomes -1.
#[inline(always)]
pub(super) fn within_one<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    lower(f32x8::splat(value.simd, 1.0), raise(f32x8::splat(value.simd, -1.0), value))
}
