//! The Minkowski difference of a pair's cores, and its support function.
//!
//! It is the set of all `a - b`. The cores meet when it holds the origin, and otherwise its point
//! nearest the origin gives their distance. It is never built: GJK, EPA and MPR only ask for its
//! support points.

use fearless_simd::prelude::*;

use super::Pair;
use super::unit_shape::UnitShape;
use crate::internal::math::lanes::Two;
use crate::internal::math::{DVec, Frame, larger};

/// A point of the Minkowski difference, with enough to recover the point of each shape.
#[derive(Clone, Copy, Debug, Default)]
pub struct SupportPoint {
    /// A point of A's core less one of B's.
    pub point: DVec,
    /// The point of B's core that made it, measured from B's origin.
    pub on_b: DVec,
}

impl SupportPoint {
    /// A blend that stays within the corners, whatever rounding did to the weights.
    #[inline(always)]
    pub fn mix<const N: usize>(corners: [&Self; N], mut weights: [f64; N]) -> Self {
        let mut total = 0.0;
        for weight in &mut weights {
            *weight = larger(*weight, 0.0);
            total += *weight;
        }
        if total == 0.0 {
            return *corners[0];
        }
        let (mut sum, share) = (Self::default(), 1.0 / total);
        for (corner, weight) in corners.into_iter().zip(weights) {
            sum.point = sum.point + corner.point * (weight * share);
            sum.on_b = sum.on_b + corner.on_b * (weight * share);
        }
        sum
    }

    /// The same vertex after a change of axes.
    #[inline(always)]
    #[must_use]
    pub fn turned(&self, frame: &Frame) -> Self {
        Self { point: frame.rotate(self.point), on_b: frame.rotate(self.on_b) }
    }
}

/// A is in the first lane of each register, and B in the second.
#[derive(Clone, Copy, Debug)]
pub struct MinkowskiDifference<'a, S: Simd> {
    unit_shapes: [UnitShape<'a>; 2],
    /// The stretched axes.
    axes: [Two<S>; 3],
    offset: DVec,
}

impl<'a, S: Simd> MinkowskiDifference<'a, S> {
    /// The difference of a pair's cores, along the world's axes.
    #[inline(always)]
    pub fn new(simd: S, pair: &Pair<'a>) -> Self {
        let (a, stretch_a) = pair.a.proxy.core.unit_shape();
        let (b, stretch_b) = pair.b.proxy.core.unit_shape();
        let stretch = Two::zip(simd, stretch_a.into(), stretch_b.into());
        let [x, y, z] = Two::zip_axes(simd, pair.a.frame, pair.b.frame);
        let axes = [x * stretch.x, y * stretch.y, z * stretch.z];
        Self { unit_shapes: [a, b], axes, offset: pair.offset }
    }

    /// The same set, along other orthonormal axes.
    #[inline(always)]
    #[must_use]
    pub fn along(&self, [x, y, z]: [DVec; 3]) -> Self {
        Self {
            unit_shapes: self.unit_shapes,
            axes: Two::axes_along(self.simd(), self.axes, [x, y, z]),
            offset: DVec::new(x.dot(self.offset), y.dot(self.offset), z.dot(self.offset)),
        }
    }

    /// The SIMD level that it was set up at.
    #[inline(always)]
    pub fn simd(&self) -> S {
        self.axes[0].x.simd
    }

    /// The support function: A's furthest point along `direction`, less B's furthest against it.
    #[inline(always)]
    pub fn support(&self, direction: DVec) -> SupportPoint {
        let (simd, [a, b]) = (self.simd(), &self.unit_shapes);
        let local = Two::zip(simd, -direction, -direction).along(&self.axes);
        self.between(a.support(simd, -local.lane(0)), b.support(simd, local.lane(1)))
    }

    /// A point well inside.
    #[inline(always)]
    pub fn center(&self) -> SupportPoint {
        self.between(self.unit_shapes[0].interior_point(), self.unit_shapes[1].interior_point())
    }

    /// From a point of each unit shape.
    #[inline(always)]
    fn between(&self, on_a: DVec, on_b: DVec) -> SupportPoint {
        let (local, [x, y, z]) = (Two::zip(self.simd(), on_a, on_b), self.axes);
        let posed = x * local.x + y * local.y + z * local.z;
        SupportPoint { point: (posed.lane(0) + self.offset) - posed.lane(1), on_b: posed.lane(1) }
    }
}
