//! The vector that queries compute with.
//!
//! Code under a SIMD dispatch has to be inlined whole, which nalgebra's generics do not promise.

use std::ops::{Add, Mul, Neg, Sub};

use super::within;
use crate::{Point, Vector};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DVec {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl DVec {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    #[inline(always)]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The product component by component.
    #[inline(always)]
    pub fn scaled(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y, self.z * by.z)
    }

    /// The scale that takes outward normals to outward normals, when this one is applied to points.
    #[inline(always)]
    pub fn cofactors(self) -> Self {
        Self::new(self.y * self.z, self.z * self.x, self.x * self.y).copysign(self)
    }

    /// These magnitudes with the signs of `signs`.
    #[inline(always)]
    pub fn copysign(self, signs: Self) -> Self {
        Self::new(self.x.copysign(signs.x), self.y.copysign(signs.y), self.z.copysign(signs.z))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline(always)]
    pub fn sum(self) -> f64 {
        self.x + self.y + self.z
    }

    #[inline(always)]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The unit vector, if there is one.
    #[inline(always)]
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        if length > 0.0 && length < f64::INFINITY { Some(self * (1.0 / length)) } else { None }
    }

    #[inline(always)]
    pub fn is_finite(self) -> bool {
        self.sum().is_finite()
    }

    /// As seen along Z.
    #[inline(always)]
    pub fn flat(self) -> Self {
        Self { z: 0.0, ..self }
    }

    /// Twice the signed area between two vectors, seen along Z.
    #[inline(always)]
    pub fn area(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The dot product as seen along Z.
    #[inline(always)]
    pub fn flat_dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The nearest point of the box that has this half size.
    #[inline(always)]
    pub fn clamped(self, half: Self) -> Self {
        Self::new(within(self.x, half.x), within(self.y, half.y), within(self.z, half.z))
    }

    /// Two vectors that complete this unit vector to a right-handed basis, in which it is third.
    ///
    /// Follows Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
    #[inline(always)]
    pub fn basis(self) -> [Self; 2] {
        let Self { x, y, z } = self;
        let sign = 1f64.copysign(z);
        let a = -1.0 / (sign + z);
        let b = x * y * a;
        [Self::new(1.0 + sign * x * x * a, sign * b, -sign * x), Self::new(b, sign + y * y * a, -y)]
    }

    #[inline(always)]
    pub fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub fn to_f32(self) -> [f32; 3] {
        [self.x as f32, self.y as f32, self.z as f32]
    }

    #[inline(always)]
    pub fn to_vector(self) -> Vector {
        Vector::new(self.x as f32, self.y as f32, self.z as f32)
    }

    #[inline(always)]
    pub fn to_point(self) -> Point {
        Point::new(self.x as f32, self.y as f32, self.z as f32)
    }
}

impl From<[f64; 3]> for DVec {
    #[inline(always)]
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<[f32; 3]> for DVec {
    #[inline(always)]
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self::new(x as f64, y as f64, z as f64)
    }
}

impl From<Vector> for DVec {
    #[inline(always)]
    fn from(vector: Vector) -> Self {
        vector.data.0[0].into()
    }
}

impl From<Point> for DVec {
    #[inline(always)]
    fn from(point: Point) -> Self {
        point.coords.into()
    }
}

impl Add for DVec {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for DVec {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for DVec {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Neg for DVec {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}
