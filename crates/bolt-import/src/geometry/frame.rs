//! Coordinates of unit size in `f64`, in which one tolerance suits a model of any size.

use bolt_core::internal::{VectorF64, to_f64};
use bolt_core::{Aabb, Point};

/// Coordinates in which some bounds are centered, with a diagonal of 1.
#[derive(Clone, Copy, Debug)]
pub struct UnitFrame {
    /// The center of the bounds.
    pub origin: VectorF64,
    /// Their diagonal, or 1 if they are a point.
    pub unit: f64,
}

impl UnitFrame {
    /// The frame of these bounds.
    pub fn of(bounds: &Aabb) -> Self {
        let (low, high) = (to_f64(bounds.min()), to_f64(bounds.max()));
        let diagonal = (high - low).norm();
        Self { origin: (low + high) / 2.0, unit: if diagonal > 0.0 { diagonal } else { 1.0 } }
    }

    /// The point in this frame.
    #[inline]
    pub fn local(&self, point: Point) -> VectorF64 {
        (to_f64(point) - self.origin) / self.unit
    }
}

/// The point, rounded to `f32`.
#[inline]
pub fn narrow(point: VectorF64) -> Point {
    Point::new(point.x as f32, point.y as f32, point.z as f32)
}
