//! The vector that queries compute with.
//!
//! Code under a SIMD dispatch has to be inlined whole, which nalgebra's generics do not promise.

use std::ops::{Add, Mul, Neg, Sub};

use super::within;
use crate::{Point, Vector};

/// Three coordinates in `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DVec {
    /// Along X.
    pub x: f64,
    /// Along Y.
    pub y: f64,
    /// Along Z.
    pub z: f64,
}

impl DVec {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// The X axis.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The Y axis.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The Z axis.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);
    /// The three axes, by index.
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The vector with these coordinates.
    #[inline(always)]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// The dot product, summed in the order X, Y, Z.
    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The right-handed cross product.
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

    /// The magnitude of each coordinate.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    /// The sum of the coordinates.
    #[inline(always)]
    pub fn sum(self) -> f64 {
        self.x + self.y + self.z
    }

    /// The squared length, which takes no root.
    #[inline(always)]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The Euclidean length.
    #[inline(always)]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The unit vector, if there is one.
    #[inline(always)]
    pub fn try_normalize(self) -> Option<Self> {
        let length = self.length();
        if length > 0.0 && length < f64::INFINITY { Some(self * (1.0 / length)) } else { None }
    }

    /// Whether no coordinate is infinite or NaN.
    #[inline(always)]
    pub fn is_finite(self) -> bool {
        self.sum().is_finite()
    }

    /// The projection on the XY plane.
    #[inline(always)]
    pub fn xy(self) -> Self {
        Self { z: 0.0, ..self }
    }

    /// The 2D cross product in the XY plane: twice the signed area between the vectors.
    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The dot product in the XY plane.
    #[inline(always)]
    pub fn xy_dot(self, other: Self) -> f64 {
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

    /// The coordinates, by index.
    #[inline(always)]
    pub fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    /// The coordinates, rounded to `f32`.
    #[inline(always)]
    pub fn to_f32(self) -> [f32; 3] {
        [self.x as f32, self.y as f32, self.z as f32]
    }

    /// Rounded to a public vector.
    #[inline(always)]
    pub fn to_vector(self) -> Vector {
        Vector::new(self.x as f32, self.y as f32, self.z as f32)
    }

    /// Rounded to a public point.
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
