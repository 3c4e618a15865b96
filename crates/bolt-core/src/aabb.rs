//! Axis-aligned bounds.

use crate::{Point, Pose, Vector};

/// An axis-aligned box. It includes its surface, so boxes that touch intersect.
///
/// ```
/// use bolt::prelude::*;
///
/// let left = Aabb::new(Point::new(-1.0, 0.0, 0.0), Point::new(0.0, 1.0, 1.0));
/// let right = Aabb::new(Point::new(0.0, 0.0, 0.0), Point::new(1.0, 1.0, 1.0));
/// assert!(left.intersects(&right));
/// assert_eq!(left.union(&right).size().x, 2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    min: Point,
    max: Point,
}

impl Aabb {
    /// The box that holds nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self {
        min: Point::new(f32::INFINITY, f32::INFINITY, f32::INFINITY),
        max: Point::new(f32::NEG_INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY),
    };

    /// The box between two corners. It is empty if `min` exceeds `max` on any axis.
    #[inline]
    pub const fn new(min: Point, max: Point) -> Self {
        Self { min, max }
    }

    /// The box of full extents `size` around `center`.
    #[inline]
    pub fn from_center_size(center: Point, size: Vector) -> Self {
        Self::new(center - size * 0.5, center + size * 0.5)
    }

    /// The smallest box that holds all the points.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(&Self::new(point, point)))
    }

    /// The corner with the lowest coordinates.
    #[inline]
    pub const fn min(&self) -> Point {
        self.min
    }

    /// The corner with the highest coordinates.
    #[inline]
    pub const fn max(&self) -> Point {
        self.max
    }

    /// The middle of the box.
    #[inline]
    pub fn center(&self) -> Point {
        self.min * 0.5 + self.max.coords * 0.5
    }

    /// The full extents.
    #[inline]
    pub fn size(&self) -> Vector {
        self.max - self.min
    }

    /// Whether the box holds no point. One with a NaN corner holds none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !in_order(&self.min, &self.max)
    }

    /// Whether both corners are finite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.min.iter().chain(self.max.iter()).all(|value| value.is_finite())
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        in_order(&self.min, &other.max)
            & in_order(&other.min, &self.max)
            & !self.is_empty()
            & !other.is_empty()
    }

    /// Whether `other` lies wholly in this box.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        in_order(&self.min, &other.min) & in_order(&other.max, &self.max)
    }

    /// Whether the point lies in or on the box.
    #[inline]
    pub fn contains_point(&self, point: Point) -> bool {
        self.contains(&Self::new(point, point))
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        // Plain comparisons: `f32::min` may give either zero, depending on the platform.
        let min = self.min.coords.zip_map(&other.min.coords, |a, b| if b < a { b } else { a });
        let max = self.max.coords.zip_map(&other.max.coords, |a, b| if b > a { b } else { a });
        Self::new(min.into(), max.into())
    }

    /// The box grown by `amount` on every side.
    #[inline]
    #[must_use]
    pub fn expanded(&self, amount: f32) -> Self {
        Self::new(self.min - Vector::repeat(amount), self.max + Vector::repeat(amount))
    }

    /// The box moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: Vector) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    /// The bounds of this box once it stands at `pose`.
    #[must_use]
    pub fn transformed(&self, pose: &Pose) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let size = pose.rotation.to_rotation_matrix().matrix().abs() * self.size();
        Self::from_center_size(pose * self.center(), size)
    }
}

#[inline]
fn in_order(low: &Point, high: &Point) -> bool {
    (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z)
}
