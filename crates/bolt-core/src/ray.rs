//! Rays of finite length.

use crate::internal::math::{DVec, larger, smaller};
use crate::{Point, Vector};

/// Longer than the diagonal of all that shapes can fill, and a power of two, so that it scales a
/// direction exactly.
const UNBOUNDED: f32 = (1u64 << 42) as f32;

/// The segment from `origin` to `origin + direction`, both ends included.
///
/// ```
/// use bolt::prelude::*;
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
    /// A ray that reaches as far as `direction` is long, so a unit vector reaches 1. Use
    /// [`Ray::along`] to give the length apart.
    #[inline]
    pub const fn new(origin: Point, direction: Vector) -> Self {
        Self { origin, direction }
    }

    /// A ray that goes `length` along `direction`, whose own length does not matter.
    ///
    /// An infinite length becomes 2⁴², which crosses all that shapes can fill: read a hit's
    /// `distance`, and not its `fraction`. A negative or NaN length counts as none, as does a
    /// direction of zero.
    ///
    /// ```
    /// use bolt::prelude::*;
    ///
    /// let ray = Ray::along(Point::new(0.0, 500.0, 0.0), -Vector::y(), f32::INFINITY);
    /// let hit = query::raycast(&ray, &Pose::identity(), &Sphere::new(1.0)?, &Options::default());
    /// assert_eq!(hit.unwrap().distance, 499.0);
    /// # Ok::<(), bolt::ShapeError>(())
    /// ```
    #[inline]
    pub fn along(origin: Point, direction: Vector, length: f32) -> Self {
        let length = if length == f32::INFINITY { UNBOUNDED } else { larger(length, 0.0) };
        let direction = DVec::from(direction);
        let factor = smaller(length as f64 / direction.length(), f64::MAX);
        Self::new(origin, (direction * factor).to_vector())
    }

    /// The ray from `start` to `end`.
    #[inline]
    pub fn between(start: Point, end: Point) -> Self {
        Self::new(start, end - start)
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
