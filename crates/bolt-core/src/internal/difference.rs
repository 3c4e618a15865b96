//! The difference of a pair's cores, set up for a search to ask for its points.

use fearless_simd::prelude::*;

use super::lanes::Two;
use super::standard::Standard;
use super::{DVec, Pair, Vertex};

/// A is in the first lane of each register, and B in the second.
#[derive(Clone, Copy, Debug)]
pub struct Difference<'a, S: Simd> {
    standards: [Standard<'a>; 2],
    /// The stretched axes.
    axes: [Two<S>; 3],
    offset: DVec,
}

impl<'a, S: Simd> Difference<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, pair: &Pair<'a>) -> Self {
        let (a, stretch_a) = pair.a.view.core.standard();
        let (b, stretch_b) = pair.b.view.core.standard();
        let stretch = Two::zip(simd, stretch_a.into(), stretch_b.into());
        let [x, y, z] = Two::zip_axes(simd, pair.a.frame, pair.b.frame);
        let axes = [x * stretch.x, y * stretch.y, z * stretch.z];
        Self { standards: [a, b], axes, offset: pair.offset }
    }

    /// The same set, along other orthonormal axes.
    #[inline(always)]
    #[must_use]
    pub fn along(&self, [x, y, z]: [DVec; 3]) -> Self {
        Self {
            standards: self.standards,
            axes: Two::axes_along(self.simd(), self.axes, [x, y, z]),
            offset: DVec::new(x.dot(self.offset), y.dot(self.offset), z.dot(self.offset)),
        }
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.axes[0].x.simd
    }

    /// The point that lies least far along `direction`.
    #[inline(always)]
    pub fn lowest(&self, direction: DVec) -> Vertex {
        let (simd, [a, b]) = (self.simd(), &self.standards);
        let local = Two::zip(simd, direction, direction).along(&self.axes);
        self.between(a.support(simd, -local.lane(0)), b.support(simd, local.lane(1)))
    }

    /// A point well inside.
    #[inline(always)]
    pub fn center(&self) -> Vertex {
        self.between(self.standards[0].interior_point(), self.standards[1].interior_point())
    }

    /// From a point of each standard shape.
    #[inline(always)]
    fn between(&self, on_a: DVec, on_b: DVec) -> Vertex {
        let (local, [x, y, z]) = (Two::zip(self.simd(), on_a, on_b), self.axes);
        let placed = x * local.x + y * local.y + z * local.z;
        Vertex { point: (placed.lane(0) + self.offset) - placed.lane(1), on_b: placed.lane(1) }
    }
}
