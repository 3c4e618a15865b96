//! Several vectors at once, one in each SIMD lane.

use std::ops::{Add, Index, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x2, f64x4, mask32x8, mask64x4};

use super::{DVec, Frame};

/// A structure of arrays: one register for each coordinate.
#[derive(Clone, Copy, Debug)]
pub struct Vectors<V> {
    /// Each vector's X.
    pub x: V,
    /// Each vector's Y.
    pub y: V,
    /// Each vector's Z.
    pub z: V,
}

/// Two vectors of `f64`.
pub type Two<S> = Vectors<f64x2<S>>;

/// Four vectors of `f64`.
pub type Four<S> = Vectors<f64x4<S>>;

/// Eight vectors of `f32`.
pub type Eight<S> = Vectors<f32x8<S>>;

impl<V: Copy + Add<Output = V> + Sub<Output = V> + Mul<Output = V>> Vectors<V> {
    /// The dot product in each lane.
    #[inline(always)]
    pub fn dot(self, other: Self) -> V {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// How far it goes along each of three axes.
    #[inline(always)]
    pub fn along(self, [x, y, z]: &[Self; 3]) -> Self {
        Self { x: x.dot(self), y: y.dot(self), z: z.dot(self) }
    }

    /// The cross product in each lane.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}

impl<V: Index<usize, Output = f64>> Vectors<V> {
    /// The vector in one lane.
    #[inline(always)]
    pub fn lane(self, lane: usize) -> DVec {
        DVec::new(self.x[lane], self.y[lane], self.z[lane])
    }
}

impl<S: Simd> Two<S> {
    /// One vector in each lane.
    #[inline(always)]
    pub fn zip(simd: S, first: DVec, second: DVec) -> Self {
        Self {
            x: f64x2::load_array(simd, [first.x, second.x]),
            y: f64x2::load_array(simd, [first.y, second.y]),
            z: f64x2::load_array(simd, [first.z, second.z]),
        }
    }

    /// The axes of two frames, one frame in each lane.
    #[inline(always)]
    pub fn zip_axes(simd: S, first: &Frame, second: &Frame) -> [Self; 3] {
        let ([a, b, c], [d, e, f]) = (first.axes, second.axes);
        [Self::zip(simd, a, d), Self::zip(simd, b, e), Self::zip(simd, c, f)]
    }

    /// Both frames' axes, along other orthonormal ones.
    #[inline(always)]
    pub fn axes_along(simd: S, [u, v, w]: [Self; 3], [x, y, z]: [DVec; 3]) -> [Self; 3] {
        let new = [Self::zip(simd, x, x), Self::zip(simd, y, y), Self::zip(simd, z, z)];
        [u.along(&new), v.along(&new), w.along(&new)]
    }
}

impl<S: Simd> Four<S> {
    /// One vector in each lane.
    #[inline(always)]
    pub fn zip(simd: S, [a, b, c, d]: [DVec; 4]) -> Self {
        Self::load(simd, &[[a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y], [a.z, b.z, c.z, d.z]])
    }

    /// From a row for each coordinate.
    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &[[f64; 4]; 3]) -> Self {
        Self {
            x: f64x4::load_array_ref(simd, x),
            y: f64x4::load_array_ref(simd, y),
            z: f64x4::load_array_ref(simd, z),
        }
    }

    /// To a row for each coordinate.
    #[inline(always)]
    pub fn to_rows(self) -> [[f64; 4]; 3] {
        [self.x.to_array(), self.y.to_array(), self.z.to_array()]
    }

    /// `self` where `mask` is set, and `other` elsewhere.
    #[inline(always)]
    pub fn or_else(self, mask: mask64x4<S>, other: Self) -> Self {
        Self {
            x: mask.select(self.x, other.x),
            y: mask.select(self.y, other.y),
            z: mask.select(self.z, other.z),
        }
    }

    /// Points that are given in a frame, as seen from outside.
    #[inline(always)]
    pub fn transformed(self, Frame { axes: [u, v, w], origin }: &Frame) -> Self {
        let Self { x, y, z } = self;
        Self {
            x: x * u.x + y * v.x + z * w.x + origin.x,
            y: x * u.y + y * v.y + z * w.y + origin.y,
            z: x * u.z + y * v.z + z * w.z + origin.z,
        }
    }
}

impl<S: Simd> Eight<S> {
    /// The same vector in every lane.
    #[inline(always)]
    pub fn splat(simd: S, [x, y, z]: [f32; 3]) -> Self {
        Self { x: f32x8::splat(simd, x), y: f32x8::splat(simd, y), z: f32x8::splat(simd, z) }
    }

    /// From a row for each coordinate.
    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &[[f32; 8]; 3]) -> Self {
        Self {
            x: f32x8::load_array_ref(simd, x),
            y: f32x8::load_array_ref(simd, y),
            z: f32x8::load_array_ref(simd, z),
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

    /// The sum of the magnitudes.
    #[inline(always)]
    pub fn abs_sum(self) -> f32x8<S> {
        self.x.abs() + self.y.abs() + self.z.abs()
    }

    /// The product component by component.
    #[inline(always)]
    pub fn scaled(self, [x, y, z]: [f32; 3]) -> Self {
        Self { x: self.x * x, y: self.y * y, z: self.z * z }
    }
}

impl<V: Add<Output = V>> Add for Vectors<V> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<V: Sub<Output = V>> Sub for Vectors<V> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<V: Copy + Mul<Output = V>> Mul<V> for Vectors<V> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: V) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}
