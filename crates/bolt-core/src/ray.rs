//! Rays of finite length.

use crate::{Point, Vector};

/// The segment from `origin` to `origin + direction`, both ends included.
///
/// ```
/// use bolt_core::{Point, Ray, Vector};
///
/// let ray = Ray::new(Point::new(0.0, 10.0, 0.0), Vector::new(0.0, -20.0, 0.0));
/// assert_eq!(ray.point_at(0.5), Point::origin());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Point,
    direction: Vector,
}

impl Ray {
    /// A ray that reaches as far as `direction` is long.
    #[inline]
    pub const fn new(origin: Point, direction: Vector) -> Self {
        Self { origin, direction }
    }

    /// Where the ray starts.
    #[inline]
    pub const fn origin(&self) -> Point {
        self.origin
    }

    /// The displacement from the ray's start to its end.
    #[inline]
    pub const fn direction(&self) -> Vector {
        self.direction
    }

    /// The point at `fraction` of the way: 0 is the start and 1 the end.
    #[inline]
    pub fn point_at(&self, fraction: f32) -> Point {
        self.origin + self.direction * fraction
    }
}
