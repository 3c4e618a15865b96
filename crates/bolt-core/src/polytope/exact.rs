//! Signs that are always right: an `f64` estimate, and exact arithmetic when that is too close.
//!
//! Follows Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric
//! Predicates" (1997).

use nalgebra::Vector3;
use robust::{Coord, Coord3D};

use crate::Point;

/// A position or a direction in double precision.
pub type Wide = Vector3<f64>;

/// Shewchuk bounds a determinant's error by 3.5 of these epsilons, times its permanent.
const DETERMINANT_ERROR: f64 = 4.0 * f64::EPSILON;

/// The point's coordinates in double precision.
#[inline(always)]
pub fn widen(point: Point) -> Wide {
    Wide::new(point.x.into(), point.y.into(), point.z.into())
}

/// Twice the triangle's area as seen from the positive end of `axis`. Its sign is exact.
pub(super) fn projected_area(corners: [Point; 3], axis: usize) -> f64 {
    let [a, b, c] = corners.map(|point| {
        let [x, y] = project(point, axis);
        Coord { x, y }
    });
    robust::orient2d(a, b, c)
}

/// The two coordinates other than `axis`, in right-handed order.
pub(super) fn project(point: Point, axis: usize) -> [f32; 2] {
    [point[(axis + 1) % 3], point[(axis + 2) % 3]]
}

/// The triangle's normal, as long as twice its area. It is zero only for collinear corners.
pub(super) fn area_vector(corners: [Point; 3]) -> Wide {
    let area = |axis| projected_area(corners, axis);
    Wide::new(area(0), area(1), area(2))
}

/// The plane of a triangle, prepared for telling which side points lie on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    origin: Point,
    normal: Wide,
    error: f64,
}

impl Plane {
    /// The plane through `corners`, for points within `extent` of them along each axis.
    #[inline]
    pub(super) fn new([a, b, c]: [Point; 3], extent: &Wide) -> Self {
        let (u, v) = (widen(b) - widen(a), widen(c) - widen(a));
        let plus = Wide::new(u.y * v.z, u.z * v.x, u.x * v.y);
        let minus = Wide::new(u.z * v.y, u.x * v.z, u.y * v.x);
        let permanent = |axis: usize| (plus[axis].abs() + minus[axis].abs()) * extent[axis];
        let error = DETERMINANT_ERROR * (permanent(0) + permanent(1) + permanent(2));
        Self { origin: a, normal: plus - minus, error }
    }

    /// An estimate of the point's height, in units that are the plane's own.
    #[inline(always)]
    pub(super) fn estimate(&self, point: Point) -> f64 {
        let offset = widen(point) - widen(self.origin);
        self.normal.x * offset.x + self.normal.y * offset.y + self.normal.z * offset.z
    }

    /// As [`Plane::estimate`], with the exact sign. `corners` gives the triangle again.
    #[inline(always)]
    pub(super) fn height(&self, point: Point, corners: impl FnOnce() -> [Point; 3]) -> f64 {
        let estimate = self.estimate(point);
        if estimate.abs() > self.error { estimate } else { exact_height(corners(), point) }
    }
}

#[cold]
fn exact_height(corners: [Point; 3], point: Point) -> f64 {
    // By far the commonest tie, and the slowest kind for the adaptive arithmetic.
    if (0..3).any(|axis| corners.iter().all(|corner| corner[axis] == point[axis])) {
        return 0.0;
    }
    let coord = |point: Point| Coord3D { x: point.x, y: point.y, z: point.z };
    let [a, b, c] = corners.map(coord);
    -robust::orient3d(a, b, c, coord(point))
}
