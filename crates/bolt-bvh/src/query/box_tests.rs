//! The tests of a query against eight boxes: overlap, the slab test and distance.
//!
//! Each takes the Minkowski difference of a box and the query's box, so that the query is a point
//! or a ray at the origin. The slab test intersects the ray's intervals between each axis's two
//! planes (Kay and Kajiya, "Ray Tracing Complex Scenes", 1986), and is rounded outwards as in Ize,
//! "Robust BVH Ray Traversal" (2013).
//!
//! A NaN, which comes of overflow or of a ray that lies in a face, never rules a box out: the
//! precise minimum and maximum ignore it.

use fearless_simd::{f32x8, mask32x8, prelude::*};

use crate::boxes::{Boxes, Vectors, each_axis};
use crate::rounding::ROUNDING;

/// For each box, the range of fractions or distances that a hit in it can have. It never starts
/// below zero, and it is inside out for a miss.
#[derive(Clone, Copy)]
pub(super) struct Interval<S: Simd> {
    pub start: f32x8<S>,
    pub end: f32x8<S>,
}

impl<S: Simd> Interval<S> {
    /// The part of `0..=end` that lies within a range on each axis.
    #[inline(always)]
    fn common(starts: Vectors<S>, ends: Vectors<S>, end: f32) -> Self {
        Self {
            start: starts[0].max_precise(starts[1]).max_precise(starts[2].max_precise(0.0)),
            end: ends[0].min_precise(ends[1]).min_precise(ends[2].min_precise(end)),
        }
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self { start: self.start.max(other.start), end: self.end.min(other.end) }
    }

    #[inline(always)]
    pub fn hits(self) -> mask32x8<S> {
        self.start.simd_le(self.end)
    }
}

pub(super) trait BoxTest<S: Simd> {
    /// The test for a query that moves by `motion`.
    fn new(motion: Vectors<S>) -> Self;

    /// Tests boxes that are given relative to the query's box, as by [`Boxes::minus`].
    fn interval(&self, boxes: &Boxes<S>) -> Interval<S>;
}

/// Whether boxes touch the query where it starts.
pub(super) struct OverlapTest;

impl<S: Simd> BoxTest<S> for OverlapTest {
    #[inline(always)]
    fn new(_: Vectors<S>) -> Self {
        Self
    }

    #[inline(always)]
    fn interval(&self, boxes: &Boxes<S>) -> Interval<S> {
        Interval::common(boxes.min, boxes.max, 0.0)
    }
}

/// The fractions of its motion at which the query touches boxes.
pub(super) struct SlabTest<S: Simd> {
    is_backward: [mask32x8<S>; 3],
    /// Reciprocals of the motion, rounded so that entries come early and exits late.
    entry_reciprocal: Vectors<S>,
    exit_reciprocal: Vectors<S>,
}

impl<S: Simd> BoxTest<S> for SlabTest<S> {
    #[inline(always)]
    fn new(motion: Vectors<S>) -> Self {
        let reciprocal = each_axis!(axis => motion[axis].recip());
        Self {
            is_backward: each_axis!(axis => motion[axis].is_sign_negative()),
            entry_reciprocal: each_axis!(axis => reciprocal[axis].max(f32::MIN).min(f32::MAX) * (1.0 - ROUNDING)),
            exit_reciprocal: each_axis!(axis => reciprocal[axis] * (1.0 + ROUNDING)),
        }
    }

    #[inline(always)]
    fn interval(&self, Boxes { min, max }: &Boxes<S>) -> Interval<S> {
        let Self { is_backward, entry_reciprocal, exit_reciprocal } = self;
        Interval::common(
            each_axis!(axis => is_backward[axis].select(max[axis], min[axis]) * entry_reciprocal[axis]),
            each_axis!(axis => is_backward[axis].select(min[axis], max[axis]) * exit_reciprocal[axis]),
            1.0,
        )
    }
}

/// A lower bound on the distance from the query, where it starts, to each box.
pub(super) struct DistanceTest {
    /// The length of a step along each axis.
    pub scale: [f32; 3],
}

impl<S: Simd> BoxTest<S> for DistanceTest {
    #[inline(always)]
    fn new(_: Vectors<S>) -> Self {
        Self { scale: [1.0; 3] }
    }

    #[inline(always)]
    fn interval(&self, Boxes { min, max }: &Boxes<S>) -> Interval<S> {
        let [x, y, z] = each_axis!(axis => min[axis].max_precise(-max[axis]).max_precise(0.0) * self.scale[axis]);
        // A subnormal square is rounded too coarsely to be a bound, and an infinite one is none.
        let squared = (x * x + y * y + z * z - f32::MIN_POSITIVE).max(0.0).min(f32::MAX);
        Interval { start: squared.sqrt() * (1.0 - ROUNDING), end: f32x8::splat(x.simd, f32::MAX) }
    }
}

/// A lower bound on how far each box lies above the query, which is a corner below them all.
pub(super) struct HeightTest {
    /// The rise of a step along each axis, away from that corner.
    pub scale: [f32; 3],
}

impl<S: Simd> BoxTest<S> for HeightTest {
    #[inline(always)]
    fn new(_: Vectors<S>) -> Self {
        Self { scale: [1.0; 3] }
    }

    #[inline(always)]
    fn interval(&self, Boxes { min, max }: &Boxes<S>) -> Interval<S> {
        let [x, y, z] = each_axis!(axis => min[axis].max_precise(-max[axis]) * self.scale[axis]);
        let start = ((x + y + z) * (1.0 - ROUNDING) - f32::MIN_POSITIVE).max_precise(0.0);
        Interval { start, end: f32x8::splat(x.simd, f32::MAX) }
    }
}
