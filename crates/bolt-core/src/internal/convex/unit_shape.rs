//! Support functions. Every core is a unit shape, stretched along three axes.
//!
//! The Minkowski difference folds the stretch into the rotation, so that a support point is one product
//! with a matrix on the way in and one on the way out, whatever the shape.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::{Core, Support};
use crate::Point;
use crate::hull::HullGeometry;
use crate::internal::math::DVec;

/// The first four span -1 to 1 on each axis, and those that have an axis lie along X.
#[derive(Clone, Copy, Debug)]
pub enum UnitShape<'a> {
    Cube,
    Ball,
    Cylinder,
    Cone,
    Triangle(&'a [Point; 3]),
    Hull(&'a HullGeometry),
    Custom(&'a dyn Support),
}

impl<'a> Core<'a> {
    /// The unit shape, and the factors that make this core of it.
    #[inline(always)]
    pub fn unit_shape(&self) -> (UnitShape<'a>, [f32; 3]) {
        match *self {
            Self::Point => (UnitShape::Cube, [0.0; 3]),
            Self::Segment { half_height } => (UnitShape::Cube, [half_height, 0.0, 0.0]),
            Self::Cuboid { half_size } => (UnitShape::Cube, half_size),
            Self::Ellipsoid { half_size } => (UnitShape::Ball, half_size),
            Self::Cylinder { half_height, radius } => {
                (UnitShape::Cylinder, [half_height, radius, radius])
            }
            Self::Cone { half_height, radius } => (UnitShape::Cone, [half_height, radius, radius]),
            Self::Triangle(corners) => (UnitShape::Triangle(corners), [1.0; 3]),
            Self::Hull { geometry, scale } => (UnitShape::Hull(geometry), scale),
            Self::Custom(shape) => (UnitShape::Custom(shape), [1.0; 3]),
        }
    }

    /// The point furthest along a direction of any length.
    #[inline(always)]
    pub fn support<S: Simd>(&self, simd: S, direction: DVec) -> DVec {
        let (unit_shape, stretch) = self.unit_shape();
        unit_shape.support(simd, direction.scaled(stretch.into())).scaled(stretch.into())
    }

    /// A point well inside the core.
    #[inline(always)]
    pub fn interior_point(&self) -> DVec {
        let (unit_shape, stretch) = self.unit_shape();
        unit_shape.interior_point().scaled(stretch.into())
    }
}

impl UnitShape<'_> {
    /// The point furthest along a direction of any length.
    #[inline(always)]
    pub fn support<S: Simd>(&self, simd: S, direction: DVec) -> DVec {
        let DVec { x, y, z } = direction;
        match *self {
            Self::Cube => DVec::new(1.0, 1.0, 1.0).copysign(direction),
            Self::Hull(geometry) => geometry.position(geometry.support_index(simd, direction)),
            Self::Triangle(corners @ &[a, b, c]) => {
                let [a, b, c] =
                    [direction.dot(a.into()), direction.dot(b.into()), direction.dot(c.into())];
                corners[if (c > a) & (c > b) { 2 } else { usize::from(b > a) }].into()
            }
            Self::Ball => direction.try_normalize().unwrap_or(DVec::ZERO),
            Self::Cylinder | Self::Cone => {
                let across = (y * y + z * z).sqrt();
                let factor = if across > 0.0 { 1.0 / across } else { 0.0 };
                let (end, factor) = match self {
                    Self::Cone => select_unpredictable(x + x >= across, (1.0, 0.0), (-1.0, factor)),
                    _ => (1f64.copysign(x), factor),
                };
                DVec::new(end, y * factor, z * factor)
            }
            Self::Custom(shape) => custom_support(shape, x, y, z).into(),
        }
    }

    #[inline(always)]
    pub fn interior_point(&self) -> DVec {
        match *self {
            Self::Hull(geometry) => geometry.center(),
            Self::Cone => DVec::new(-0.5, 0.0, 0.0),
            Self::Triangle(&[a, b, c]) => (DVec::from(a) + b.into() + c.into()) * (1.0 / 3.0),
            Self::Custom(shape) => shape.interior_point().into(),
            _ => DVec::ZERO,
        }
    }
}

/// Searches ask in directions of any length, which `f32` may not hold. The direction comes as three
/// numbers, so that the callers can keep it in registers.
#[cold]
#[inline(never)]
fn custom_support(shape: &dyn Support, x: f64, y: f64, z: f64) -> Point {
    shape.support(DVec::new(x, y, z).try_normalize().unwrap_or(DVec::X).to_vector())
}
