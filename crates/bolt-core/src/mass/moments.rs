//! The integrals of 1, x and x xᵀ over a region, which add up region by region.

use std::iter::Sum;
use std::ops::{Add, Mul};

use nalgebra::Matrix3;

use crate::polytope::VectorF64;

/// A region's moments about the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    /// The volume, or for a surface the area.
    pub measure: f64,
    /// The integral of x.
    pub first: VectorF64,
    /// The integral of x xᵀ.
    pub second: Matrix3<f64>,
}

impl Moments {
    /// Of a simplex with `N` corners, over which `measure` is spread evenly.
    pub fn of_simplex<const N: usize>(corners: [VectorF64; N], measure: f64) -> Self {
        let sum: VectorF64 = corners.iter().sum();
        let squares: Matrix3<f64> = corners.iter().map(square).sum();
        let count = N as f64;
        Self {
            measure,
            first: sum * (measure / count),
            second: (squares + square(&sum)) * (measure / (count * (count + 1.0))),
        }
    }

    /// Of the tetrahedron between the origin and a triangle: negative if the triangle faces it.
    pub fn of_cone([a, b, c]: [VectorF64; 3]) -> Self {
        Self::of_simplex([VectorF64::zeros(), a, b, c], a.dot(&(b - a).cross(&(c - a))) / 6.0)
    }

    /// Of the sums of a point of each region, where the two regions are perpendicular.
    pub fn swept(self, other: Self) -> Self {
        Self {
            measure: self.measure * other.measure,
            first: self.first * other.measure + other.first * self.measure,
            second: self.second * other.measure
                + other.second * self.measure
                + symmetric(&self.first, &other.first),
        }
    }

    /// Of the solid region, enlarged about the origin.
    pub fn scaled(self, by: f64) -> Self {
        Self { first: self.first * by, second: self.second * (by * by), ..self } * (by * by * by)
    }

    /// Of the region, moved by `offset`.
    pub fn translated(self, offset: VectorF64) -> Self {
        self.swept(Self::of_simplex([offset], 1.0))
    }
}

/// a aᵀ.
pub(super) fn square(a: &VectorF64) -> Matrix3<f64> {
    a * a.transpose()
}

/// a bᵀ + b aᵀ.
pub(super) fn symmetric(a: &VectorF64, b: &VectorF64) -> Matrix3<f64> {
    a * b.transpose() + b * a.transpose()
}

impl Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            measure: self.measure + other.measure,
            first: self.first + other.first,
            second: self.second + other.second,
        }
    }
}

impl Mul<f64> for Moments {
    type Output = Self;

    fn mul(self, by: f64) -> Self {
        Self { measure: self.measure * by, first: self.first * by, second: self.second * by }
    }
}

impl Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
