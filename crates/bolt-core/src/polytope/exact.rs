//! Signs that are always right: an `f64` estimate, and exact arithmetic when that is too close.
//!
//! Follows Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric
//! Predicates" (1997).

use nalgebra::Vector3;
use robust::{Coord, Coord3D};

use crate::{Point, Vector};

/// A position or a direction in double precision.
pub type VectorF64 = Vector3<f64>;

/// Shewchuk bounds a determinant's error by 3.5 of these epsilons, times its permanent.
const DETERMINANT_ERROR: f64 = 4.0 * f64::EPSILON;

/// A height in `f32` takes five roundings, each of half an epsilon.
const NARROW_ERROR: f64 = 3.0 * f32::EPSILON as f64;

/// More than underflow in `f32` can lose of a height, at the largest coordinates that are allowed.
const NARROW_UNDERFLOW: f64 = 1e-31;

/// The point's coordinates in double precision.
#[inline(always)]
pub fn to_f64(point: Point) -> VectorF64 {
    VectorF64::new(point.x.into(), point.y.into(), point.z.into())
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
#[inline(always)]
pub(super) fn area_vector(corners: [Point; 3]) -> VectorF64 {
    let [a, b, c] = corners.map(to_f64);
    let (u, v) = (a - c, b - c);
    let plus = VectorF64::new(u.y * v.z, u.z * v.x, u.x * v.y);
    let minus = VectorF64::new(u.z * v.y, u.x * v.z, u.y * v.x);
    let is_sure = |axis: usize| {
        (plus[axis] - minus[axis]).abs() >= DETERMINANT_ERROR * (plus[axis] + minus[axis]).abs()
    };
    if is_sure(0) & is_sure(1) & is_sure(2) { plus - minus } else { exact_area_vector(corners) }
}

#[cold]
fn exact_area_vector(corners: [Point; 3]) -> VectorF64 {
    let area = |axis| projected_area(corners, axis);
    VectorF64::new(area(0), area(1), area(2))
}

/// The plane of a triangle, prepared for telling which side points lie on.
#[derive(Clone, Copy, Debug)]
pub(super) struct OrientedPlane {
    origin: Point,
    normal: VectorF64,
    error: f64,
}

impl OrientedPlane {
    /// The plane through `corners`, for points within `extent` of them along each axis.
    #[inline]
    pub(super) fn new([a, b, c]: [Point; 3], extent: &VectorF64) -> Self {
        let (u, v) = (to_f64(b) - to_f64(a), to_f64(c) - to_f64(a));
        let plus = VectorF64::new(u.y * v.z, u.z * v.x, u.x * v.y);
        let minus = VectorF64::new(u.z * v.y, u.x * v.z, u.y * v.x);
        let permanent = |axis: usize| (plus[axis].abs() + minus[axis].abs()) * extent[axis];
        let error = DETERMINANT_ERROR * (permanent(0) + permanent(1) + permanent(2));
        Self { origin: a, normal: plus - minus, error }
    }

    /// The origin and the normal in `f32`, and a bound on the error of heights that come of them.
    #[inline(always)]
    pub(super) fn narrowed(&self, extent: &VectorF64) -> (Point, Vector, f32) {
        let [x, y, z]: [f64; 3] = self.normal.into();
        let magnitude = x.abs() * extent.x + y.abs() * extent.y + z.abs() * extent.z;
        let error = NARROW_ERROR * magnitude + self.error + NARROW_UNDERFLOW;
        (self.origin, Vector::new(x as f32, y as f32, z as f32), error as f32)
    }

    /// An estimate of the point's height, in units that are the plane's own.
    #[inline(always)]
    pub(super) fn estimate(&self, point: Point) -> f64 {
        let offset = to_f64(point) - to_f64(self.origin);
        self.normal.x * offset.x + self.normal.y * offset.y + self.normal.z * offset.z
    }

    /// As [`OrientedPlane::estimate`], with the exact sign. `corners` gives the triangle again.
    #[inline(always)]
    pub(super) fn height(&self, point: Point, corners: impl FnOnce() -> [Point; 3]) -> f64 {
        let estimate = self.estimate(point);
        if estimate.abs() > self.error { estimate } else { exact_height(corners(), point) }
    }
}

#[cold]
fn exact_height(corners: [Point; 3], point: Point) -> f64 {
    // By far the commonest ties, and ties are the slowest case for the adaptive arithmetic.
    let is_level = |axis: usize| corners.iter().all(|corner| corner[axis] == point[axis]);
    if corners.contains(&point) || (0..3).any(is_level) {
        return 0.0;
    }
    let coord = |point: Point| Coord3D { x: point.x, y: point.y, z: point.z };
    let [a, b, c] = corners.map(coord);
    -robust::orient3d(a, b, c, coord(point))
}
